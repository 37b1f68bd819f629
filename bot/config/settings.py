"""The schema of config.yaml, with every default. Durations are in seconds."""

from enum import StrEnum
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator, model_validator

from bot.base.durations import DAY_S, HOUR_S, MINUTE_S
from bot.config.lore import LoreEntry
from bot.config.values import (
    AnyCase,
    Count,
    DiscordId,
    DocsPlace,
    Duration,
    FeedAddresses,
    Fraction,
    Hours,
    HourSpan,
    LanguageCode,
    Name,
    Phrases,
    Variables,
    Zone,
)

USUAL_HOURS = Hours(9 * 60, 21 * 60)
DEFAULT_MODEL = "HuggingFaceTB/SmolLM3-3B"
BUILTIN_REVISIONS = {
    DEFAULT_MODEL: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
}


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Mode(StrEnum):
    OFF = "off"
    MENTIONS = "mentions"
    SHADOW = "shadow"
    ACTIVE = "active"
    CHAT = "chat"
    HELP = "help"

    @property
    def takes_part(self) -> bool:
        """Whether the bot speaks there without being addressed, and so says hello and must be able to send."""
        return self is Mode.ACTIVE or self is Mode.CHAT or self is Mode.HELP


class BackoffPolicy(StrEnum):
    UNTIL_MORNING = "until_morning"
    UNTIL_ANSWERED = "until_answered"


class Banter(StrEnum):
    """How rough a room's ordinary talk is."""

    POLITE = "polite"  # any jab holds the bot back
    NORMAL = "normal"  # one mild jab does not
    ROUGH = "rough"  # nor does friendly ribbing, and it may tease back


class Thresholds(Section):
    momentum: Fraction = 0.6
    cooldown: Duration = 5 * MINUTE_S
    join_messages: Annotated[Count, Field(ge=1)] = 5
    silence: Duration = 20 * MINUTE_S
    shyness: Annotated[float, Field(ge=1, le=100)] = 8
    fomo_factor: Annotated[float, Field(ge=1, le=100)] = 1.5
    pause: Duration = 55
    pair_pause: Duration = 3 * MINUTE_S
    patience: Duration = 10 * MINUTE_S
    reply_pause: Duration = 1.5
    busy_delay: Annotated[Duration, Field(le=4 * MINUTE_S)] = MINUTE_S
    away: Duration = 4 * HOUR_S
    familiar: Duration = 7 * DAY_S


class Limits(Section):
    unprompted_per_day: Count = 20
    unprompted_per_server_day: Count = 60
    unprompted_per_hour: Count = 4
    share_of_talk: Fraction = 0.04
    allowance: Annotated[Count, Field(ge=1)] = 3
    openers_per_server_day: Count = 4
    opener_spacing: Duration = 45 * MINUTE_S
    engage_server_size: Count = 100
    replies_per_member_minute: Count = 6
    replies_per_member_hour: Count = 60


class Actions(Section):
    join: bool = True
    fomo: bool = True
    engage: bool = True
    break_silence: bool = True
    share: bool = True
    check_in: bool = True
    welcome: bool = True
    cheer: bool = True
    answer: bool = True


class Backoff(Section):
    policy: Annotated[BackoffPolicy, AnyCase] = BackoffPolicy.UNTIL_MORNING
    stop_after: Annotated[Count, Field(ge=1, le=20)] = 3
    live_answer_time: Duration = 10 * MINUTE_S
    opener_answer_time: Duration = HOUR_S
    hint: Duration = 2 * HOUR_S


class Writing(Section):
    house_rules: tuple[str, ...] = ()
    blocklist: Phrases = ()
    builtin_blocklist: bool = True
    context_messages: Annotated[int, Field(ge=1, le=100)] = 100


class Ignore(Section):
    members: frozenset[DiscordId] = frozenset()
    roles: frozenset[DiscordId] = frozenset()


class MemorySettings(Section):
    enabled: bool = True
    after: Annotated[Duration, Field(gt=0)] = 15 * MINUTE_S
    keep: Annotated[Duration, Field(gt=0)] = 90 * DAY_S


class Character(Section):
    drift: bool = True
    drift_to_aloof: bool = False
    follow_schedule: bool = False


class Rules(Section):
    """The settings that a server, category or channel may override."""

    timezone: Zone | None = None
    waking_hours: HourSpan = USUAL_HOURS
    default_mode: Annotated[Mode, AnyCase] = Mode.MENTIONS
    language: LanguageCode | None = None
    banter: Annotated[Banter, AnyCase] = Banter.NORMAL
    feeds: FeedAddresses = ()
    docs: tuple[DocsPlace, ...] = ()
    lore: tuple[LoreEntry, ...] = ()
    thresholds: Thresholds = Thresholds()
    limits: Limits = Limits()
    actions: Actions = Actions()
    backoff: Backoff = Backoff()
    writing: Writing = Writing()
    ignore: Ignore = Ignore()
    memory: MemorySettings = MemorySettings()
    character: Character = Character()


class ChannelSettings(Rules):
    mode: Annotated[Mode, AnyCase] | None = None

    @model_validator(mode="before")
    @classmethod
    def _one_word_is_the_mode(cls, value: object) -> object:
        return {"mode": value} if isinstance(value, str) else value


