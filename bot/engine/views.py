"""Read-only snapshots of the engine's state, for /why, /setup and the terminal."""

from collections.abc import Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.base.durations import DAY_S
from bot.config.lore import LoreEntry
from bot.config.settings import Banter, Mode
from bot.config.values import Hours
from bot.domain.day import Day
from bot.domain.decision import Action, Cause, Decision, Outcome, Refusal
from bot.domain.events import Talkativeness
from bot.domain.place import Place, dm_persona
from bot.engine.gates import cadence, floor
from bot.engine.gates.availability import State, current_state
from bot.engine.gates.context import GateContext
from bot.engine.gates.order import refusals
from bot.engine.speaking.reporting import decision_for, is_personal
from bot.engine.state.policy import Temperament, chosen_modes, derive_temperament, expected_per_day
from bot.engine.state.reception import Kind
from bot.engine.state.room import Proposal, Room, RoomState
from bot.engine.state.transcript import Transcript
from bot.engine.state.world import World

RATE_DAYS = 7
SAMPLE_MESSAGES = 200  # a day


@dataclass(frozen=True, slots=True)
class ServerView:
    timezone: ZoneInfo
    waking_hours: Hours
    talkativeness: Talkativeness
    alerts_channel: int
    modes: Mapping[int, Mode]
    lore: tuple[LoreEntry, ...]
    banter: Banter
    language: str | None  # None until somebody has chosen
    learns: bool
    posts_review: bool

    @property
    def day(self) -> Day:
        return Day(self.timezone, self.waking_hours)


@dataclass(frozen=True, slots=True)
class PersonaView:
    name: str
    temperament: Temperament
    pinned: bool
    pinned_until: float | None
    resting_mood: str
    state: State
    state_until: float
    can_send: bool
    hold: Refusal | None  # what would stop it joining now, the floor aside


@dataclass(frozen=True, slots=True)
class RoomView:
    now: float
    is_dm: bool
    mode: Mode
    mention_only: bool
    mode_set_by_command: bool
    personas: Mapping[str, PersonaView]
    momentum: float
    voices: int
    messages_since: int
    silence_s: float
    last_spoke: Decision | None
    last_quiet: Decision | None
    writing: bool  # a message is on its way
    waiting: Decision | None  # a proposal that the gates are holding now
    check_in_hold: Refusal | None  # in a friend's DM
    lessons: Mapping[Kind, float]  # the learnt factor on each kind's chance, where that is not 1


def server_view(world: World, server_id: int) -> ServerView:
    server = world.server(server_id)
    policy = world.policy(Place("", frozenset(), server_id))
    return ServerView(
        timezone=policy.day.zone,
        waking_hours=policy.day.hours,
        talkativeness=server.talkativeness,
        alerts_channel=server.alerts_channel,
        modes=chosen_modes(world.config, server),
        lore=server.lore,
        banter=policy.rules.banter,
        language=policy.rules.language,
        learns=server.learns,
        posts_review=server.posts_review,
    )


@dataclass(frozen=True, slots=True)
class Rates:
    """Estimated unprompted messages per day at each talkativeness level."""

    messages: float  # by people, a day
    counted: bool  # or else it is a sample channel's, as no day has been counted here
    per_day: Mapping[Talkativeness, float]


def rates(world: World, server_id: int) -> Rates:
    anywhere = Place("", frozenset(), server_id)
    policy, tally = world.policy(anywhere), world.tallies.get(server_id)
    today, limits = policy.day.ordinal(world.now), policy.rules.limits
    counts = {day: each.messages + each.shadow_messages for day, each in tally.days.items()} if tally else {}
    week = {day: count for day, count in counts.items() if count and today - RATE_DAYS <= day < today}
    messages = sum(week.values()) / (today - min(week)) if week else SAMPLE_MESSAGES
    states = (state for state in world.room_states.values() if week and state.place.server == server_id)
    lately = (state.place for state in states if world.now - state.active_at < RATE_DAYS * DAY_S)
    rooms = sum(world.policy(place).speaks_unprompted for place in lately) or 1
    temperaments = (persona.temperament for persona in room_view(world, anywhere).personas.values())
    liveliest = max(temperaments, key=lambda temperament: temperament.liveliness)

    def per_day(level: Talkativeness) -> float:
        temperament = derive_temperament(liveliest.name, liveliest.mood, policy.rules, level)
        return min(limits.unprompted_per_server_day, rooms * expected_per_day(limits, temperament, messages / rooms))

    return Rates(messages, bool(week), {level: per_day(level) for level in Talkativeness})


def room_view(world: World, place: Place) -> RoomView:
    now, room = world.now, world.rooms.get(place.key)
    if room is None:
        room_state = world.room_states.get(place.key) or RoomState(place, now)
        room = Room(place, world.server(place.server), room_state, world.policy(place), Transcript())
    signals = room.signals
    held = next((proposal for proposal in room.proposals if proposal.refusal and not is_personal(room, proposal)), None)
    friend = world.friend(dm_persona(place), place.member)
    posts = world.receptions[place.key].posts if place.key in world.receptions else []
    chances = {post.kind: world.learnt_chance(room, *post.kind) for post in posts if post.action.rules.unprompted}
    return RoomView(
        now=now,
        is_dm=place.is_dm,
        mode=room.policy.mode,
        mention_only=room.policy.mention_only,
        mode_set_by_command=any(id_ in room.server.modes for id_ in place.lineage),
        personas={
            name: _persona_view(world, room, name)
            for name in world.resting_moods
            if not place.is_dm or name in place.personas
        },
        momentum=signals.momentum(now),
        voices=signals.voices(now),
        messages_since=room.state.messages_since,
        silence_s=signals.silence_s(now),
        last_spoke=room.state.last_spoke,
        last_quiet=room.state.last_quiet,
        writing=any(not (each.unprompted or each.refusal) for each in room.proposals)
        or (room.pending is not None and not is_personal(room, room.pending.proposal)),
        waiting=decision_for(world, room, held, Outcome.QUIET, held.refusal) if held else None,
        check_in_hold=cadence.hold(friend, world.config.personas[friend.persona], now) if friend else None,
        lessons={kind: chance for kind, chance in chances.items() if round(chance, 2) != 1},
    )


def _persona_view(world: World, room: Room, persona: str) -> PersonaView:
    now = world.now
    action = Action.JOIN if room.policy.rules.actions.join else Action.FOMO
    context = GateContext.of(world, room, Proposal(action, Cause.LIVELY_TALK, persona, now, now, now))
    holds = [refusal for refusal in refusals(context) if refusal.reason not in floor.FLOOR_REASONS]
    pin = room.server.pinned_moods.get(persona)
    pinned = pin is not None and pin.name == context.temperament.name and pin.holds(now)
    state, state_until = current_state(room, context.persona, now)
    return PersonaView(
        name=context.persona.name,
        temperament=context.temperament,
        pinned=pinned,
        pinned_until=pin.until if pin and pinned else None,
        resting_mood=world.resting_moods[persona],
        state=state,
        state_until=state_until,
        can_send=persona in world.speakers(room),
        hold=max(holds, key=lambda refusal: refusal.until, default=None),
    )
