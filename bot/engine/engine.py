"""The engine's entry point: events and the time go in, requests come out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from bot.config.bundle import Config
from bot.config.lore import LoreEntry
from bot.config.persona import Persona
from bot.domain import events
from bot.domain.brief import Line
from bot.domain.day import Day
from bot.domain.place import Place
from bot.domain.requests import Record, Request, Save, Summarise, Write
from bot.engine import views
from bot.engine.gates.context import GateContext
from bot.engine.handlers import admin, hearing, history, housekeeping, summaries, sweep, talk
from bot.engine.speaking import feedback, friends, lifecycle
from bot.engine.speaking.briefing import write_request
from bot.engine.state import persistence
from bot.engine.state.friend import KEY_PREFIX, Friend
from bot.engine.state.policy import Policy
from bot.engine.state.reception import Post, Reception
from bot.engine.state.server import Custom
from bot.engine.state.tally import DayTally
from bot.engine.state.world import World
from bot.engine.triggers import check_ins, presence, spoken_commands

HANDLERS: dict[type[events.Event], Callable[[World, Any], None]] = {
    events.Message: talk.on_message,
    events.MessageEdited: talk.on_edited,
    events.MessagesDeleted: talk.on_deleted,
    events.Typing: talk.on_typing,
    events.Reaction: talk.on_reaction,
    events.HistoryLoaded: history.on_history,
    events.Reconnected: history.on_reconnected,
    events.Presence: presence.on_presence,
    events.Voice: presence.on_voice,
    events.PlaceChanged: admin.on_place_changed,
    events.PlaceClosed: admin.on_place_closed,
    events.ServerSeen: admin.on_server_seen,
    events.ServerLeft: admin.on_server_left,
    events.ServersListed: admin.on_servers_listed,
    events.ConfigChanged: admin.on_config_changed,
    events.SetMode: admin.on_set_mode,
    events.SetMood: admin.on_set_mood,
    events.SetPause: admin.on_set_pause,
    events.SetServer: admin.on_set_server,
    events.SetLore: admin.on_set_lore,
    events.SetCharacter: admin.on_set_character,
    events.SetHouseRules: admin.on_set_house_rules,
    events.SetCorrections: admin.on_set_corrections,
    events.Nicknamed: admin.on_nicknamed,
    events.ForgetRoom: housekeeping.on_forget_room,
    events.HelpRated: feedback.on_help_rated,
    events.SetFriend: friends.on_set_friend,
    events.AskedForTime: spoken_commands.on_asked_for_time,
    events.Reminded: spoken_commands.on_reminded,
    events.EraseMember: housekeeping.on_erase_member,
    events.SetOptOut: housekeeping.on_set_opt_out,
    events.CuesRead: hearing.on_cues_read,
    events.ReaderChanged: hearing.on_reader_changed,
    events.ModelLoaded: admin.on_model_loaded,
    events.Summarised: summaries.on_summarised,
    events.SummaryFailed: summaries.on_summary_failed,
    events.Written: lifecycle.on_written,
    events.Drafted: lifecycle.on_drafted,
    events.NoDraft: lifecycle.on_no_draft,
    events.Sent: lifecycle.on_sent,
    events.SendFailed: lifecycle.on_send_failed,
}


class Engine:
    def __init__(self, config: Config, records: Iterable[Record] = ()) -> None:
        self._world = World(config)
        persistence.restore(self._world, records)
        self._world.agenda.book(housekeeping.HOUSEKEEPING, 0)

    @property
    def config(self) -> Config:
        return self._world.config

    def handle(self, event: events.Event, now: float, rng: Random) -> list[Request]:
        world = self._world
        world.now, world.rng = now, rng
        HANDLERS[type(event)](world, event)
        return self._take_requests() if world.requests or world.to_commit else []

    def next_due(self) -> float:
        return self._world.agenda.next_due()

    def sweep(self, now: float, rng: Random) -> list[Request]:
        """Runs all that is due on the agenda and returns the requests. If one item raises, the rest stay due."""
        world = self._world
        world.now, world.rng = now, rng
        for key in world.agenda.take_due(now):
            if room := world.rooms.get(key):
                sweep.sweep_room(world, room)
            elif key == housekeeping.HOUSEKEEPING:
                world.agenda.book(key, now + housekeeping.INTERVAL_S)
                housekeeping.tidy(world)
            elif key.startswith(KEY_PREFIX):
                check_ins.sweep_room(world, key)
        return self._take_requests()

    def flush(self) -> Save:
        """Returns a `Save` of the non-urgent state, such as counters, that changed since the last flush."""
        keys, self._world.to_flush = self._world.to_flush, set()
        return Save(persistence.snapshot(self._world, keys))

    def flush_in_parts(self, size: int) -> Iterator[Save]:
        """Like `flush`, in batches of `size` records. They are built lazily, so events may be handled in between."""
        keys = sorted(self._world.to_flush)
        for start in range(0, len(keys), size):
            part = keys[start : start + size]
            self._world.to_flush.difference_update(part)
            yield Save(persistence.snapshot(self._world, part))

    def is_writing(self) -> bool:
        return bool(self._world.pending)

    def active_rooms(self) -> int:
        """The number of rooms held in memory. Idle ones are evicted."""
        return len(self._world.rooms)

    def is_answering(self) -> bool:
        return bool(self._world.asked_rooms)

    def owes_answer(self, place: Place) -> bool:
        room = self._world.rooms.get(place.key)
        return room is not None and (bool(room.inbox) or not all(proposal.unprompted for proposal in room.proposals))

    def policy_of(self, place: Place) -> Policy:
        room = self._world.rooms.get(place.key)
        return room.policy if room and room.place is place else self._world.policy(place)

    def persona_in(self, persona: str, server: int) -> Persona:
        """The persona as customised for that server. Server 0 means DMs."""
        return self._world.persona(persona, server)

    def names_in(self, server: int) -> tuple[str, ...]:
        """All the names and aliases that the personas answer to in that server."""
        return self._world.cast(server).names

    def custom_of(self, server: int) -> Custom:
        return self._world.server(server).custom

    def lore_for(self, place: Place, persona: str, draft: Persona | None = None) -> tuple[LoreEntry, ...]:
        own = (draft or self.persona_in(persona, place.server)).lore
        server = self._world.server(place.server)
        corrections = (each for each in server.custom.corrections[::-1] if not each.is_rule)
        return (*corrections, *server.lore, *self.policy_of(place).rules.lore, *own)

    def all_lore(self) -> list[LoreEntry]:
        books = [each.lore for each in self.config.settings.all_rules()]
        books += [persona.lore for persona in self.config.personas.values()]
        for server in self._world.servers.values():
            books += [server.lore, server.custom.corrections]
            books += [character.lore for character in server.custom.characters.values()]
        return [entry for book in books for entry in book]

    def server_ids(self) -> set[int]:
        return set(self._world.servers)

    def places_in(self, server: int) -> list[Place]:
        """The server's places that have stored state."""
        return [
            room_state.place for room_state in self._world.room_states.values() if room_state.place.server == server
        ]

    def receptions_in(self, server: int) -> list[Reception]:
        return [each for each in self._world.receptions.values() if each.place.server == server]

    def post_of(self, place: Place, message: int) -> Post | None:
        return feedback.post_of(self._world, place.key, message)

    def may_be_about_a_post(self, message: events.Message) -> bool:
        room = self._world.rooms.get(message.place.key)
        return bool(message.replied_persona or (room and feedback.post_meant(self._world, room, message)))

    def tally_of(self, server: int) -> Mapping[int, DayTally]:
        """The server's daily statistics, keyed by the ordinal of the local date."""
        return self._world.tallies[server].days if server in self._world.tallies else {}

    def friends_of(self, member: int) -> Mapping[str, Friend]:
        return self._world.friends.get(member, {})

    def day_of(self, place: Place, member: int) -> Day:
        return self._world.day_of(place, member)

    def is_opted_out(self, member: int) -> bool:
        return self._world.opt_outs.is_opted_out(member)

    def usable_lines(self, messages: Iterable[events.Message]) -> list[Line]:
        return list(history.usable_lines(self._world, messages))

    def is_forgotten(self, message: events.Message) -> bool:
        return history.is_forgotten(self._world, message)

    def lines_to_summarise(self, asked: Summarise, past: Sequence[events.Message], up_to: int) -> list[Line]:
        return history.lines_to_summarise(self._world, asked, past, up_to)

    def write_again(self, pending: int, now: float) -> Write:
        """Rebuilds a pending message's `Write` from the room's current state, after it waited in the queue."""
        world = self._world
        world.now, drafted = now, world.pending[pending]
        return write_request(GateContext.of(world, world.rooms[drafted.room], drafted.proposal, drafted), drafted)

    def server_view(self, server: int) -> views.ServerView:
        return views.server_view(self._world, server)

    def rates(self, server: int, now: float) -> views.Rates:
        self._world.now = now
        return views.rates(self._world, server)

    def room_view(self, place: Place, now: float) -> views.RoomView:
        self._world.now = now
        return views.room_view(self._world, place)

    def _take_requests(self) -> list[Request]:
        world = self._world
        requests, world.requests = world.requests, []
        if world.to_commit:
            keys, world.to_commit = world.to_commit, set()
            requests.insert(0, Save(persistence.snapshot(world, keys)))
        return requests
