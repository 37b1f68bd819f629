"""Choosing a message's shape, and gathering what the writer needs."""

from bot.engine.addressing import names_of
from bot.engine.availability import occupation
from bot.engine.brief import Action, Brief, Line, Shape
from bot.engine.friends import friendship
from bot.engine.moment import Moment
from bot.engine.novelty import precedents
from bot.engine.reading.reactions import closing_reaction, fitting_reaction
from bot.engine.reading.topic import topic
from bot.engine.reading.turns import ends_in_question
from bot.engine.requests import Prepare, Write
from bot.engine.wish import Intent
from bot.engine.world import NIGHT_MOOD

TALK_ACTIONS = (Action.JOIN, Action.FOMO)
REACTION_LINES = 3
SHAPES = {
    Action.JOIN: (Shape.FEW_WORDS, Shape.REMARK, Shape.REMARK, Shape.QUESTION),
    Action.FOMO: (Shape.FEW_WORDS, Shape.REMARK, Shape.QUESTION, Shape.CALLBACK),
    Action.ENGAGE: (Shape.FEW_WORDS, Shape.REMARK, Shape.QUESTION),
    Action.BREAK_SILENCE: (Shape.QUESTION, Shape.CALLBACK, Shape.REMARK),
    Action.SHARE: (Shape.REMARK, Shape.FEW_WORDS),
    Action.CHECK_IN: (Shape.QUESTION, Shape.QUESTION, Shape.CALLBACK),
}


def choose_shape(moment: Moment) -> Shape:
    """Never the same shape three times running."""
    if not moment.wish.unprompted:
        return Shape.ANSWER
    last_two = moment.room.conduct.shapes[-2:]
    return moment.world.rng.choice([shape for shape in SHAPES[moment.wish.action] if last_two != [shape, shape]])


def choose_reaction(moment: Moment, shape: Shape) -> tuple[Line, str] | None:
    """The line and emoji, where a reaction says it as well as words would."""
    wish, conduct, lines = moment.wish, moment.room.conduct, moment.room.transcript.lines
    if wish.action is Action.REPLY:
        focus, own = focus_lines(moment), moment.room.transcript.last_own()
        if len(focus) != 1 or not own or ends_in_question(own.text):
            return None
        emoji = closing_reaction(focus[0].text, names_of(moment.world, wish.persona))
        return (focus[0], emoji) if emoji else None
    # It introduces itself in words, and is never a bot that only reacts.
    after_words = bool(conduct.shapes) and conduct.shapes[-1] is not Shape.REACTION
    if wish.action in TALK_ACTIONS and after_words and shape is not Shape.QUESTION:
        for line in reversed(lines[-REACTION_LINES:]):
            if line.at > conduct.spoke_at and not line.persona and (emoji := fitting_reaction(line.text)):
                return line, emoji
    return None


def focus_lines(moment: Moment) -> tuple[Line, ...]:
    return moment.room.transcript.find_all(moment.wish.focus)


def prepare_request(moment: Moment) -> Prepare:
    room = moment.room
    return Prepare(room.place, _brief(moment, Shape.ANSWER), room.policy.day.zone, moment.rules.memory.enabled)


def write_request(moment: Moment, intent: Intent) -> Write:
    room, wish = moment.room, moment.wish
    sharing = wish.action is Action.SHARE
    return Write(
        intent=intent.id,
        place=room.place,
        brief=_brief(moment, intent.shape),
        zone=moment.world.day_of(room.place, wish.member).zone
        if wish.action is Action.CHECK_IN
        else room.policy.day.zone,
        recalls_summaries=moment.rules.memory.enabled,
        precedents=precedents(moment.world, room, wish).texts if wish.unprompted else (),
        member=wish.member,
        feeds=moment.rules.feeds if sharing else (),
        shared=frozenset(room.server.shared if sharing else ()),
    )


def _brief(moment: Moment, shape: Shape) -> Brief:
    room, wish = moment.room, moment.wish
    lines = room.transcript.lines
    their_names = (line.name for line in reversed(lines) if wish.member and line.author == wish.member)
    busy = occupation(room, moment.persona, moment.now)
    return Brief(
        preset=wish.persona,
        persona=moment.persona,
        mood=moment.temperament.mood,
        sleepy=not room.policy.day.is_awake(moment.now) and moment.temperament.name != NIGHT_MOOD,
        writing=moment.rules.writing,
        server=room.place.server,
        action=wish.action,
        cause=wish.cause,
        shape=shape,
        lines=tuple(lines[-moment.rules.writing.context_messages :]),
        focus=focus_lines(moment),
        member_name=wish.member_name or next(their_names, ""),
        topic=topic(line.text for line in lines if not line.persona) if wish.action in TALK_ACTIONS else (),
        detail=wish.detail,
        friendship=friendship(moment.world, room, wish),
        busy_with=busy.doing if busy else "",
    )
