"""Plays a log to the engine, standing in for the clock, the writer and Discord."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache, cached_property
from itertools import count
from random import Random

from bot.base.durations import HOUR_S
from bot.config.bundle import Config
from bot.config.settings import ChannelSettings, Mode, ServerSettings
from bot.cues.reader import fit_cues, read_cues
from bot.delivery import SHORTEST_TYPING_S, typing_time_s
from bot.domain import events, requests
from bot.domain.cues import Cues, Read
from bot.domain.decision import Decision, Outcome
from bot.domain.place import Place
from bot.engine.engine import Engine
from bot.engine.state.policy import Policy, resolve_policy
from bot.engine.state.server import Server
from bot.replay.formats import Entry
from bot.replay.logs import Origin, track

RUN_ON_S = 3 * HOUR_S
MODEL_TIME_S = 3
USUAL_LENGTH = 45  # characters
ID_STEP = 1000  # an entry's id is its number times this, which leaves room for the bot's own messages between

ReadCues = Callable[[str], Cues]


class AssumedReception(StrEnum):
    ANSWERED = "answered"
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True)
class Played:
    """One decision made in a replay. For a sent message, `decision.at` is when its first bubble lands."""

    decision: Decision
    position: int  # how many of the log's entries came before it
    write: requests.Write | None = None  # for a message in words
    text: str | None = None  # the emoji of a reaction, or what a model has since written

    @property
    def about(self) -> int:
        """The position in the log of the message that the bot responds to, from 1; or 0 for none."""
        return self.decision.about // ID_STEP


class Player:
    """Drives an engine through a log. `origin` holds the log's own ids, so that their config overrides apply."""

    def __init__(
        self, config: Config, read: ReadCues, origin: Origin, mood: str | None, seed: int, reception: AssumedReception
    ) -> None:
        self.model_calls = 0
        self.place = origin.place(frozenset(config.personas))
        self.engine = Engine(_with_channel_active(config, self.place))
        self._handles = {f"@{persona.name}".lower(): preset for preset, persona in config.personas.items()}
        self._read = read
        self._mood = mood
        self._rng = Random(seed)
        self._reception = reception
        self._members: dict[str, int] = {}
        self._message_ids = count(1)
        self._now = -math.inf
        self._position = 0
        self._writing: requests.Write | None = None
        self._written_at = math.inf
        self._played: list[Played] = []

    def play(self, entries: Iterable[Entry]) -> Iterator[Played]:
        """Feeds entries (oldest first) to the engine, and yields its decisions. Reads the entries lazily."""
        for entry in entries:
            if not self._position:
                self._begin(entry.at)
            self._run_until(entry.at)
            self._position += 1
            self._message_ids = count(self._position * ID_STEP)
            self._tell(self.message(entry, next(self._message_ids)))
            yield from self._take_played()
        if self._position:
            self._run_until(self._now + RUN_ON_S)
        yield from self._take_played()

    def _begin(self, at: float) -> None:
        self._now = at
        if self._mood:
            for persona in sorted(self.place.personas):
                self._tell(events.SetMood(self.place.server, persona, self._mood))

    def message(self, entry: Entry, id_: int) -> events.Message:
        text = entry.text.lower() if "@" in entry.text else ""
        author = self._member(entry.author)
        return events.Message(
            id_,
            self.place,
            entry.at,
            author,
            entry.name,
            entry.text,
            bot=entry.bot,
            mentions=frozenset(preset for handle, preset in self._handles.items() if _has_handle(text, handle)),
            addressees=frozenset(map(self._member, sorted(entry.addressees))),
            reply_to=entry.reply_to * ID_STEP,
        )

    def _member(self, author: str) -> int:
        """Maps an author to a member id. A real Discord id is kept, so that the config's ignore list applies."""
        if author not in self._members:
            is_id = author.isascii() and author.isdigit() and 17 <= len(author) <= 19
            self._members[author] = int(author) if is_id else len(self._members) + 1
        return self._members[author]

    def _run_until(self, end: float) -> None:
        while (due := min(self.engine.next_due(), self._written_at)) < end:
            self._now = max(self._now, due)
            if self._writing and due == self._written_at:
                self._written_at = math.inf
                # The log's people never saw an unprompted message, so it has no words for them to follow up on.
                text = "…" if not self._writing.brief.unprompted else ""
                self._tell(events.Drafted(self._writing.pending, text))
            else:
                self._carry_out(self.engine.sweep(self._now, self._rng))
        self._now = max(self._now, end)

    def _tell(self, event: events.Event) -> None:
        self._carry_out(self.engine.handle(event, self._now, self._rng))

    def _carry_out(self, wanted: list[requests.Request]) -> None:
        readings = []
        for request in wanted:
            match request:
                case requests.Report(_, decision):
                    in_words = decision.outcome is Outcome.SPOKE and not decision.reaction
                    self._played.append(Played(decision, self._position, self._writing if in_words else None))
                case requests.React(emoji=emoji):
                    self._played[-1] = replace(self._played[-1], text=emoji)
                case Read(lines=lines):
                    readings.append(events.CuesRead(request, tuple(self._read(text) for _, text in lines)))
                case requests.Write(_, _, brief):
                    self.model_calls += 1
                    typing_s = typing_time_s(USUAL_LENGTH, brief.mood.delivery)
                    self._writing = request
                    self._written_at = self._now + max(typing_s, MODEL_TIME_S + SHORTEST_TYPING_S)
                case requests.Abandon():
                    self._writing, self._written_at = None, math.inf
                case requests.Send(pending):
                    self._deliver(pending)
                case requests.Refill(place):
                    self._tell(events.HistoryLoaded(place, ()))
        for reading in readings:
            self._tell(reading)

    def _deliver(self, pending: int) -> None:
        prompted = self._writing is not None and not self._writing.brief.unprompted
        message = next(self._message_ids)
        self._tell(events.Sent(pending, ((message, "…" if prompted else ""),)))
        if not prompted and self._reception is AssumedReception.ANSWERED:
            self._tell(events.Reaction(self.place, message, 0, "👍"))

    def _take_played(self) -> list[Played]:
        played, self._played = self._played, []
        return played


