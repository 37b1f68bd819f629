"""Serialises engine state to records, and restores it from them."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from bot.config.lore import LoreEntry
from bot.domain.requests import Record
from bot.engine.state.friend import Friend, owner_of
from bot.engine.state.opt_outs import OptOuts
from bot.engine.state.reception import Reception
from bot.engine.state.room import RoomState
from bot.engine.state.server import Acquaintance, Custom, Server
from bot.engine.state.tally import Tally
from bot.engine.state.world import StoredKey, World

# Field names are the stored format: add fields with defaults, and rename or remove only with a migration.
_SHAPES: dict[str, TypeAdapter[Any]] = {
    "server": TypeAdapter(Server),
    "lore": TypeAdapter(dict[str, tuple[LoreEntry, ...]]),
    "custom": TypeAdapter(Custom),
    "room": TypeAdapter(RoomState),
    "acquaintance": TypeAdapter(Acquaintance),
    "tally": TypeAdapter(Tally),
    "reception": TypeAdapter(Reception),
    "friend": TypeAdapter(Friend),
    "objections": TypeAdapter(OptOuts),
}
_APART = ("lore", "custom")  # the fields of a server that have a record of their own
_NOT_STORED: dict[str, Any] = dict.fromkeys((*_APART, "nicknames", "voters"), True) | {"posts": {"__all__": {"voters"}}}
OPT_OUTS: StoredKey = ("objections", "")


def acquaintance_key(known: Acquaintance) -> StoredKey:
    return "acquaintance", f"{known.server}:{known.member}:{known.persona}"


def restore(world: World, records: Iterable[Record]) -> None:
    for record in records:
        match _SHAPES[record.kind].validate_python(record.data):
            case Server() as server:
                server.lore, server.custom = world.server(server.id).lore, world.server(server.id).custom
                world.servers[server.id] = server
            case {"entries": entries}:
                world.server(record.server).lore = entries
            case Custom() as custom:
                world.server(record.server).custom = custom
            case RoomState() as room_state:
                world.room_states[record.key] = room_state
            case Reception() as reception:
                world.receptions[record.key] = reception
            case Acquaintance() as known:
                world.acquaintances.setdefault(known.member, {})[known.server, known.persona] = known
            case Tally() as tally:
                world.tallies[tally.server] = tally
            case Friend() as friend:
                world.friends.setdefault(friend.member, {})[friend.persona] = friend
            case OptOuts() as opt_outs:
                world.opt_outs = opt_outs


def snapshot(world: World, keys: Iterable[StoredKey]) -> tuple[Record, ...]:
    """Serialises the current value of each key as a record. A value that no longer exists becomes a deletion."""
    wanted = set(keys)
    gone = [key for kind, key in wanted if kind == "server" and int(key) not in world.servers]
    wanted |= {(kind, key) for key in gone for kind in _APART}
    return tuple(_record(world, kind, key) for kind, key in sorted(wanted))


def _record(world: World, kind: str, key: str) -> Record:
    value: object
    server = member = 0
    if kind == "server":
        server = int(key)
        value = world.servers.get(server)
    elif kind == "lore":
        server = int(key)
        value = {"entries": world.servers[server].lore} if server in world.servers else None
    elif kind == "custom":
        server = int(key)
        value = world.servers[server].custom if server in world.servers else None
    elif kind == "tally":
        server = int(key)
        value = world.tallies.get(server)
    elif kind == "room":
        if value := world.room_states.get(key):
            server, member = value.place.server, value.place.member
            if room := world.rooms.get(key):
                value.newest_id = room.transcript.newest_id
    elif kind == "reception":
        value = world.receptions.get(key)
        server = value.place.server if value else 0
    elif kind == "friend":
        persona, member = owner_of(key)
        value = world.friend(persona, member)
    elif kind == "objections":
        value = world.opt_outs
    else:
        server_text, member_text, persona = key.split(":", 2)
        server, member = int(server_text), int(member_text)
        value = world.acquaintances.get(member, {}).get((server, persona))
    data = _SHAPES[kind].dump_python(value, mode="json", exclude=_NOT_STORED) if value else None
    return Record(kind, key, server, member, data)
