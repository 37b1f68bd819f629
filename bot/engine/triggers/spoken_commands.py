"""Requests in chat that code deals with, not the model: a reminder, a fact, a new cadence, a hush."""

from collections.abc import Collection, Iterator

from bot.base.durations import HOUR_S, MINUTE_S
from bot.domain.actions import Action, Cause
from bot.domain.brief import Line
from bot.domain.cues import Cue, Cues
from bot.domain.decision import Reason, Refusal
from bot.domain.events import AskedForTime, Message, Reminded
from bot.domain.member import Asker
from bot.domain.requests import Announce, CorrectMemory, Remind, Request
from bot.engine.gates import backoff
from bot.engine.gates.context import GateContext
from bot.engine.gates.order import longest_refusal
from bot.engine.gates.reply_rate import ask_for_a_break, count_reply
from bot.engine.speaking import friends
from bot.engine.state.proposal import FRESH_S, Proposal
from bot.engine.state.room import Room
from bot.engine.state.world import World
from bot.text.addressing import find_name
from bot.text.mentions import concealed
from bot.text.orders import POLITE, is_bare_forget, read_memory_order, without_courtesies
from bot.text.times.changes import read_change, stated_zone
from bot.text.times.requests import CANCELS, answers_an_offer, asks_for_reminder, reads_as_time
from bot.text.times.vocabulary import TIME_WORD, respelt
from bot.text.words import ends_in_question

TIME_QUESTION_S = 10 * MINUTE_S
AMENDABLE_S = 30 * MINUTE_S
REMINDED_S = 12 * HOUR_S  # for which a reminder can be snoozed without addressing anybody
LONGEST_BARE = 22  # characters, in a wish that does not say what it is about


def is_order_by_name(text: str, names: Collection[str]) -> bool:
    """By meaning alone, "juno forget that I live in Leeds" is easily taken for talk about Juno."""
    said = without_courtesies(text, names)[0] + "?" * text.endswith("?")
    readers = (read_memory_order, is_bare_forget, CANCELS.match, read_change)
    return find_name(concealed(text), names) == 0 and any(read(said) for read in readers)


def took_request(world: World, room: Room, message: Message, addressed: list[str]) -> bool:
    """Passes on a request about a reminder or a fact, and returns whether the message was one."""
    if _took_reminder(world, room, message, addressed):
        return True
    return bool(addressed) and _took_memory_order(world, room, message, addressed[0])


def _took_reminder(world: World, room: Room, message: Message, addressed: list[str]) -> bool:
    """A request needs the persona to be addressed. The answer to its "when?" does not, nor does a prompt change."""
    persona = _asker_of_time(world, room, message)
    if not persona and addressed:
        said, closing = without_courtesies(message.text, world.names_of(addressed[0], room))
        said += "?" * ("?" in closing and not POLITE.search(said))
        if asks_for_reminder(message.text) or stated_zone(said) or _amends(world, room, message, said, is_guess=False):
            persona = addressed[0]
    elif not persona and amends_without_address(world, room, message):
        spoken_to = (name for line in _earlier(room, message) for name in (line.persona, *line.to_personas))
        persona = next((name for name in (*spoken_to, *world.resting_moods) if name in room.place.personas), None)
    if not persona:
        return False
    day, names = world.day_of(room.place, message.author), world.names_of(persona, room)
    _request(world, room, message, persona, Remind(persona, message, day, names))
    return True


def amends_without_address(world: World, room: Room, message: Message) -> bool:
    """Whether a message that addresses no persona changes a reminder that its author has just set or had here."""
    if world.now - world.reminded_at.get((room.key, message.author), 0) > REMINDED_S:
        return False
    is_for_nobody = not (message.addressees or room.policy.mention_only)
    return is_for_nobody and _amends(world, room, message, concealed(message.text), is_guess=True)


def on_reminded(world: World, event: Reminded) -> None:
    world.reminded_at[event.room, event.member] = world.now


def _took_memory_order(world: World, room: Room, message: Message, persona: str) -> bool:
    names = world.names_of(persona, room)
    said, closing = without_courtesies(message.text, names)
    order = read_memory_order(said + "?" * ("?" in closing))
    if (order and not order.text) or is_bare_forget(said):
        theirs = (line for line in _earlier(room, message) if line.author == message.author)
        given = next((read_memory_order(without_courtesies(line.text, names)[0]) for line in theirs), None)
        order = given._replace(keeps=False) if given and given.keeps else order
    line = room.transcript.find(message.id)
    if not order or (order.keeps and line and line.has(Cue.DISTRESS) and line.has(Cue.GRAVE)):  # they want an answer
        return False
    asker = Asker(persona, room.place, message.author, message.name, message.id)
    _request(world, room, message, persona, CorrectMemory(asker, *order))
    return True


