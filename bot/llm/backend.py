"""One configured model: its capabilities, its call queue, and whether it is down."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace

from bot.base.durations import MINUTE_S, format_duration
from bot.config.settings import ModelSettings
from bot.llm.builtin import serve_builtin
from bot.llm.call_queue import CallQueue
from bot.llm.client import Client, Endpoint, Reserve, completions_url, request_parameters
from bot.llm.completion import Completion, Priority, Prompt
from bot.llm.errors import AccountError, DownError, ModelError, PreemptedError
from bot.llm.request_body import NO_THINKING

log = logging.getLogger(__name__)

COLD_TIMEOUTS = 3  # for the built-in model's first answer, which has the whole fixed part of the prompt to read
PAUSE_S = 5 * MINUTE_S
SHORTEST_REST_S = 30
CAPABLE_PARAMETERS = 6.5e9  # a "7B" file has a few less or more than seven billion


class Backend:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self.settings = settings
        self.who = endpoint.who
        self.context_tokens = settings.context_tokens
        self.small = settings.is_small and (settings.size == "small" or endpoint.parameter_count < CAPABLE_PARAMETERS)
        self.vision = settings.vision and not endpoint.builtin  # a GGUF file alone has no eyes
        self.queue = CallQueue(1 if endpoint.builtin else settings.concurrency)
        self.client = Client(endpoint)
        self.is_down = False
        self._builtin = self._cold = endpoint.builtin
        self._preemptible: asyncio.Timeout | None = None
        self._down_since = self._tried_at = self._paused_until = self.answered_at = float("-inf")
        self._pause_reason = ""

    @property
    def timeout_s(self) -> float:
        return self.settings.timeout * (COLD_TIMEOUTS if self._cold else 1)

    @property
    def takes_tools(self) -> bool:
        return self.settings.uses_tools and self.client.takes_tools

    def claim_probe(self) -> bool:
        """Whether a health probe is due; if so, marks it as taken. Backs off, as probes count against the caps."""
        now = asyncio.get_running_loop().time()
        if now - self._tried_at < min(max(self._tried_at - self._down_since, SHORTEST_REST_S), PAUSE_S):
            return False
        self._tried_at = now
        return True

    async def complete(
        self, prompt: Prompt, priority: Priority, reserve: Reserve, deadline: float, retry_until: float
    ) -> Completion:
        """Calls the model and tracks whether it is down. `deadline` and `retry_until` are event loop times."""
        try:
            completion = await self._in_time(prompt, priority, reserve, deadline, min(deadline, retry_until))
        except DownError:
            self._tried_at = asyncio.get_running_loop().time()
            if not self.is_down:
                self.is_down, self._down_since = True, self._tried_at
            raise
        if self.is_down:
            log.info("%s answers again.", self.who)
        self.is_down = self._cold = False
        self.answered_at = asyncio.get_running_loop().time()
        return completion

    async def read_ahead(self, prompt: Prompt) -> None:
        """Warms the built-in model's prompt cache with a prompt's fixed part. The call is not metered."""
        if self._cold:
            until = asyncio.get_running_loop().time() + self.timeout_s
            with suppress(ModelError, TimeoutError):
                async with self.queue.hold(Priority.BACKGROUND, 0, 0), asyncio.timeout_at(until):
                    await self._until_preempted(replace(prompt, max_tokens=1), until, lambda _: lambda _: None)

    def preempt(self) -> None:
        """Cancels the built-in model's running background call. llama.cpp stops when the connection closes."""
        if self._preemptible:
            self._preemptible.reschedule(0)
            self._preemptible = None

    async def _in_time(
        self, prompt: Prompt, priority: Priority, reserve: Reserve, deadline: float, retry_until: float
    ) -> Completion:
        loop = asyncio.get_running_loop()
        if loop.time() < self._paused_until:
            raise AccountError(self._pause_reason)
        ask = self._until_preempted if self._builtin and priority is Priority.BACKGROUND else self.client.complete
        try:
            async with asyncio.timeout_at(deadline):
                return await ask(prompt, retry_until, reserve)
        except AccountError as error:
            self._paused_until = loop.time() + PAUSE_S
            self._pause_reason = f"{error} It is asked again at most every {format_duration(PAUSE_S)}."
            error.args = (self._pause_reason,)
            raise
        except TimeoutError:
            raise DownError(
                f"{self.who} did not answer within {self.timeout_s:g}s. "
                "Check that it is not overloaded, choose a faster model, or raise llm.timeout."
            ) from None

    async def _until_preempted(self, prompt: Prompt, deadline: float, reserve: Reserve) -> Completion:
        try:
            async with asyncio.timeout(None) as self._preemptible:
                return await self.client.complete(prompt, deadline, reserve)
        except TimeoutError:
            raise PreemptedError("Background work gave way to a reply. It can be tried again later.") from None
        finally:
            self._preemptible = None


@asynccontextmanager
async def open_backend(settings: ModelSettings, keys: Mapping[str, str], place: int) -> AsyncIterator[Backend]:
    """Opens a Backend for an endpoint, or starts the built-in model. `place` is its number in llm.fallback, or 0."""
    async with AsyncExitStack() as stack:
        if settings.base_url:
            endpoint = _remote(settings.base_url, settings, keys.get(settings.api_key_env or ""), place)
        else:
            endpoint = await stack.enter_async_context(serve_builtin(settings))
        backend = Backend(endpoint, settings)
        stack.push_async_callback(backend.client.close)
        yield backend


def _remote(base_url: str, settings: ModelSettings, api_key: str | None, place: int) -> Endpoint:
    if settings.gguf:
        raise ModelError("llm.base_url and llm.gguf each choose a model. Keep one of them.")
    url = completions_url(base_url)
    # Our switches would contradict an admin's own, whatever the endpoint calls those.
    chooses = any(
        re.search("think|reason", f"{name} {value}") for name, value in settings.parameters.items() if value is not None
    )
    parameters = request_parameters({"model": settings.model, **({} if chooses else NO_THINKING)}, settings)
    # Only host and port, as the rest of an address can hold a key.
    who = f"The model at {url.netloc.decode()}{f' (entry {place} of llm.fallback)' if place else ''}"
    return Endpoint(url, who, api_key, parameters, settings.context_tokens)
