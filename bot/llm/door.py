"""The one way to the model. It orders calls by priority, keeps their deadline, and pauses on a refused account."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from enum import IntEnum

from bot.config.settings import LlmSettings
from bot.config.values import MINUTE_S, format_duration
from bot.llm.builtin import serve_builtin
from bot.llm.client import Client, Endpoint, completions_url
from bot.llm.completion import Completion, Prompt
from bot.llm.errors import AccountError, ModelError, PreemptedError
from bot.llm.slots import Slots

ENDPOINT_SLOTS = 4
PAUSE_S = 5 * MINUTE_S


class Priority(IntEnum):
    REPLY = 0
    UNPROMPTED = 1
    BACKGROUND = 2


class Door:
    def __init__(self, client: Client, endpoint: Endpoint, settings: LlmSettings) -> None:
        self.calls = 0  # completions asked for, whatever came of them
        self.context_tokens = settings.context_tokens
        self.starter = endpoint.starter
        self.vision = settings.vision and not endpoint.builtin  # a GGUF file alone has no eyes
        self._client = client
        self._endpoint = endpoint
        self._timeout_s = settings.timeout
        self._slots = Slots(1 if endpoint.builtin else ENDPOINT_SLOTS)
        self._preemptible: asyncio.Timeout | None = None
        self._paused_until = float("-inf")
        self._pause_reason = ""

    async def complete(self, prompt: Prompt, priority: Priority, server: int) -> Completion:
        """Raises ModelError. The deadline covers the queue too. `server` is whom the call is for, 0 in a DM."""
        self.calls += 1
        if priority is Priority.REPLY:
            self._preempt()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self._timeout_s
        try:
            async with asyncio.timeout_at(deadline), self._slots.hold(priority):
                if loop.time() < self._paused_until:
                    raise ModelError(self._pause_reason)
                if priority is Priority.BACKGROUND and self._endpoint.builtin:
                    return await self._until_preempted(prompt, deadline)
                return await self._client.complete(prompt, deadline)
        except AccountError as error:
            self._paused_until = loop.time() + PAUSE_S
            self._pause_reason = f"{error} It is asked again at most every {format_duration(PAUSE_S)}."
            raise ModelError(self._pause_reason) from None
        except TimeoutError:
            raise ModelError(
                f"{self._endpoint.who} did not answer within {self._timeout_s:g}s. "
                "Check that it is not overloaded, choose a faster model, or raise llm.timeout."
            ) from None

    async def _until_preempted(self, prompt: Prompt, deadline: float) -> Completion:
        try:
            async with asyncio.timeout(None) as self._preemptible:
                return await self._client.complete(prompt, deadline)
        except TimeoutError:
            raise PreemptedError("Background work gave way to a reply. It can be tried again later.") from None
        finally:
            self._preemptible = None

    def _preempt(self) -> None:
        """Ends the background call in flight. Its connection closes, and on that llama.cpp drops the work."""
        if self._preemptible:
            self._preemptible.reschedule(0)
            self._preemptible = None


@asynccontextmanager
async def open_door(settings: LlmSettings, api_key: str | None) -> AsyncIterator[Door]:
    """Loads the built-in model, fetching it if need be, or else only notes where the endpoint is."""
    async with AsyncExitStack() as stack:
        if settings.base_url:
            endpoint = _remote(settings.base_url, settings, api_key)
        else:
            endpoint = await stack.enter_async_context(serve_builtin(settings))
        client = Client(endpoint)
        stack.push_async_callback(client.close)
        yield Door(client, endpoint, settings)


def _remote(base_url: str, settings: LlmSettings, api_key: str | None) -> Endpoint:
    if settings.gguf:
        raise ModelError("llm.base_url and llm.gguf each choose a model. Keep one of them.")
    url = completions_url(base_url)
    chosen = {"model": settings.model, "temperature": settings.temperature}
    parameters = {name: value for name, value in chosen.items() if value is not None}
    # Only host and port, as the rest of an address can hold a key.
    return Endpoint(url, f"The model at {url.netloc.decode()}", api_key, parameters)
