"""What is written, edited, deleted and typed in a room."""

import math
from collections.abc import Iterable
from dataclasses import replace

from bot.config.settings import Mode
from bot.engine import addressing, backoff, budget, errands, floor, friends, intents, replies, summaries, triggers
from bot.engine.brief import Line
from bot.engine.decision import Reason, Refusal
from bot.engine.events import HistoryLoaded, Message, MessageEdited, MessagesDeleted, Reaction, Typing
from bot.engine.place import dm_persona
from bot.engine.reporting import give_up
from bot.engine.requests import Summarise
from bot.engine.room import Original, Room
from bot.engine.wish import FRESH_S, SILENCE_ACTIONS
from bot.engine.world import World

REPOST_S = 10  # PluralKit reposts within a second or two
MOST_ORIGINALS = 4
UNFRIENDLY_EMOJI = frozenset("👎🙄😒😡😠🤬🖕🤫🤐🔇❌🚫⛔🛑💩🤮")


def on_message(world: World, message: Message) -> None:
    room = world.rooms.get(message.place.key)
    if room is None or room.place is not message.place:
        if room is None and world.policy(message.place).mode is Mode.OFF:
            return
        if message.place.is_dm and world.objections.is_opted_out(message.place.member):
            return  # a DM's record would hold their id
        room = world.room(message.place)
    if room.policy.mode is Mode.OFF or not room.transcript.first_sight(message.id) or message.bot:
        return
    at = min(message.at, world.now)
    if message.persona:
        if _is_usable(world, room, message):
            room.transcript.add(_line(message, at))
        return
    if message.proxied and _take_repost(world, room, message):
        return
    usable = _is_usable(world, room, message)
    room.originals.append(Original(message.id, at, message.author, message.text, usable))
    if len(room.originals) > MOST_ORIGINALS:
        del room.originals[0]
    _note_person(world, room)
    if message.author in world.friends:
        friends.note_activity(world, message.author)
    if not usable:
        room.signals.note_turn(at, message.author)
        return
    room.signals.note_message(at, message.author)
    room.conduct.messages_since += 1
    if len(room.signals.speakers) > 2:
        room.conduct.third_voice_at = at
    _take_line(world, room, message, at)
    summaries.note_talk(world, room, message.id)
    if room.policy.speaks_unprompted and (personas := world.speakers(room)):
        if room.policy.mode is Mode.SHADOW:
            world.tally(room).shadow_messages += 1
        else:
            world.tally(room).messages += 1
        _propose(world, room, personas, fresh=world.now - at <= FRESH_S)


def _line(message: Message, at: float, to_personas: frozenset[str] = frozenset()) -> Line:
    who = (message.author, message.name)
    return Line(message.id, at, *who, message.text, message.persona, message.addressees, to_personas, message.images)


def _is_usable(world: World, room: Room, message: Message) -> bool:
    if message.persona:  # a reminder or an answer can repeat the words of the member whom it is for
        readers = (*message.addressees, room.place.member)
        return not any(world.objections.covers(member, message.at) for member in readers)
    ignore = room.policy.rules.ignore
    ignored = message.author in ignore.members or not ignore.roles.isdisjoint(message.roles)
    return not ignored and not world.objections.covers(message.author, message.at)


def _readable(world: World, room: Room, history: Iterable[Message]) -> list[Message]:
    """A repost in the history no longer shows who wrote it, and so whether they object."""
    return [message for message in history if not (message.bot or message.proxied) and _is_usable(world, room, message)]


def lines_to_summarise(world: World, asked: Summarise, history: Iterable[Message], up_to: int) -> list[Line]:
    """Discord's history, filled in with what was seen live. Nothing, once the summary is no longer wanted."""
    room = world.rooms.get(asked.place.key)
    if not room or room.summarising_to != asked.newest:
        return []
    fetched = (_line(message, message.at) for message in _readable(world, room, history))
    by_id = {line.id: line for line in (*fetched, *room.transcript.lines) if asked.after < line.id <= up_to}
    return [by_id[message] for message in sorted(by_id)]


def _note_person(world: World, room: Room) -> None:
    room.conduct.active_at, room.conduct.spoke_last = world.now, False
    world.to_flush.add(("room", room.place.key))
    if room.intent:
        room.intent.messages_since += 1
    if room.place.is_dm:
        room.blocked = frozenset()
    if room.wishes:
        for wish in [wish for wish in room.wishes if wish.action in SILENCE_ACTIONS]:
            give_up(world, room, wish, wish.refusal or Refusal(Reason.MOVED_ON))