class SpendingCaps(Section):
    calls_per_day: Count = 5000
    tokens_per_day: Count = 6_000_000
    calls_per_server_day: Count = 2000
    tokens_per_server_day: Count = 3_000_000
    dm_calls_per_day: Count = 2000
    dm_tokens_per_day: Count = 2_500_000
    dm_calls_per_member_day: Count = 400
    dm_tokens_per_member_day: Count = 500_000
    member_share: Fraction = 0.1


class ServerSpending(Section):
    calls_per_server_day: Count | None = None
    tokens_per_server_day: Count | None = None


class ServerSettings(Rules):
    spending: ServerSpending = ServerSpending()
    channels: dict[DiscordId, ChannelSettings] = {}


class ModelSettings(Section):
    """Settings for one language model: an endpoint if `base_url` is set, otherwise the built-in model."""

    base_url: str | None = None
    model: str | None = None
    api_key_env: str | None = None
    gguf: str | None = None
    size: Annotated[Literal["auto", "small", "capable"], AnyCase] = "auto"
    timeout: Annotated[Duration, Field(gt=0)] = 60
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    context_tokens: Annotated[int, Field(ge=1024)] = 4096
    concurrency: Annotated[int, Field(ge=1, le=256)] = 4
    vision: bool = False
    tools: bool = True
    parameters: dict[str, JsonValue] = {}

    @property
    def is_small(self) -> bool:
        """Whether the model counts as small. With `auto`, a large GGUF file overrules this once it is loaded."""
        return not self.base_url if self.size == "auto" else self.size == "small"

    @property
    def uses_tools(self) -> bool:
        return self.tools and bool(self.base_url) and not self.is_small


class LlmSettings(ModelSettings):
    fallback: tuple[ModelSettings, ...] = ()  # each stands alone: it takes no key or setting from the first

    @property
    def models(self) -> tuple[ModelSettings, ...]:
        return (self, *self.fallback)


class McpServer(Section):
    """Settings for one MCP server: either a command to start or a URL."""

    # What servers' READMEs write for other programs: our key for it, or None where none is needed.
    foreign_keys: ClassVar[dict[str, str | None]] = {
        **dict.fromkeys(("serverurl", "httpurl", "baseurl"), "url"),
        **dict.fromkeys(("type", "transport", "transporttype", "name", "description", "autoapprove", "alwaysallow")),
    }

    command: str | None = None
    args: tuple[str, ...] = ()
    env: Variables = {}
    url: str | None = None
    headers: dict[str, str] = {}
    token_env: str | None = None
    tools: Phrases = ()
    read_only: bool = False  # the host's word for tools that do not say so themselves
    timeout: Annotated[Duration, Field(gt=0, le=MINUTE_S)] = 15


class Monitoring(Section):
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    host: str = "127.0.0.1"
    verbose: bool = False

    @field_validator("host")
    @classmethod
    def _is_an_address(cls, typed: str) -> str:
        try:
            return "127.0.0.1" if typed.lower() == "localhost" else str(ip_address(typed.strip("[]")))
        except ValueError:
            raise ValueError(f"'{typed}' is not an IP address; write one like 127.0.0.1, with no port") from None


class PersonaEntry(Section):
    preset: Name = "juno"
    token_env: str = "DISCORD_TOKEN"
    mood: Name = "neutral"

    @model_validator(mode="before")
    @classmethod
    def _one_word_is_the_preset(cls, value: object) -> object:
        return {"preset": value} if isinstance(value, str) else value


class Settings(Rules):
    foreign_keys: ClassVar[dict[str, str | None]] = {"mcpservers": "mcp_servers"}

    data_dir: Path | None = None
    privacy_url: str | None = None
    contact: str | None = None
    llm: LlmSettings = LlmSettings()
    mcp_servers: dict[str, McpServer] = {}
    spending: SpendingCaps = SpendingCaps()
    monitoring: Monitoring = Monitoring()
    personas: Annotated[tuple[PersonaEntry, ...], Field(min_length=1)] = (PersonaEntry(),)
    allowed_servers: frozenset[DiscordId] = frozenset()
    servers: dict[DiscordId, ServerSettings] = {}

    def all_rules(self) -> list[Rules]:
        """The top level, and each server's and channel's overrides."""
        return [self, *(rules for server in self.servers.values() for rules in (server, *server.channels.values()))]

    def all_feeds(self) -> list[str]:
        return list(dict.fromkeys(address for rules in self.all_rules() for address in rules.feeds))

    def all_docs(self) -> list[str]:
        return list(dict.fromkeys(source for rules in self.all_rules() for source in rules.docs))


SectionT = TypeVar("SectionT", bound=Section)


def overlay(base: SectionT, override: Section) -> SectionT:
    """Deep-merges the keys that were explicitly set in `override` onto `base`.

    Lists and sets are joined, not replaced, so that a channel's own blocklist cannot undo the server's.
    """
    changes: dict[str, Any] = {}
    for key in override.model_fields_set & type(base).model_fields.keys():
        value = getattr(override, key)
        inherited = getattr(base, key)
        if isinstance(value, Section):
            value = overlay(inherited, value)
        elif isinstance(value, frozenset):
            value = inherited | value
        elif isinstance(value, tuple):
            value = tuple(dict.fromkeys(inherited + value))
        changes[key] = value
    return base.model_copy(update=changes) if changes else base
