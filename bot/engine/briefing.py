"""Choosing a message's shape, and gathering what the writer needs."""

from bot.engine.brief import Action, Brief, Line, Shape
from bot.engine.moment import Moment
from bot.engine.reading.topic import topic

TALK_ACTIONS = (Action.JOIN, Action.FOMO)
SHAPES = {
    Action.JOIN: (Shape.FEW_WORDS, Shape.REMARK, Shape.REMARK, Shape.QUESTION),
    Action.FOMO: (Shape.FEW_WORDS, Shape.REMARK, Shape.QUESTION, Shape.CALLBACK),
    Action.ENGAGE: (Shape.FEW_WORDS, Shape.REMARK, Shape.QUESTION),
    Action.BREAK_SILENCE: (Shape.QUESTION, Shape.CALLBACK, Shape.REMARK),
}


def choose_shape(moment: Moment) -> Shape:
    """Never the same shape three times running."""
    if not moment.wish.unprompted:
        return Shape.ANSWER
    last_two = moment.room.conduct.shapes[-2:]
    return moment.world.rng.choice([shape for shape in SHAPES[moment.wish.action] if last_two != [shape, shape]])


def focus_lines(moment: Moment) -> tuple[Line, ...]:
    return tuple(filter(None, map(moment.room.transcript.find, moment.wish.focus)))


def brief_for(moment: Moment, shape: Shape) -> Brief:
    room, wish = moment.room, moment.wish
    lines = room.transcript.lines
    their_names = (line.name for line in reversed(lines) if wish.member and line.author == wish.member)
    return Brief(
        preset=wish.persona,
        persona=moment.world.config.personas[wish.persona],
        mood=moment.temperament.mood,
        sleepy=not room.policy.day.is_awake(moment.now),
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
    )
