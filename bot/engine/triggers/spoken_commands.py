"""Requests in chat that code deals with, not the model: a reminder, a fact, a new cadence, a hush."""

from collections.abc import Collection, Iterator
from itertools import chain

from bot.base.durations import HOUR_S, MINUTE_S
from bot.base.translation import ENGLISH, in_language, tr
from bot.domain.brief import Line
from bot.domain.cues import Cue, Cues
from bot.domain.decision import Action, Cause, Reason, Refusal
from bot.domain.events import AskedForTime, Message, Reminded
from bot.domain.member import Asker, ChangeReminder, Forget, MemberRequest, Remember, SetReminder, TimeQuestion
from bot.domain.notices import form_button
from bot.domain.requests import Announce
from bot.domain.when import Change
from bot.engine.gates import backoff
from bot.engine.gates.budget import ask_for_a_break, count_reply
from bot.engine.gates.context import GateContext
from bot.engine.gates.order import longest_refusal
from bot.engine.speaking import friends
from bot.engine.state.room import FRESH_S, Proposal, Room
from bot.engine.state.world import World
from bot.text.mentions import concealed
from bot.text.names import find_name
from bot.text.orders import is_bare_forget, read_memory_order, without_courtesies
from bot.text.times.changes import read_change, stated_zone
from bot.text.times.other_languages import as_english, read_request
from bot.text.times.requests import CANCELS, answers_an_offer, asks_for_reminder, read_reminder_request, reads_as_time
from bot.text.times.vocabulary import TIME_WORD, respelt
from bot.text.words import ends_in_question

TIME_QUESTION_S = 10 * MINUTE_S
AMENDABLE_S = 30 * MINUTE_S
REMINDED_S = 12 * HOUR_S  # for which a reminder can be snoozed without addressing anybody
LONGEST_BARE = 22  # characters, in a wish that does not say what it is about


def is_order_by_name(text: str, names: Collection[str]) -> bool:
    """Whether the text is a persona's name and then a command. Cues can mistake "juno forget…" for talk about Juno."""
    said = without_courtesies(text, names)[0] + "?" * text.endswith("?")
    readers = (read_memory_order, is_bare_forget, CANCELS.match, read_change)
    return find_name(concealed(text), names) == 0 and any(read(said) for read in readers)


def took_request(world: World, room: Room, message: Message, addressed: list[str], corrects: bool) -> bool:
    """Passes on a request about a reminder or a fact, and returns whether the message was one.

    What a moderator says to correct the bot is no fact about them.
    """
    if _took_reminder(world, room, message, addressed):
        return True
    if addressed and _took_foreign_reminder(world, room, message, addressed[0]):
        return True
    return bool(addressed) and not corrects and _took_memory_order(world, room, message, addressed[0])


def _took_reminder(world: World, room: Room, message: Message, addressed: list[str]) -> bool:
    """Passes on a reminder request, and returns whether there was one.

    It must address a persona, unless it answers a question about the time or changes a recent reminder.
    """
    question = _take_question(world, room, message)
    is_amendment = not addressed and amends_without_address(world, room, message)
    spoken_to = (name for line in _earlier(room, message) for name in (line.persona, *line.to_personas))
    latest = (name for name in (*spoken_to, *world.resting_moods) if is_amendment and name in room.place.personas)
    if not (persona := question.request.asker.persona if question else next(chain(addressed, latest), None)):
        return False
    names, day = world.names_of(persona, room), world.day_of(room.place, message.author)
    request = read_reminder_request(message, persona, names, day, question, _was_reminded(world, room, message))
    is_sure = question or is_amendment or asks_for_reminder(message.text)
    if isinstance(request, ChangeReminder) and not (is_sure or _amends(world, room, message, request.change)):
        return False
    if request:
        _request(world, room, message, persona, request)
    return request is not None


def _took_foreign_reminder(world: World, room: Room, message: Message, persona: str) -> bool:
    """Passes on a request in another language. Where only its cue says that it is one, it offers a form."""
    line, has_tools = room.transcript.find(message.id), world.config.settings.llm.uses_tools
    is_meant = bool(line and line.has(Cue.REMINDER))
    with in_language(room.policy.language):
        asked = read_request(without_courtesies(message.text, world.names_of(persona, room))[0])
        has_time = asked and (asked.when.names_clock or asked.when.is_exact or asked.when.ahead)
        if asked and ((is_meant or asked.is_plain) if has_time else (is_meant and asked.is_plain and not has_tools)):
            asker = Asker(persona, room.place, message.author, message.name, message.id, language=asked.language)
            day, about = world.day_of(room.place, message.author), 0 if message.replied_persona else message.reply_to
            _request(
                world, room, message, persona, SetReminder(asker, asked.text, asked.when, day, asked.for_all, about)
            )
            return True
        may_be_meant = is_meant or (asked and (asked.is_about_time if asked.is_plain else asked.when.is_exact))
        if may_be_meant and not has_tools and may_answer(world, room, message, persona):  # it is answered as well
            offer = tr("If you want a reminder, set it here."), (form_button(message.author, message.id),)
            world.requests.append(Announce(persona, room.place, *offer))
    return False