def _take_line(world: World, room: Room, message: Message, at: float) -> None:
    line = _line(message, at)
    addressed = addressing.addressed(world, room, message) or addressing.followed_up(world, room, line)
    room.transcript.add(_line(message, at, frozenset(addressed)) if addressed else line)
    if (addressed or room.time_questions) and errands.took_reminder(world, room, message, list(addressed)):
        return
    for persona, cause in addressed.items():
        replies.hear(world, room, message, persona, cause)
    if not addressed and (room.wishes or room.intent):
        replies.continue_run(world, room, message)


def _propose(world: World, room: Room, personas: list[str], fresh: bool) -> None:
    if room.conduct.spent:
        budget.earn(room, max((world.temperament(room, name) for name in personas), key=lambda t: t.liveliness))
    if fresh:
        triggers.on_talk(world, room, personas)
    next_look = triggers.silence_due(world, room, personas)
    for wish in room.wishes:
        # A message cannot move a wait with a known end, so such a wish needs no look before then.
        if not wish.refusal or wish.refusal.reason in floor.FLOOR_REASONS or wish.refusal.until == math.inf:
            next_look = min(next_look, floor.soonest_gap(world, room, wish))
    world.look_at(room, next_look)


def _take_repost(world: World, room: Room, repost: Message) -> bool:
    """Let PluralKit's repost stand in for its original: one utterance, by the same person."""
    for original in reversed(room.originals):
        if repost.at - original.at <= REPOST_S and repost.text in original.text:
            break
    else:
        return False
    room.originals.remove(original)
    if not original.usable:
        return True
    room.transcript.delete({original.id})
    room.transcript.add(replace(_line(repost, original.at), author=original.author))
    in_flight = [room.intent.wish] if room.intent else []
    asked = [wish for wish in (*room.wishes, *in_flight) if original.id in wish.focus]
    for wish in asked:
        wish.focus = tuple(repost.id if id_ == original.id else id_ for id_ in wish.focus)
        wish.member_name = repost.name
    return True


def on_edited(world: World, event: MessageEdited) -> None:
    if room := world.rooms.get(event.place.key):
        room.transcript.edit(event.id, event.text)
    if event.by_author:
        summaries.forget_messages(world, event.place.key, frozenset({event.id}))


def on_deleted(world: World, event: MessagesDeleted) -> None:
    summaries.forget_messages(world, event.place.key, event.ids)
    if not (room := world.rooms.get(event.place.key)):
        return
    if any(line.persona and line.id in event.ids for line in room.transcript.lines):
        backoff.take_hint(world, room)
    room.transcript.delete(event.ids)
    intent = room.intent
    if intent and not intent.committed and not event.ids.isdisjoint(intent.wish.focus):
        # Written again from what is left, after a pause in which a repost can arrive.
        intent.wish.not_before = world.now + room.policy.rules.thresholds.reply_pause
        intents.take_back(world, room)


def on_typing(world: World, event: Typing) -> None:
    if (room := world.rooms.get(event.place.key)) and event.member not in room.policy.rules.ignore.members:
        room.signals.note_typing(min(event.at, world.now), event.member)
        replies.wait_for_typist(world, room, event.member)


def on_reaction(world: World, event: Reaction) -> None:
    if event.emoji[:1] in UNFRIENDLY_EMOJI:
        return
    # A check-in may be days old by now, and long gone from RAM.
    if event.place.is_dm and world.friend(persona := dm_persona(event.place), event.member):
        friends.note_answer(world, world.room(event.place), persona, event.member)
        return
    room = world.rooms.get(event.place.key)
    if not room or event.member in room.policy.rules.ignore.members:
        return
    line = room.transcript.find(event.message)
    if line and line.persona:
        backoff.note_answer(world, room, certain=True)
        if event.member in line.addressees:
            friends.note_answer(world, room, line.persona, event.member)


def on_history(world: World, event: HistoryLoaded) -> None:
    if not (room := world.rooms.get(event.place.key)):
        return
    room.refill_deadline = -math.inf
    world.look_at(room)
    if not event.messages:
        return
    room = world.room(event.messages[-1].place)
    # What has been seen live is known better, deletions included.
    first_live = min((line.id for line in room.transcript.lines), default=math.inf)
    earlier = [message for message in _readable(world, room, event.messages) if message.id < first_live]
    if room.policy.mode is not Mode.OFF:
        room.transcript.merge(_line(message, message.at) for message in earlier)
    for message in earlier:
        if not message.persona and message.at > room.signals.last_at:
            room.signals.note_turn(min(message.at, world.now), message.author)
            room.judged_silence = room.signals.last_at
