"""What is said to a persona and dealt with by code, not the model: a reminder, a new cadence, a hint."""

from bot.config.values import MINUTE_S
from bot.engine import backoff, friends, intents, notices
from bot.engine.addressing import names_of
from bot.engine.brief import Action, Cause
from bot.engine.events import AskedForTime, Message
from bot.engine.gates import longest_refusal
from bot.engine.moment import Moment
from bot.engine.reading.cadence import asked_cadence
from bot.engine.reading.hints import is_hint
from bot.engine.reading.reminders import asks_for_reminder, reads_as_time
from bot.engine.requests import Announce, React, Remind
from bot.engine.room import Room
from bot.engine.wish import FRESH_S, Wish
from bot.engine.world import World

TIME_QUESTION_S = 10 * MINUTE_S


def took_reminder(world: World, room: Room, message: Message, addressed: list[str]) -> bool:
    """A request needs the persona to be addressed. The answer to its "when?" does not."""
    persona, until = room.time_questions.get(message.author, ("", 0))
    if not (until > world.now and reads_as_time(message.text)):
        if not (addressed and asks_for_reminder(message.text)):
            return False
        persona = addressed[0]
    room.time_questions.pop(message.author, None)
    friends.note_answer(world, room, persona, message.author)
    if _may_answer(world, room, message, persona):
        world.requests.append(Remind(persona, message, world.day_of(room.place, message.author)))
    return True


def on_asked_for_time(world: World, event: AskedForTime) -> None:
    room = world.room(event.place)
    room.time_questions = {member: asked for member, asked in room.time_questions.items() if asked[1] > world.now}
    room.time_questions[event.member] = (event.persona, world.now + TIME_QUESTION_S)


def took_cadence(world: World, room: Room, message: Message, persona: str) -> bool:
    friend = world.friend(persona, message.author)
    if not (friend and (request := asked_cadence(message.text, names_of(world, persona), bare=room.place.is_dm))):
        return False
    friends.note_answer(world, room, persona, message.author)
    confirmation = friends.change_as_asked(world, friend, request)
    if _may_answer(world, room, message, persona):
        world.requests.append(Announce(persona, room.place, confirmation))
    return True


def took_hint(world: World, room: Room, message: Message, persona: str) -> bool:
    """Words would be one more message, so a reaction shows that it heard."""
    if not is_hint(message.text, names_of(world, persona)):
        return False
    backoff.take_hint(world, room)
    if _may_answer(world, room, message, persona):
        world.requests.append(React(persona, room.place, message.id, notices.HINT_TAKEN_EMOJI))
    return True


def _may_answer(world: World, room: Room, message: Message, persona: str) -> bool:
    """It passes the gates of a reply, and counts as one."""
    wish = Wish(Action.REPLY, Cause.MENTIONED, persona, world.now, world.now, world.now, member=message.author)
    if world.now - message.at > FRESH_S or longest_refusal(Moment.of(world, room, wish)):
        return False
    intents.count_reply(world, message.author)
    return True
