"""Runs cue classification off the event loop, with a separate queue for urgent reads."""

import asyncio
import logging
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path

from bot.base.errors import HostError
from bot.config.bundle import CueFile
from bot.cues.model import CueModel, load_examples
from bot.domain.cues import Cue, Cues
from bot.llm.call_queue import CallQueue
from bot.llm.encoder import MODEL_ID, RETRY_S, WITHOUT_IT, Encoder, encode, in_daemon, model_path, open_model
from bot.llm.errors import OverloadError

PATIENCE_S = 10  # then an answer goes ahead without its cues
SURE = 0.55  # on the side of the examples for it, where the thresholds lean to yes
CRISIS = 0.7  # the set answer to it would be absurd after a joke
LEAVING = 0.48
HARMFUL = 0.65  # above harmless look-alikes, such as a recipe for bath bombs
LINES_AT_ONCE = 8  # so that a long backlog holds up neither other rooms nor stopping
SHORT_CHARACTERS = 300  # a longer text is read in many parts, so the shorter ones go before it

log = logging.getLogger(__name__)

Added = Mapping[str, CueFile]


def fit_cues(added: Added) -> CueModel:
    """Returns the fitted CueModel, cached. Blocks, for longest on a machine's first run. Raises HostError."""
    return _fitted(tuple(added.items()))


def examples_cache() -> Path:
    return model_path().with_name(f"{MODEL_ID}-examples.db")


@lru_cache(maxsize=2)
def _fitted(added: tuple[tuple[str, CueFile], ...]) -> CueModel:
    vectors = examples_cache()
    encoder = open_model()
    if not vectors.exists():
        print("Learning the cues. This takes about half a minute, and happens once.", file=sys.stderr)
    return CueModel(load_examples(dict(added)), partial(encode, encoder), vectors)


def read_cues(model: CueModel, texts: Sequence[str], names: Sequence[str] = ()) -> tuple[Cues, ...]:
    """Returns the cues in each text. Blocks. `names` are the bot's."""
    return tuple(_with_degrees(model.decide(scores), scores) for scores in model.score(texts, names))


def _with_degrees(found: frozenset[str], scores: Mapping[str, float]) -> Cues:
    degrees = {
        Cue.GRAVE: any(scores[cue] >= SURE for cue in found & {Cue.DISTRESS, Cue.SELF_HARM, Cue.HOSTILITY}),
        Cue.CRISIS: Cue.SELF_HARM in found and scores[Cue.SELF_HARM] >= CRISIS,
        Cue.HARMFUL: scores[Cue.RISKY] >= HARMFUL,
        Cue.LEAVING: scores[Cue.FAREWELL] >= LEAVING,
    }
    return frozenset([*map(Cue, found), *(cue for cue, holds in degrees.items() if holds)])


class Reader:
    def __init__(self, encoder: Encoder, added: Callable[[], Added]) -> None:
        self._encoder = encoder
        self._added = added
        self._model: CueModel | None = None
        self._fitted_to: Added | None = None
        self._fitting: asyncio.Task[None] | None = None
        self._urgent = CallQueue(1)
        self._background = asyncio.Lock()

    async def prepare(self) -> bool:
        """Fits the model if needed, and returns whether one is ready. The old model serves during a refit."""
        if not self._fitting and self._fitted_to != self._added():
            self._fitting = asyncio.create_task(self._fit(self._added()), name="fit cues")
        if self._fitting and not self._model:
            await asyncio.wait([self._fitting])  # a caller that is cancelled leaves the fitting to the others
        return self._model is not None

    async def read(
        self, texts: Sequence[str], names: Sequence[str] = (), *, urgent: bool = False, owner: int = 0
    ) -> tuple[Cues, ...] | None:
        """Classifies each text. Returns None without the encoder, or if an urgent call times out.

        Urgent calls are queued fairly by `owner`, which is a server's or a member's id.
        """
        found: list[Cues] = []
        try:
            async with asyncio.timeout(PATIENCE_S if urgent else None):
                for start in range(0, len(texts), LINES_AT_ONCE):
                    some = texts[start : start + LINES_AT_ONCE]
                    is_long = sum(map(len, some)) > SHORT_CHARACTERS
                    async with self._urgent.hold(is_long, owner, PATIENCE_S) if urgent else self._background:
                        if not (await self.prepare() and self._model):
                            return None
                        found += await asyncio.to_thread(read_cues, self._model, some, names)
        except (TimeoutError, OverloadError):
            return None
        return tuple(found)

    async def watch(self, report: Callable[[bool], None]) -> None:
        """Retries `prepare` periodically and reports each result, so that a bot which started offline recovers."""
        while True:
            report(await self.prepare())
            await asyncio.sleep(RETRY_S / 4)

    async def close(self) -> None:
        if fitting := self._fitting:
            fitting.cancel()
            await asyncio.wait([fitting])

    async def _fit(self, added: Added) -> None:
        try:
            if await self._encoder.embed([]) is not None:
                self._model, self._fitted_to = await in_daemon(partial(fit_cues, added)), added
        except HostError as error:
            self._fitted_to = added  # the remedy needs an admin, so only a changed file or a restart tries again
            log.warning("%s %s", error, WITHOUT_IT)
        finally:
            self._fitting = None