def _take_question(world: World, room: Room, message: Message) -> TimeQuestion | None:
    """Pops the author's open question about a reminder's time, and returns it if this message answers it."""
    question, until = room.time_questions.pop(message.author, (None, 0))
    if not question or until <= world.now or message.addressees:
        return None
    answers = answers_an_offer if question.is_offer else reads_as_time
    said = without_courtesies(message.text, world.names_of(question.request.asker.persona, room))[0]
    with in_language(question.request.asker.language or ENGLISH):
        is_foreign = as_english(said) != said
    return question if is_foreign or answers(message.text) or stated_zone(said) or read_change(said) else None


def _was_reminded(world: World, room: Room, message: Message) -> bool:
    return world.now - world.reminded_at.get((room.key, message.author), 0) <= REMINDED_S


def amends_without_address(world: World, room: Room, message: Message) -> bool:
    """Whether a message that addresses no persona changes a reminder that its author has just set or had here."""
    if not _was_reminded(world, room, message) or message.addressees or room.policy.mention_only:
        return False
    change = read_change(concealed(message.text))
    if not change or change.when.doubt or change.cancels or change.which is not None:
        return False
    return _amends(world, room, message, change, is_guess=True)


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
    _request(world, room, message, persona, (Remember if order.keeps else Forget)(asker, order.text))
    return True


def _request(world: World, room: Room, message: Message, persona: str, request: MemberRequest) -> None:
    """Passes a member's request to the runner if the gates allow. Staleness and the per-minute limit do not apply."""
    friends.note_answer(world, room, persona, message.author)
    refusal = _refusal(world, room, message, persona)
    if not refusal or refusal.numbers.get("window_s") == MINUTE_S:
        count_reply(world, message.author)
        world.requests.append(request)
    elif refusal.reason is Reason.REPLY_RATE:
        ask_for_a_break(world, room, persona, refusal)


def _amends(world: World, room: Room, message: Message, change: Change, *, is_guess: bool = False) -> bool:
    """Whether a change such as "make it 9pm" refers to a reminder, judging by its words and the recent talk."""
    if change.which is not None or "snooze" in message.text.lower() or message.reminder:
        return True
    for line in _earlier(room, message):
        if message.at - line.at > AMENDABLE_S:
            break
        if line.persona:
            if line.reminder and (room.place.is_dm or message.author in line.addressees):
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


def _is_reminder_talk(world: World, room: Room, line: Line) -> bool:
    said = without_courtesies(line.text, world.cast(room.place.server).names)[0]
    return bool(not said or line.closes_a_subject or reads_as_time(said) or read_change(said) or stated_zone(said))


def on_asked_for_time(world: World, event: AskedForTime) -> None:
    asker = event.question.request.asker
    room = world.room(asker.place)
    room.time_questions = {member: asked for member, asked in room.time_questions.items() if asked[1] > world.now}
    room.time_questions[asker.member] = (event.question, world.now + TIME_QUESTION_S)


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
    with in_language(friend.terms.locale or room.policy.language):
        confirmation = friends.change_as_asked(world, friend, request)
    if may_answer(world, room, message, persona):
        world.requests.append(Announce(persona, room.place, confirmation.text, confirmation.buttons))


def note_hush(world: World, room: Room, message: Message, cues: Cues, persona: str) -> bool:
    """Pauses unprompted messages if the message tells the bot to be quiet. Returns whether it does."""
    if not (Cue.HUSH in cues or cues >= {Cue.STOP_TEXTING, Cue.FOR_NOW}) or Cue.DISTRESS in cues:
        return False
    is_one_word = message.text.isascii() and message.text.isalpha() and Cue.HOSTILITY not in cues
    if is_one_word and room.place.is_dm and _has_just_asked(room):  # "how was work?" "quiet"
        return False
    backoff.take_hint(world, room)
    if Cue.FOR_NOW not in cues:
        friends.leave_alone(world, persona, message.author)
    return True


def _has_just_asked(room: Room) -> bool:
    return any(line.persona and ends_in_question(line.text) for line in room.transcript.lines[-2:])


def _refusal(world: World, room: Room, message: Message, persona: str) -> Refusal | None:
    proposal = Proposal(Action.REPLY, Cause.MENTIONED, persona, world.now, world.now, world.now, member=message.author)
    return longest_refusal(GateContext.of(world, room, proposal))


def may_answer(world: World, room: Room, message: Message, persona: str) -> bool:
    """Whether a reaction or notice may answer this message, by a reply's gates. If so, counts it as a reply."""
    if world.now - message.at > FRESH_S or _refusal(world, room, message, persona):
        return False
    count_reply(world, message.author)
    return True
