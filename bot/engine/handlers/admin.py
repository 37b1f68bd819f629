"""Handles admins' settings, and changes to the servers and channels themselves."""

from dataclasses import fields

from bot.base.translation import ENGLISH, in_language, tr
from bot.config.settings import Mode
from bot.domain import events, notices
from bot.domain.decision import Reason, Refusal
from bot.domain.place import Place
from bot.domain.requests import Announce, ForgetMemories
from bot.engine.gates import availability
from bot.engine.handlers import summaries
from bot.engine.handlers.housekeeping import evict, forget_rooms, keys_within, remove_persona
from bot.engine.speaking import feedback, lifecycle
from bot.engine.state.reception import Fate
from bot.engine.state.room import Room
from bot.engine.state.server import Server, TimedMood
from bot.engine.state.world import World


def on_config_changed(world: World, event: events.ConfigChanged) -> None:
    world.configure(event.config)
    _reconsider(world, list(world.rooms.values()))


def on_set_mode(world: World, event: events.SetMode) -> None:
    server = world.server(event.server)
    place = event.greet_in
    was = place and world.policy(place).mode
    if event.mode is None:
        server.modes.pop(event.channel, None)
    else:
        server.modes[event.channel] = event.mode
    _changed(world, server)
    if place and (mode := world.policy(place).mode) is not was and mode.takes_part:
        notice = {Mode.CHAT: notices.CHAT, Mode.HELP: notices.HELP}.get(mode, notices.ACTIVE)
        _announce(world, place, notice, [name for name in world.resting_moods if name in place.personas])


def on_set_mood(world: World, event: events.SetMood) -> None:
    server = world.server(event.server)
    if event.mood is None:
        server.pinned_moods.pop(event.persona, None)
    else:
        server.pinned_moods[event.persona] = TimedMood(event.mood, _end(world, event.duration_s))
    _changed(world, server)


def on_set_pause(world: World, event: events.SetPause) -> None:
    server = world.server(event.server)
    availability.set_pause(server, event.channel, event.pause, _end(world, event.duration_s))
    _changed(world, server)


def on_set_server(world: World, event: events.SetServer) -> None:
    server = world.server(event.server)
    for name in (field.name for field in fields(event)[1:]):
        if (value := getattr(event, name)) is not None:
            setattr(server, name, value.key if name == "timezone" else value)
    _changed(world, server)


def on_set_lore(world: World, event: events.SetLore) -> None:
    world.server(event.server).lore = event.entries
    world.to_commit.add(("lore", str(event.server)))


def on_set_character(world: World, event: events.SetCharacter) -> None:
    characters = world.server(event.server).custom.characters
    if event.character:
        characters[event.persona] = event.character
    else:
        characters.pop(event.persona, None)
    world.forget_cast(event.server)
    world.to_commit.add(("custom", str(event.server)))


def on_set_house_rules(world: World, event: events.SetHouseRules) -> None:
    custom = world.server(event.server).custom
    custom.house_rules = {id_: rules for id_, rules in {**custom.house_rules, **event.rules}.items() if rules}
    world.forget_policies(event.server)
    world.to_commit.add(("custom", str(event.server)))


def on_set_corrections(world: World, event: events.SetCorrections) -> None:
    world.server(event.place.server).custom.corrections = event.corrections
    world.forget_policies(event.place.server)
    world.to_commit.add(("custom", str(event.place.server)))
    if post := feedback.post_of(world, event.place.key, event.corrected):
        feedback.note_fate(world, world.room(event.place), post, Fate.CORRECTED)


def on_nicknamed(world: World, event: events.Nicknamed) -> None:
    world.server(event.server).nicknames[event.persona] = event.nickname
    world.forget_cast(event.server)


def on_place_changed(world: World, event: events.PlaceChanged) -> None:
    if event.place.key in world.rooms:
        room = world.room(event.place)
        room.blocked = frozenset()
        _reconsider(world, [room])
    elif room_state := world.room_states.get(event.place.key):
        room_state.place = event.place
        world.to_flush.add(("room", event.place.key))


def on_place_closed(world: World, event: events.PlaceClosed) -> None:
    if event.deleted:
        for server in world.servers.values():  # nobody could reach a deleted channel's rules to remove them
            if event.key.isdigit() and int(event.key) in server.custom.house_rules:
                on_set_house_rules(world, events.SetHouseRules(server.id, {int(event.key): ()}))
        forget_rooms(world, keys_within(world, event.key))
        world.requests.append(ForgetMemories(event.key))
    elif room_state := world.room_states.get(event.key):
        # A message would reopen the thread, so nobody may send until it is reported open again.
        on_place_changed(world, events.PlaceChanged(room_state.place.closed()))


def on_server_seen(world: World, event: events.ServerSeen) -> None:
    server = world.server(event.server)
    is_new, anywhere = event.persona not in server.personas, Place("", frozenset(), server.id)
    if not server.personas and event.language not in (None, ENGLISH) and not world.policy(anywhere).rules.language:
        server.language = event.language
        world.forget_policies(server.id)
    if is_new or server.personas[event.persona] is not None:
        server.personas[event.persona] = None
        world.commit_server(server)
    if is_new and event.greet_in and world.policy(event.greet_in).mode is not Mode.OFF:
        _announce(world, event.greet_in, notices.JOINED, [event.persona])


def on_server_left(world: World, event: events.ServerLeft) -> None:
    if server := world.servers.get(event.server):
        remove_persona(world, server, event.persona)


def on_servers_listed(world: World, event: events.ServersListed) -> None:
    """Starts the grace period before erasing servers that the persona is missing from, as the token may be wrong."""
    for server in world.servers.values():
        if event.persona in server.personas:
            missing_since = None if server.id in event.servers else server.personas[event.persona] or world.now
            if missing_since != server.personas[event.persona]:
                server.personas[event.persona] = missing_since
                world.commit_server(server)


def _end(world: World, duration_s: float | None) -> float | None:
    return None if duration_s is None else world.now + duration_s


def _announce(world: World, place: Place, notice: str, personas: list[str]) -> None:
    if personas and availability.may_answer(world.server(place.server), place, world.now):
        with in_language(world.policy(place).language):
            text = tr(notice, name=world.persona(personas[0], place.server).name)
        world.requests.append(Announce(personas[0], place, text))


def _changed(world: World, server: Server) -> None:
    world.forget_policies(server.id)
    world.commit_server(server)
    _reconsider(world, world.rooms_in(server.id))


def _reconsider(world: World, rooms: list[Room]) -> None:
    for room in rooms:
        if not room.policy.remembers:
            summaries.cancel(world, room)
        if room.policy.mode is Mode.OFF:
            lifecycle.abandon(world, room, Refusal(Reason.MODE))
            evict(world, room)
        else:
            world.sweep_at(room)


def on_model_loaded(world: World, event: events.ModelLoaded) -> None:
    world.model_is_small = event.is_small