def _has_handle(text: str, handle: str) -> bool:
    return handle in text and any(not rest[:1].isalnum() for rest in text.split(handle)[1:])


def _with_channel_active(config: Config, place: Place) -> Config:
    server = config.settings.servers.get(place.server, ServerSettings())
    channel = server.channels.get(place.channel, ChannelSettings())
    actions = channel.actions.model_copy(update={"share": False})  # today's feeds say nothing about the log's days
    channel = channel.model_copy(update={"mode": Mode.ACTIVE, "actions": actions})
    server = server.model_copy(update={"channels": server.channels | {place.channel: channel}})
    changes = {"servers": {place.server: server}, "allowed_servers": frozenset()}
    return replace(config, settings=config.settings.model_copy(update=changes))


@dataclass(frozen=True, slots=True)
class Run:
    sent: list[Played]
    refused: list[Played]
    model_calls: int

    @property
    def unprompted(self) -> list[Played]:
        return [played for played in self.sent if played.decision.unprompted]


def cue_reader(config: Config) -> ReadCues:
    """Returns a cached function that reads a text's cues. It loads the encoder on first use."""

    @cache
    def read(text: str) -> Cues:
        return read_cues(fit_cues(config.cues), [text], config.persona_names)[0]

    return read


@dataclass(frozen=True)
class Trial:
    config: Config
    read: ReadCues
    origin: Origin = field(default_factory=Origin)
    mood: str | None = None
    seed: int = 0
    reception: AssumedReception = AssumedReception.ANSWERED

    @cached_property
    def policy(self) -> Policy:
        """The settings that hold in the log's channel."""
        return resolve_policy(self.config, Server(self.origin.server), self.origin.place())

    @property
    def cast(self) -> str:
        """The personas and their moods as text, like `Juno (neutral)`."""
        return ", ".join(
            f"{self.config.personas[entry.preset].name} ({self.mood or entry.mood})"
            for entry in self.config.settings.personas
        )

    def with_model(self, *, is_small: bool) -> "Trial":
        """A copy with the model's size set to small or capable. With a capable one, the rules alone decide."""
        llm = self.config.settings.llm.model_copy(update={"size": "small" if is_small else "capable"})
        settings = self.config.settings.model_copy(update={"llm": llm})
        return replace(self, config=replace(self.config, settings=settings))

    def player(self) -> Player:
        return Player(self.config, self.read, self.origin, self.mood, self.seed, self.reception)

    def run(self, entries: Sequence[Entry], label: str = "Replaying") -> Run:
        player = self.player()
        sent: list[Played] = []
        refused: list[Played] = []
        for played in player.play(track(entries, label)):
            (refused if played.decision.outcome is Outcome.QUIET else sent).append(played)
        return Run(sent, refused, player.model_calls)
