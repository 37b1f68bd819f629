"""What the engine knows about one server and its members."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.base.durations import DAY_S
from bot.config.lore import Correction, LoreEntry
from bot.config.persona import Persona, first_name
from bot.config.settings import Banter, Mode
from bot.config.values import Hours
from bot.domain.events import Pause, Status, Talkativeness
from bot.domain.place import Place
from bot.text.words import fold


@dataclass(slots=True)
class Custom:
    """A server's custom characters and house rules, set with /persona, and its moderators' corrections. Stored."""

    characters: dict[str, Persona] = field(default_factory=dict)  # by the persona that plays each
    house_rules: dict[int, tuple[str, ...]] = field(default_factory=dict)  # by channel; 0 is the whole server
    corrections: tuple[Correction, ...] = ()  # oldest first

    def rules_in(self, place: Place) -> tuple[str, ...]:
        rules = (rule for id_ in (0, *reversed(place.lineage)) for rule in self.house_rules.get(id_, ()))
        return (*rules, *(each.text for each in self.corrections if each.is_rule))


class Cast:
    def __init__(
        self, usual: Mapping[str, Persona], characters: Mapping[str, Persona], nicknames: Mapping[str, str]
    ) -> None:
        self.personas = {
            preset: played(persona, characters.get(preset, persona), nicknames.get(preset, ""))
            for preset, persona in usual.items()
        }
        self.names = tuple(name for persona in self.personas.values() for name in persona.names)
        self.any_name = re.compile("|".join(re.escape(fold(name)) for name in self.names))


def played(usual: Persona, character: Persona, nickname: str) -> Persona:
    """Returns the character with its nickname as an alias. It keeps `usual`'s friendship pace, which spans servers."""
    first = first_name(nickname) if character.answers_to_first_name else ""
    aliases = (*character.aliases, *filter(None, (nickname, first)))
    return character.model_copy(update={"aliases": aliases, "eagerness": usual.eagerness, "cadence": usual.cadence})


@dataclass(frozen=True, slots=True)
class Spend:
    at: float
    opener: bool
    shadow: bool  # kept apart, so that a trial in shadow mode neither uses nor is spared the real budget


@dataclass(slots=True)
class Ledger:
    spends: list[Spend] = field(default_factory=list)

    def add(self, spend: Spend) -> None:
        self.spends = [old for old in self.spends if spend.at - old.at < DAY_S]
        self.spends.append(spend)

    def last_day(self, now: float, shadow: bool) -> list[Spend]:
        return [spend for spend in self.spends if spend.shadow == shadow and spend.at + DAY_S > now]


@dataclass(frozen=True, slots=True)
class Hold:
    pause: Pause
    until: float | None


@dataclass(frozen=True, slots=True)
class TimedMood:
    name: str
    until: float | None

    def holds(self, now: float) -> bool:
        return self.until is None or self.until > now


@dataclass(slots=True)
class Server:
    """A server's stored state. Its settings come from slash commands, and override YAML."""

    id: int
    personas: dict[str, float | None] = field(default_factory=dict)  # each with when it was first found missing
    modes: dict[int, Mode] = field(default_factory=dict)
    holds: dict[int, Hold] = field(default_factory=dict)  # by channel; 0 is the whole server
    pinned_moods: dict[str, TimedMood] = field(default_factory=dict)  # by persona
    drifts: dict[str, TimedMood] = field(default_factory=dict)
    timezone: str | None = None
    waking_hours: Hours | None = None
    talkativeness: Talkativeness = Talkativeness.NORMAL
    alerts_channel: int = 0
    banter: Banter | None = None
    language: str | None = None
    learns: bool = True
    learns_since: float = 0  # the last reset
    posts_review: bool = False  # weekly, in the alerts channel
    review_posted_at: float = 0
    forgotten: dict[int, float] = field(default_factory=dict)  # by channel: the time of its last /forget
    shared: list[str] = field(default_factory=list)  # the hashes of feed items
    ledger: Ledger = field(default_factory=Ledger)
    lore: tuple[LoreEntry, ...] = ()  # stored apart, as it is large and seldom changes
    custom: Custom = field(default_factory=Custom)  # likewise
    nicknames: dict[str, str] = field(default_factory=dict)  # by persona; not stored, as Discord tells them


@dataclass(slots=True)
class Acquaintance:
    """A member who has talked with a persona lately. Stored."""

    server: int
    persona: str
    member: int
    room: str
    talked_at: float
    engaged_at: float = 0


@dataclass(slots=True)
class MemberPresence:
    """A member's online status, activity and voice state in one server. Never stored."""

    status: Status | None = None  # None until first reported
    since: float = 0  # of being offline, or not offline
    game: str = ""
    custom_status: str = ""
    in_call: bool = False
