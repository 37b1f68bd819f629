"""A replay's parameters (`Trial`) and its results (`Run`)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from bot.config.bundle import Config
from bot.cues.reader import fit_cues, read_cues
from bot.domain.cues import Cues
from bot.domain.decision import Outcome
from bot.engine.state.policy import Policy, resolve_policy
from bot.engine.state.server import Server
from bot.replay.logs import Origin
from bot.replay.player import Played, Player, ReadCues, Reception
from bot.replay.progress import track
from bot.replay.records import Entry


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
    reception: Reception = Reception.ANSWERED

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
