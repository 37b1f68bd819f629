"""Resolves the settings and mode that apply in a place, and the thresholds that a mood makes of them."""

import math
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from bot.base.translation import ENGLISH
from bot.config.bundle import Config
from bot.config.mood import Mood
from bot.config.settings import Character, Limits, Mode, Rules, ServerSettings, overlay
from bot.domain.day import Day
from bot.domain.events import Talkativeness
from bot.domain.place import Place
from bot.engine.state.server import Server

HIGHEST_MOMENTUM_BAR = 0.96  # momentum ends at 1, so a higher bar would make a mood mute
OUTGOING, ORDINARY, SHY = 0.9, 0.7, 0.2  # sociabilities at which the settings are stated
DOUBLING_STEP = 0.25  # this much more sociability doubles the budget
FOMO_HEAT = 2.6  # slow talk must still be talk: about this many messages in the last ten minutes
LONG_EXCHANGE = 16  # times the count for `fomo`
DRIFT_REACH = 0.1
USUAL_RATE, RATE_GROWTH = 0.022, 0.8  # unprompted messages for each by a person; fitted to replays of real rooms
TALKATIVENESS = {Talkativeness.QUIET: 1 / 3, Talkativeness.NORMAL: 1.0, Talkativeness.CHATTY: 2.5}

NO_OVERRIDES = ServerSettings()


@dataclass(frozen=True, slots=True)
class Temperament:
    name: str
    mood: Mood
    momentum_bar: float
    join_messages: int
    fomo_messages: int
    silence_s: float
    pause_s: float
    fomo_heat: float
    exchange_messages: int
    liveliness: float  # scales pacing and the share of the talk; 1 for neutral


def within_reach(drifted: Mood, chosen: Mood) -> Mood:
    """Clamps a drifted mood's traits to between the chosen mood's and `DRIFT_REACH` above. Its voice is kept."""
    traits = ("energy", "sociability", "impulsiveness")
    lowest = {trait: getattr(chosen, trait) for trait in traits}
    return drifted.model_copy(
        update={trait: min(max(getattr(drifted, trait), low), low + DRIFT_REACH) for trait, low in lowest.items()}
    )


def derive_temperament(name: str, mood: Mood, rules: Rules, talkativeness: Talkativeness) -> Temperament:
    thresholds = rules.thresholds
    dial = TALKATIVENESS[talkativeness]
    reserve = thresholds.shyness ** max(0.0, (OUTGOING - mood.sociability) / (OUTGOING - SHY)) / dial
    join_messages = max(1, round(thresholds.join_messages * reserve))
    fomo_messages = math.ceil(join_messages * thresholds.fomo_factor)
    eagerness = 2 ** ((mood.sociability - ORDINARY) / DOUBLING_STEP)
    return Temperament(
        name=name,
        mood=mood,
        momentum_bar=min(HIGHEST_MOMENTUM_BAR, thresholds.momentum * (2 - mood.energy)),
        join_messages=join_messages,
        fomo_messages=fomo_messages,
        silence_s=thresholds.silence * reserve,
        pause_s=thresholds.pause / math.sqrt(max(1.0, eagerness)),
        fomo_heat=FOMO_HEAT / math.sqrt(eagerness),
        exchange_messages=math.ceil(fomo_messages * LONG_EXCHANGE / max(1.0, eagerness) ** 2),
        liveliness=dial * eagerness,
    )


def daily_cap(limits: Limits, temperament: Temperament) -> int:
    """A channel's daily cap on unprompted messages, scaled down for quiet moods so they differ in busy channels."""
    return math.ceil(limits.unprompted_per_day * min(1, temperament.liveliness))


def expected_per_day(limits: Limits, temperament: Temperament, messages: float) -> float:
    """Estimates the unprompted messages per day in a channel where people write `messages` a day."""
    budget = temperament.liveliness * limits.share_of_talk / Limits().share_of_talk
    cap = daily_cap(limits, temperament)
    return cap and -cap * math.expm1(-USUAL_RATE * budget**RATE_GROWTH * messages / cap)


