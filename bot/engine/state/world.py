"""The engine's whole state, and the few operations on it that every part needs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random
from weakref import WeakValueDictionary

from bot.config.bundle import Config
from bot.config.persona import Persona
from bot.config.settings import Rules, Writing, overlay
from bot.domain.day import Day
from bot.domain.decision import Action, Move
from bot.domain.place import Place, dm_persona
from bot.domain.requests import Request
from bot.engine.state.agenda import Agenda
from bot.engine.state.friend import Friend
from bot.engine.state.opt_outs import OptOuts
from bot.engine.state.policy import Policy, Temperament, enabling_ids, overridden_ids, resolve_policy
from bot.engine.state.reception import Reception
from bot.engine.state.room import PendingMessage, Room, RoomState, Utterance
from bot.engine.state.server import Acquaintance, Cast, MemberPresence, Server
from bot.engine.state.tally import DayTally, Tally
from bot.engine.state.transcript import Transcript

NIGHT_MOOD = "sleepy"

StoredKey = tuple[str, str]  # a record's kind and key


class World:
    now: float
    rng: Random

    def __init__(self, config: Config) -> None:
        self.servers: dict[int, Server] = {}
        self.tallies: dict[int, Tally] = {}
        self.room_states: dict[str, RoomState] = {}
        self.receptions: dict[str, Reception] = {}  # by room
        self.acquaintances: dict[int, dict[tuple[int, str], Acquaintance]] = {}  # by member, then server and persona
        self.friends: dict[int, dict[str, Friend]] = {}  # by member, then persona
        self.rooms: dict[str, Room] = {}
        self.presences: dict[tuple[int, int], MemberPresence] = {}  # by server and member
        self.reply_times: dict[int, list[float]] = {}  # by member
        self.reading_times: dict[int, list[float]] = {}  # likewise
        self.reminded_at: dict[tuple[str, int], float] = {}  # by room and member: when one was last set or delivered
        self.attention: dict[tuple[int, str], list[float]] = {}  # by server and persona: when it answered lately
        self.exchanges: dict[tuple[str, int], list[Utterance]] = {}  # by persona and member, from any room
        self.utterances: WeakValueDictionary[int, Utterance] = WeakValueDictionary()  # all that are kept, by message
        self.can_read = True  # the sentence encoder works
        self.model_is_small = config.settings.llm.is_small
        self.opt_outs = OptOuts()
        self.silent_rooms: dict[int, set[str]] = {}  # by server: those whose opener waits for somebody to be around
        self.asked_rooms: set[str] = set()  # those where a reply waits or is being written
        self.pending: dict[int, PendingMessage] = {}
        self.pending_ids: Iterator[int] = count(1)
        self.agenda = Agenda()
        self.requests: list[Request] = []
        self.to_commit: set[StoredKey] = set()  # saved before anything else is done
        self.to_flush: set[StoredKey] = set()  # saved now and then
        self.configure(config)

    def configure(self, config: Config) -> None:
        self.config = config
        self.resting_moods = {entry.preset: entry.mood for entry in config.settings.personas}
        self._usual_cast = Cast(config.personas, {}, {})
        self._casts: dict[int, Cast] = {}
        self._policies: dict[int, dict[object, Policy]] = {}
        self._plain_policies: dict[object, Policy] = {}
        for room in self.rooms.values():
            room.policy = self.policy(room.place)

    def cast(self, server_id: int) -> Cast:
        if server_id not in self._casts:
            server, usual = self.server(server_id), self._usual_cast
            is_own = server.custom.characters or not set(usual.names).issuperset(server.nicknames.values())
            own = Cast(self.config.personas, server.custom.characters, server.nicknames) if is_own else None
            self._casts[server_id] = own or usual
        return self._casts[server_id]

    def persona(self, preset: str, server: int) -> Persona:
        """The persona as customised for that server. Server 0 means DMs."""
        return self.cast(server).personas[preset]

    def names_of(self, preset: str, room: Room) -> tuple[str, ...]:
        return self.persona(preset, room.place.server).names

    def server(self, server: int) -> Server:
        if server not in self.servers:
            self.servers[server] = Server(server)
        return self.servers[server]

    def rooms_in(self, server: int) -> list[Room]:
        return [room for room in self.rooms.values() if room.place.server == server]

    def policy(self, place: Place) -> Policy:
        server = self.server(place.server)
        overridden = overridden_ids(self.config, server, place)
        names = enabling_ids(place)
        added = server.custom.rules_in(place)
        likeness = (added, overridden, None if names is None else tuple(id_ for id_ in names if id_ in overridden))
        policies = self._policies.setdefault(server.id, {})
        if likeness not in policies:
            policy = self._shared(server, resolve_policy(self.config, server, place))
            if added:
                policy = replace(policy, rules=overlay(policy.rules, Rules(writing=Writing(house_rules=added))))
            policies[likeness] = policy
        if place.is_dm and (friend := self.friend(dm_persona(place), place.member)):
            rules = policies[likeness].rules
            rules = rules.model_copy(update={"language": friend.terms.locale or rules.language})
            return replace(policies[likeness], day=friend.terms.day, rules=rules)
        return policies[likeness]

    def _shared(self, server: Server, policy: Policy) -> Policy:
        """Interns the policy, so that servers with no entry in the config share equal ones. Every message reads it."""
        if server.id in self.config.settings.servers:
            return policy
        day = policy.day
        choices = (policy.mode, policy.mention_only, policy.remembers, day.zone, day.hours, policy.talkativeness)
        return self._plain_policies.setdefault((choices, server.banter, server.language), policy)

    def friend(self, persona: str, member: int) -> Friend | None:
        return self.friends[member].get(persona) if member in self.friends else None

    def day_of(self, place: Place, member: int) -> Day:
        """The member's time zone and waking hours from any friendship of theirs, or else the place's."""
        told = next(iter(self.friends.get(member, {}).values()), None)
        return told.terms.day if told else self.policy(place).day

    def forget_cast(self, server: int) -> None:
        self._casts.pop(server, None)

    def forget_policies(self, server: int) -> None:
        self._policies.pop(server, None)
        self.forget_cast(server)
        for room in self.rooms_in(server):
            room.policy = self.policy(room.place)

    def room(self, place: Place) -> Room:
        """Returns the in-memory room for `place`, restoring or creating it if need be."""
        room = self.rooms.get(place.key)
        if room is None:
            room_state = self.room_states.setdefault(place.key, RoomState(place, self.now))
            room_state.place = place
            room = Room(
                place, self.server(place.server), room_state, self.policy(place), Transcript(room_state.newest_id)
            )
            self.rooms[place.key] = room
        elif room.place is not place:
            if room.place != place:
                room.blocked = frozenset()
                room.policy = self.policy(place)
            room.place = room.state.place = place
        return room

    def temperament(self, room: Room, persona: str) -> Temperament:
        """The persona's current temperament. Precedence: pinned mood, drifted mood, night mood, resting mood."""
        policy, now = room.policy, self.now
        pinned = room.server.pinned_moods.get(persona)
        if pinned and pinned.holds(now) and pinned.name in self.config.moods:
            return policy.temperament(pinned.name, pinned.name)
        mood = resting = self.resting_moods[persona]
        drifted = room.server.drifts.get(persona)
        if drifted and drifted.holds(now) and policy.may_drift_to(drifted.name):
            mood = drifted.name
        elif not policy.day.is_awake(now) and policy.may_drift_to(NIGHT_MOOD):
            mood = NIGHT_MOOD
        return policy.temperament(mood, resting)

    def learnt_chance(self, room: Room, action: Action, move: Move | None = None) -> float:
        """The factor that the room's reception puts on the chance of such a message. 1 until it has learnt anything."""
        reception = self.receptions.get(room.key) if room.server.learns else None
        return reception.chance(action, move, room.server.learns_since, self.now) if reception else 1

    def speakers(self, room: Room) -> list[str]:
        """The personas that can send in a room, in the config's order."""
        return [name for name in self.resting_moods if name in room.place.personas and name not in room.blocked]

    def sweep_at(self, room: Room, at: float | None = None) -> None:
        self.agenda.book(room.key, self.now if at is None else at)

    def tally(self, room: Room, at: float | None = None) -> DayTally:
        """Returns the server's tally for the day of `at` (by default today), and marks it for the next flush."""
        server = room.server.id
        if server not in self.tallies:
            self.tallies[server] = Tally(server)
        self.to_flush.add(("tally", str(server)))
        return self.tallies[server].on(room.policy.day.ordinal(at or self.now))

    def commit_room(self, room: Room) -> None:
        self.to_commit.add(("room", room.key))

    def commit_friend(self, friend: Friend) -> None:
        self.to_commit.add(("friend", friend.key))

    def commit_server(self, server: Server) -> None:
        if server.id:
            self.to_commit.add(("server", str(server.id)))
