"""The language model, with its fallbacks. Every call is metered, queued and timed here."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from bot.base.tasks import Tasks
from bot.config.settings import LlmSettings
from bot.llm.backend import Backend, open_backend
from bot.llm.client import tokens_in
from bot.llm.completion import HELLO, Call, Completion, Meter, Priority, Prompt, Settle, most_tokens
from bot.llm.errors import DownError, ModelError, OverloadError
from bot.llm.spending import CapError, is_failure

log = logging.getLogger(__name__)

T = TypeVar("T")

RECENT_CALLS = 256
# The part of llm.timeout that a call may wait in the queue. Later, it would be paid for and then be of no use.
PATIENCE = {Priority.REPLY: 0.75, Priority.UNPROMPTED: 0.25, Priority.BACKGROUND: 0.5}
RETRY_S = 5  # for how long retries are worth it, when a fallback stands ready
PROBE_WAIT_S = 2  # for a model that was down to show that it is back, before the call goes to a fallback
RESUMING = -1  # the rank in the queue of work that is half done


class Counters:
    def __init__(self) -> None:
        self.calls = 0  # completions asked for, whatever came of them
        self.requests = 0  # HTTP attempts, which are what the caps count
        self.tokens = 0
        self.failures = 0
        self.capped = 0
        self.dropped = 0  # shed from a full queue, or stale
        self.failing = False  # the latest call that was put to the model failed
        self.durations_s: deque[float] = deque(maxlen=RECENT_CALLS)  # with retries, without the queue

    def _count(self, error: ModelError | None) -> None:
        self.capped += isinstance(error, CapError)
        self.dropped += isinstance(error, OverloadError)
        if error is None or is_failure(error):
            self.failing = error is not None
            self.failures += self.failing

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self.durations_s.append(time.monotonic() - began)


class Model(Counters):
    """The main model and its fallbacks. `small`, `vision` and `context_tokens` describe the main one only."""

    def __init__(self, backends: Sequence[Backend], meter: Meter | None = None) -> None:
        super().__init__()
        self.context_tokens, self.small = backends[0].context_tokens, backends[0].small
        self.vision = backends[0].vision
        self.observers: list[Callable[[Call, ModelError | None], None]] = []  # told how each call ended
        self.probes = Tasks()
        self._backends = backends
        self._meter = meter

    @property
    def takes_tools(self) -> bool:
        return any(backend.takes_tools for backend in self._backends)

    @property
    def tool_warnings(self) -> list[str]:
        """Warnings about the tools and tool schemas that the endpoints have refused so far."""
        return [warning for backend in self._backends for warning in backend.client.tool_warnings]

    @property
    def queue_depth(self) -> int:
        return sum(backend.queue.waiting for backend in self._backends)

    @property
    def fallback_in_use(self) -> int:
        """The number in llm.fallback, from 1, of the model in use; 0 for the main model."""
        return self._backends.index(_first_up(self._backends))

    async def complete(self, prompt: Prompt, priority: Priority, server: int, member: int = 0) -> Completion:
        """Queues and makes one model call, with a timeout that includes the queue. Raises ModelError.

        `server` is 0 in a DM. The prompt suits the main model, so a fallback must be as capable and have room for it.
        """
        first, *others = self._backends
        needed = min(tokens_in(prompt) + prompt.max_tokens, first.context_tokens)
        able = [first, *(each for each in others if each.small <= first.small and each.context_tokens >= needed)]
        call = Call(priority, server, member)
        return await self.with_turn(
            call, lambda turn: self._complete(prompt, turn, turn.queued_at), tokens=most_tokens(prompt), among=able
        )

    async def read_ahead(self, prompt: Prompt) -> None:
        await self._backends[0].read_ahead(prompt)

    async def with_turn(
        self,
        call: Call,
        work: Callable[["Turn"], Awaitable[T]],
        *,
        tokens: int = 0,
        admitted: asyncio.Event | None = None,
        among: Sequence[Backend] = (),
    ) -> T:
        """Waits for a slot in a model's queue, and runs `work` while holding it. Raises ModelError.

        `work` should build its prompt itself, so that it omits text withdrawn during the wait. If the model is down,
        `work` is run again on the next fallback. `admitted` is set once the caps have let the call through.
        """
        untried, admitted = [*(among or self._backends)], admitted or asyncio.Event()
        waited = await self._probe(untried, call)
        while True:
            untried.remove(backend := _first_up(untried))
            waited |= not backend.queue.free
            turn = Turn(self, backend, tuple(untried), call, waited, admitted, asyncio.get_running_loop().time())
            try:
                async with turn.slot:
                    await self._take_slot(turn, call.priority, tokens)
                    return await work(turn)
            except DownError as error:
                if not untried:
                    raise
                log.warning("%s Turning to %s.", error, _first_up(untried).who.replace("The", "the", 1))
                waited = True

    async def _probe(self, backends: Sequence[Backend], call: Call) -> bool:
        """Sends a health probe, if due, to down models ahead of the first that is up. Returns whether it waited."""

        async def greet(backend: Backend) -> None:
            reserve, now = partial(self._reserve, replace(call, member=0)), asyncio.get_running_loop().time()
            with suppress(ModelError):
                await backend.complete(HELLO, call.priority, reserve, now + backend.timeout_s, retry_until=now)

        passed_over = backends[: backends.index(_first_up(backends))]
        if probes := [self.probes.start("probing a model", greet(each)) for each in passed_over if each.claim_probe()]:
            await asyncio.wait(probes, timeout=PROBE_WAIT_S)
        return bool(probes)

    async def _take_slot(self, turn: "Turn", rank: int, tokens: int = 0) -> None:
        call, backend = turn.call, turn.model
        patience_s = backend.timeout_s * PATIENCE[call.priority]
        try:
            if self._meter:
                self._meter.check(call, tokens)
            if turn.waited:
                turn.admitted.set()
            if call.priority is Priority.REPLY:
                backend.preempt()
            await turn.slot.enter_async_context(backend.queue.hold(rank, call.server, patience_s))
        except ModelError as error:
            # A model that is only busy goes on answering others, and keeps its work.
            is_stuck = asyncio.get_running_loop().time() - backend.answered_at >= patience_s
            if isinstance(error, OverloadError) and is_stuck and turn.spares and call.priority is Priority.REPLY:
                raise DownError(f"{backend.who} answered nothing while this call waited.") from None
            self.calls += 1
            self._ended(call, error)
            raise

    async def _complete(self, prompt: Prompt, turn: "Turn", since: float | None = None) -> Completion:
        call, backend, now = turn.call, turn.model, asyncio.get_running_loop().time()
        has_spare = any(not spare.is_down for spare in turn.spares)
        if has_spare and backend.is_down:
            raise DownError(f"{backend.who} went down while this call waited.")
        self.calls += 1
        try:
            if self._meter:
                self._meter.check(call, most_tokens(prompt))
            turn.admitted.set()
            deadline, retry_until = (since or now) + backend.timeout_s, now + RETRY_S if has_spare else math.inf
            reserve = partial(self._reserve, call)
            with self._timed():
                completion = await backend.complete(prompt, call.priority, reserve, deadline, retry_until)
        except ModelError as error:
            self._ended(call, error)
            raise
        self._ended(call, None)
        return completion

    def _reserve(self, call: Call, tokens: int) -> Settle:
        settle_meter = self._meter.reserve(call, tokens) if self._meter else None
        self.requests += 1

        def settle(used: int) -> None:
            self.tokens += used
            if settle_meter:
                settle_meter(used)

        return settle

    def _ended(self, call: Call, error: ModelError | None) -> None:
        self._count(error)
        for observer in self.observers:
            observer(call, error)


@dataclass(frozen=True, slots=True)
class Turn:
    """One caller's slot in one model's queue, through which it makes its calls."""

    _all: Model
    model: Backend
    spares: tuple[Backend, ...]  # where the work goes if that one is down
    call: Call
    waited: bool
    admitted: asyncio.Event
    queued_at: float
    slot: AsyncExitStack = field(default_factory=AsyncExitStack)

    async def complete(self, prompt: Prompt) -> Completion:
        return await self._all._complete(prompt, self)

    @asynccontextmanager
    async def released(self) -> AsyncIterator[None]:
        """Gives up the slot during the block, and then rejoins the queue at the front."""
        await self.slot.aclose()
        yield
        await self._all._take_slot(self, RESUMING)


def _first_up(backends: Sequence[Backend]) -> Backend:
    """The first backend that is not down, or the first of all if every one is."""
    return min(backends, key=lambda backend: backend.is_down)


@asynccontextmanager
async def open_model(
    settings: LlmSettings, keys: Mapping[str, str] | None, meter: Meter | None = None
) -> AsyncIterator[Model]:
    """Opens the main model and its fallbacks. `keys` maps environment variable names to API keys."""
    async with AsyncExitStack() as stack:
        opening = (open_backend(each, keys or {}, place) for place, each in enumerate(settings.models))
        model = Model([await stack.enter_async_context(each) for each in opening], meter)
        stack.push_async_callback(model.probes.cancel)
        yield model