def _request(world: World, room: Room, message: Message, persona: str, request: Request) -> None:
    """Unlike chat, it is still wanted when it comes late or in a burst."""
    friends.note_answer(world, room, persona, message.author)
    refusal = _refusal(world, room, message, persona)
    if not refusal or refusal.numbers.get("window_s") == MINUTE_S:
        count_reply(world, message.author)
        world.requests.append(request)
    elif refusal.reason is Reason.REPLY_RATE:
        ask_for_a_break(world, room, persona, refusal)


def _amends(world: World, room: Room, message: Message, said: str, *, is_guess: bool) -> bool:
    """A "make it 9pm" is about a reminder only while the talk is."""
    if not (change := read_change(said)):
        return False
    if is_guess and (change.when.doubt or change.cancels or change.which is not None):
        return False
    cited = room.transcript.find(message.reply_to)
    if change.which is not None or "snooze" in said.lower() or (cited and cited.persona and _shows_a_time(cited)):
        return True
    for line in _earlier(room, message):
        if message.at - line.at > AMENDABLE_S:
            break
        if line.persona:
            if _shows_a_time(line) and (room.place.is_dm or message.author in line.addressees):
                return True
        elif line.author != message.author:
            if is_guess and TIME_WORD.search(respelt(line.text).text):  # they may be answering that member
                break
        elif line.to_personas and asks_for_reminder(line.text):
            return True
        elif (line.to_personas or is_guess) and not _is_reminder_talk(world, room, line):
            break
    return False


def _earlier(room: Room, message: Message) -> Iterator[Line]:
    return (line for line in reversed(room.transcript.lines) if line.id < message.id)


def _shows_a_time(line: Line) -> bool:
    """Only a reminder and its confirmation do, of all that a persona says."""
    return "<t:" in line.text


def _is_reminder_talk(world: World, room: Room, line: Line) -> bool:
    said = without_courtesies(line.text, world.cast(room.place.server).names)[0]
    return bool(not said or line.closes_a_subject or reads_as_time(said) or read_change(said) or stated_zone(said))


def on_asked_for_time(world: World, event: AskedForTime) -> None:
    room = world.room(event.place)
    room.time_questions = {member: asked for member, asked in room.time_questions.items() if asked[1] > world.now}
    room.time_questions[event.member] = (event, world.now + TIME_QUESTION_S)


def note_wish(world: World, room: Room, message: Message, cues: Cues, persona: str) -> None:
    """Follows a friend's wish about check-ins, and confirms it. The message is answered all the same."""
    friend = world.friend(persona, message.author)
    request = next((cue for cue in friends.CADENCE_CUES if cue in cues), None)
    if not (friend and request) or not cues.isdisjoint({Cue.DISTRESS, Cue.FOR_NOW}):
        return
    after_check_in = friend.unanswered > 0 and friend.room == room.key
    if len(message.text) <= LONGEST_BARE and not after_check_in:
        # "Only in the mornings" may well answer what it has just asked about coffee, and "stop" in a channel is a hush.
        answers_it = request is not Cue.STOP_TEXTING and _has_just_asked(room)
        if answers_it or (not room.place.is_dm and (request is not Cue.STOP_TEXTING or Cue.HUSH in cues)):
            return
    confirmation = friends.change_as_asked(world, friend, request)
    if may_answer(world, room, message, persona):
        world.requests.append(Announce(persona, room.place, confirmation.text, confirmation.buttons))


def note_hush(world: World, room: Room, message: Message, cues: Cues, persona: str) -> bool:
    """Holds back what is unasked after a hush, and returns whether the message was one."""
    if not (Cue.HUSH in cues or cues >= {Cue.STOP_TEXTING, Cue.FOR_NOW}) or Cue.DISTRESS in cues:
        return False
    is_one_word = message.text.isascii() and message.text.isalpha() and Cue.HOSTILITY not in cues
    if is_one_word and room.place.is_dm and _has_just_asked(room):  # "how was work?" "quiet"
        return False
    backoff.take_hint(world, room)
    if Cue.FOR_NOW not in cues:
        friends.leave_alone(world, persona, message.author)
    return True


def _asker_of_time(world: World, room: Room, message: Message) -> str | None:
    """Only their very next message can be the answer, and not if it is for somebody else."""
    question, until = room.time_questions.pop(message.author, (None, 0))
    if not question or until <= world.now or message.addressees:
        return None
    return question.persona if (answers_an_offer if question.is_offer else reads_as_time)(message.text) else None


def _has_just_asked(room: Room) -> bool:
    return any(line.persona and ends_in_question(line.text) for line in room.transcript.lines[-2:])


def _refusal(world: World, room: Room, message: Message, persona: str) -> Refusal | None:
    proposal = Proposal(Action.REPLY, Cause.MENTIONED, persona, world.now, world.now, world.now, member=message.author)
    return longest_refusal(GateContext.of(world, room, proposal))


def may_answer(world: World, room: Room, message: Message, persona: str) -> bool:
    """It passes the gates of a reply, and counts as one."""
    if world.now - message.at > FRESH_S or _refusal(world, room, message, persona):
        return False
    count_reply(world, message.author)
    return True
