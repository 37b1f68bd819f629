"""Which messages it may read, and the line that it keeps of one."""

from bot.engine.brief import Line
from bot.engine.events import Message
from bot.engine.room import Room
from bot.engine.world import World


def line_of(message: Message, at: float, to_personas: frozenset[str] = frozenset()) -> Line:
    who = (message.author, message.name)
    return Line(message.id, at, *who, message.text, message.persona, message.addressees, to_personas, message.images)


def is_usable(world: World, room: Room, message: Message) -> bool:
    if message.persona:  # a reminder or an answer can repeat the words of the member whom it is for
        readers = (*message.addressees, room.place.member)
        return not any(world.objections.covers(member, message.at) for member in readers)
    ignore = room.policy.rules.ignore
    ignored = message.author in ignore.members or not ignore.roles.isdisjoint(message.roles)
    return not ignored and not world.objections.covers(message.author, message.at)
