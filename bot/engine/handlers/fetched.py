"""Decides which of the messages that were fetched for the writer may reach it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.domain.brief import Line
from bot.domain.events import Message
from bot.domain.place import Place
from bot.engine.handlers.history import is_usable, line_of
from bot.engine.state.room import Room, RoomState
from bot.engine.state.transcript import Transcript
from bot.engine.state.world import World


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