@dataclass(slots=True)
class Policy:
    config: Config
    rules: Rules
    mode: Mode
    mention_only: bool  # a private place that no admin has enabled by name
    day: Day
    talkativeness: Talkativeness
    character: Character  # the server's, as a mood is
    remembers: bool  # it summarises the talk
    _temperaments: dict[tuple[str, str], Temperament] = field(default_factory=dict)
    # Every message asks these, and a member of an enum is slow to look up.
    is_off: bool = field(init=False)
    is_shadow: bool = field(init=False)
    takes_all: bool = field(init=False)  # a message need not address the bot
    speaks_unprompted: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_off, self.is_shadow = self.mode is Mode.OFF, self.mode is Mode.SHADOW
        self.takes_all = self.mode in (Mode.CHAT, Mode.HELP)
        self.speaks_unprompted = self.is_shadow or self.mode is Mode.ACTIVE

    @property
    def language(self) -> str:
        return self.rules.language or ENGLISH

    def may_drift_to(self, mood: str) -> bool:
        aloof = self.config.moods[mood].delivery.leave_on_read > 0
        return self.character.drift and (self.character.drift_to_aloof or not aloof)

    def temperament(self, mood: str, chosen: str) -> Temperament:
        """The cached temperament for `mood`. A drifted mood is clamped near `chosen`, the one an admin picked."""
        if (mood, chosen) not in self._temperaments:
            moods = self.config.moods
            self._temperaments[mood, chosen] = derive_temperament(
                mood, within_reach(moods[mood], moods[chosen]), self.rules, self.talkativeness
            )
        return self._temperaments[mood, chosen]


def overridden_ids(config: Config, server: Server, place: Place) -> tuple[int, ...]:
    """The ids in a place's lineage that have their own settings. Part of the policy cache's key."""
    channels = config.settings.servers.get(server.id, NO_OVERRIDES).channels
    return tuple(id_ for id_ in place.lineage if id_ in channels or id_ in server.modes)


def enabling_ids(place: Place) -> tuple[int, ...] | None:
    """The channel ids on which an admin must set a mode to enable a private place. None for a public one."""
    if place.private_thread:
        return (place.channel,)
    return tuple(filter(None, (place.channel, place.parent))) if place.private else None


def chosen_modes(config: Config, server: Server) -> dict[int, Mode]:
    channels = config.settings.servers.get(server.id, NO_OVERRIDES).channels
    return {id_: channel.mode for id_, channel in channels.items() if channel.mode} | server.modes


def resolve_policy(config: Config, server: Server, place: Place) -> Policy:
    written = config.settings.servers.get(server.id, NO_OVERRIDES)
    rules = overlay(overlay(Rules(), config.settings), written)
    character = rules.character
    # Chosen in Discord, these replace the config's for the server, but not a channel's own.
    chosen = {"banter": server.banter or rules.banter, "language": server.language or rules.language}
    rules = rules.model_copy(update=chosen)
    for id_ in reversed(place.lineage):
        if id_ in written.channels:
            rules = overlay(rules, written.channels[id_])
    zone = ZoneInfo(server.timezone) if server.timezone else rules.timezone or config.default_zone
    mode, mention_only = _resolve_mode(config, server, place, rules.default_mode)
    day = Day(zone, server.waking_hours or rules.waking_hours)
    remembers = rules.memory.enabled and (mode in (Mode.ACTIVE, Mode.CHAT) or place.is_dm)
    return Policy(config, rules, mode, mention_only, day, server.talkativeness, character, remembers)


def _resolve_mode(config: Config, server: Server, place: Place, default: Mode) -> tuple[Mode, bool]:
    if place.is_dm:
        return Mode.MENTIONS, False
    if (allowed := config.settings.allowed_servers) and server.id not in allowed:
        return Mode.OFF, False
    modes = chosen_modes(config, server)
    source = next((id_ for id_ in place.lineage if id_ in modes), 0)
    mode = modes.get(source, default)
    names = enabling_ids(place)
    # `off` is inherited even by a private place: not inheriting it would make the bot read more.
    if names is None or source in names or mode is Mode.OFF:
        return mode, False
    return Mode.MENTIONS, True
