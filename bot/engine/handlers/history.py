"""Decides which messages may be read, and takes in those that come late: Discord's history, and reposts.

PluralKit deletes a member's message and posts it again under another name. A repost does not say whose it is, so it is
read only in place of a line that was readable and has just been deleted.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.config.settings import Mode
from bot.domain.brief import Line
from bot.domain.events import HistoryLoaded, Message, Reconnected
from bot.domain.place import Place
from bot.domain.requests import Recheck, Summarise
from bot.engine.speaking import lifecycle
from bot.engine.state.room import Original, Room, RoomState
from bot.engine.state.transcript import Transcript
from bot.engine.state.world import World

REPOST_S = 10  # PluralKit reposts within a second or two
MOST_UNMATCHED = 50

_PIECE = re.compile(r"\w+|\S")


def on_history(world: World, event: HistoryLoaded) -> None:
    if not (room := world.rooms.get(event.place.key)):
        return
    room.refill_deadline = -math.inf
    world.sweep_at(room)
    doubted, room.transcript.doubted = room.transcript.doubted, {}
    deleted, room.deleted_during_refill = room.deleted_during_refill, frozenset()
    if not event.messages:
        return
    room = world.room(event.messages[-1].place)
    # What has been seen live is known better, deletions included.
    first_live = min((line.id for line in room.transcript.lines), default=math.inf)
    fetched = _readable(world, room, event.messages, doubted)
    earlier = [line for line in fetched if line.id < first_live and line.id not in deleted]
    if room.policy.mode is not Mode.OFF:
        asked = {id_ for proposal in room.proposals for id_ in proposal.focus}
        room.transcript.asked |= {line.id: line for line in earlier if line.id in asked}
        room.transcript.merge(earlier)
    for line in earlier:
        if not line.persona and line.at > room.signals.last_at:
            room.signals.note_turn(min(line.at, world.now), line.author)
            room.judged_silence = room.signals.last_at


def on_reconnected(world: World, event: Reconnected) -> None:
    world.requests.append(Recheck())
    for room in world.rooms_in(event.server) if event.server else world.rooms.values():
        if room.place.is_dm and event.persona not in room.place.personas:
            continue
        lifecycle.withdraw_draft(world, room)
        room.transcript.doubt()
        room.refilled = False


def lines_to_summarise(world: World, asked: Summarise, history: Sequence[Message], up_to: int) -> list[Line]:
    """The lines for a summary, from Discord's history or else the transcript. Empty if it was cancelled."""
    room = world.rooms.get(asked.place.key)
    if not room or room.summarising_to != asked.newest:
        return []
    known = {line.id: line for line in room.transcript.all_lines()}
    lines = _readable(world, room, history, known) if history else room.transcript.lines
    return [line for line in lines if asked.after < line.id <= up_to]


def _as_it_stands(line: Line, message: Message) -> Line:
    return replace(
        line, text=message.text, images=message.images, cues=line.cues if line.text == message.text else None
    )


def _readable(world: World, room: Room, history: Iterable[Message], known: Mapping[int, Line]) -> list[Line]:
    """Converts the usable messages of the history to lines. Those in `known` keep their author and addressees."""
    return [
        _as_it_stands(known[message.id], message) if message.id in known else line_of(message, message.at)
        for message in history
        if not message.bot and (message.id in known or not message.proxied) and is_usable(world, room, message)
    ]


def line_of(message: Message, at: float, to_personas: frozenset[str] = frozenset()) -> Line:
    return Line(
        message.id,
        at,
        message.author,
        message.name,
        message.text,
        message.persona,
        message.addressees,
        to_personas,
        message.images,
        message.reply_to,
        reminder=message.reminder,
    )


def is_usable(world: World, room: Room, message: Message) -> bool:
    if message.persona:  # a reminder or an answer can repeat the words of the member whom it is for
        readers = (*message.addressees, room.place.member)
        is_for_them = any(world.opt_outs.covers(member, message.at) for member in readers)
        # So can any line of its. One that is still in the transcript has been judged by what it was written from.
        is_doubtful = room.place.server and world.opt_outs.any_since(message.at)
        return not (is_for_them or (is_doubtful and not room.transcript.find(message.id)))
    ignore = room.policy.rules.ignore
    ignored = message.author in ignore.members or not ignore.roles.isdisjoint(message.roles)
    return not (ignored or (world.opt_outs.by_hash and world.opt_outs.covers(message.author, message.at)))


def note_repost(world: World, room: Room, repost: Message) -> None:
    room.reposts = [*room.reposts, repost][-MOST_UNMATCHED:]
    _match(world, room)


def note_deleted(world: World, room: Room, lines: tuple[Line, ...]) -> None:
    """Keeps just-deleted lines to match with PluralKit reposts, which may arrive before or after the deletion."""
    fresh = [line for line in lines if not line.persona and world.now - line.at <= REPOST_S]
    room.originals += [Original(line.without_words(), _pieces(line.text)) for line in fresh]
    del room.originals[:-MOST_UNMATCHED]
    _match(world, room)


def expire_reposts(world: World, room: Room) -> None:
    room.originals = [original for original in room.originals if world.now - original.line.at <= REPOST_S]
    room.reposts = [repost for repost in room.reposts if world.now - repost.at <= REPOST_S]
    if room.reposts:
        world.sweep_at(room, world.now + REPOST_S)


def _match(world: World, room: Room) -> None:
    expire_reposts(world, room)
    for repost in list(room.reposts):
        pieces = _pieces(repost.text)
        fitting = [each for each in room.originals if each.line.id < repost.id and pieces <= each.pieces]
        if fitting:
            original = min(fitting, key=lambda each: len(each.pieces))  # it differs only by its proxy tags
            room.originals.remove(original)
            room.reposts.remove(repost)
            _stand_in(room, original.line, repost)


def _stand_in(room: Room, original: Line, repost: Message) -> None:
    line = line_of(repost, original.at, original.to_personas)
    room.transcript.put(replace(line, author=original.author, addressees=original.addressees, cues=original.cues))
    for position, heard in enumerate(room.inbox):
        if heard.message.id == original.id:
            room.inbox[position] = heard._replace(message=replace(heard.message, id=repost.id, name=repost.name))
    for proposal in room.all_proposals():
        if original.id in proposal.focus:
            proposal.focus = tuple(repost.id if id_ == original.id else id_ for id_ in proposal.focus)
            proposal.member_name = repost.name
            room.transcript.hold(repost.id)


def _pieces(text: str) -> frozenset[int]:
    """The hashes of the text's tokens, so that reposts can be matched without keeping a deleted message's words."""
    return frozenset(map(hash, _PIECE.findall(text)))


def usable_lines(world: World, messages: Iterable[Message]) -> Iterator[Line]:
    """Yields the messages that each one's place allows the bot to use, as lines. A repost must have been seen live."""
    for message in messages:
        room = world.rooms.get(message.place.key) or _unwoken(world, message.place)
        known = room.transcript.find(message.id)
        if not message.bot and (known or not message.proxied) and is_usable(world, room, message):
            yield replace(known, text=message.text) if known else line_of(message, message.at)


def is_forgotten(world: World, message: Message) -> bool:
    """Whether a message predates a `/forget` in its channel. A search of Discord would still find it."""
    place = message.place
    forgotten = world.server(place.server).forgotten
    return any(message.at <= forgotten.get(channel, 0) for channel in (place.channel, place.parent))


def _unwoken(world: World, place: Place) -> Room:
    """Returns a temporary Room that is not stored, so that reading a place's history leaves no record."""
    return Room(place, world.server(place.server), RoomState(place, 0), world.policy(place), Transcript())
