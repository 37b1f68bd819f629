"""One client for every OpenAI-compatible endpoint, the built-in model's included."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import httpx
import stamina

from bot.llm.caps import CapError
from bot.llm.completion import Completion, Prompt
from bot.llm.errors import AccountError, ModelError, ParameterError, TransientError
from bot.llm.markup import without_reasoning
from bot.llm.meter import Settle, most_tokens, prompt_tokens, tokens_used
from bot.llm.responses import read_response

log = logging.getLogger(__name__)

ATTEMPTS = 3
CONNECT_TIMEOUT_S = 10
THINKING_TOKENS = 2048
_PATH = "/chat/completions"

Reserve = Callable[[int], Settle]  # called before each request, with the most tokens that it can cost


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: httpx.URL
    who: str  # how messages name it
    api_key: str | None = field(repr=False)
    parameters: Mapping[str, object]  # sent with every request
    builtin: bool = False
    starter: bool = False  # a model too small to follow long instructions


def completions_url(base_url: str) -> httpx.URL:
    try:
        url = httpx.URL(base_url.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise ModelError("llm.base_url is not a web address. Write it in full, like http://localhost:11434/v1.")
    return url.copy_with(path=url.path.rstrip("/").removesuffix(_PATH) + _PATH)


class Client:
    """Sends little, and learns from refusals what this endpoint wants instead."""

    def __init__(self, endpoint: Endpoint) -> None:
        key = (endpoint.api_key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ModelError("The model's API key holds a character that no key has. Copy it into .env again.")
        self._endpoint = endpoint
        self._refused: set[str] = set()
        self._thinks = False
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(None, connect=CONNECT_TIMEOUT_S),  # the door keeps the deadline
            trust_env=endpoint.url.host not in ("127.0.0.1", "localhost", "::1"),  # a proxy cannot reach these
        )
        # Stamina would print a bare "retry_scheduled" at each retry; the error that ends them says more.
        stamina.instrumentation.set_on_retry_hooks(())

    async def close(self) -> None:
        await self._http.aclose()

    async def complete(self, prompt: Prompt, deadline: float, reserve: Reserve) -> Completion:
        """`deadline` is on the event loop's clock; no retry is waited for that would start after it."""
        try:
            return await self._with_room_to_think(prompt, deadline, reserve)
        except ModelError as error:
            # Endpoints agree on no status or wording for a refused picture.
            if not prompt.pictures or isinstance(error, AccountError | CapError):
                raise
        completion = await self._with_room_to_think(replace(prompt, pictures=()), deadline, reserve)
        log.warning("%s answered only without the picture. If it cannot see, turn llm.vision off.", self._endpoint.who)
        return completion

    async def _with_room_to_think(self, prompt: Prompt, deadline: float, reserve: Reserve) -> Completion:
        roomy = replace(prompt, max_tokens=prompt.max_tokens + THINKING_TOKENS)
        if self._thinks:
            return await self._retrying(roomy, deadline, reserve)
        first = await self._retrying(prompt, deadline, reserve)
        if not _spent_on_thinking(first, prompt):
            return first
        second = await self._retrying(roomy, deadline, reserve)
        self._thinks = True
        return replace(second, usage=first.usage + second.usage)

    async def _retrying(self, prompt: Prompt, deadline: float, reserve: Reserve) -> Completion:
        left_s = max(deadline - asyncio.get_running_loop().time(), 0.001)
        retries = stamina.retry_context(_backoff, attempts=ATTEMPTS, timeout=left_s, wait_initial=0.3, wait_jitter=0.3)
        async for attempt in retries:
            with attempt:
                completion = await self._adapting(prompt, reserve)
        return completion

    async def _adapting(self, prompt: Prompt, reserve: Reserve) -> Completion:
        while True:  # ends, as each refusal takes one of a few parameters out of the request
            try:
                return await self._counted(prompt, reserve)
            except ParameterError as refusal:
                if refusal.parameter == "max_completion_tokens":
                    self._refused.discard("max_tokens")  # so the name was not the trouble; never send no limit
                    raise
                self._refused.add(refusal.parameter)

    async def _counted(self, prompt: Prompt, reserve: Reserve) -> Completion:
        settle = reserve(most_tokens(prompt))
        used = prompt_tokens(prompt) + prompt.max_tokens  # if it is cancelled, the endpoint may still write it all
        try:
            completion = await self._post(prompt)
            used = tokens_used(prompt, completion)
            return completion
        except ModelError:
            used = prompt_tokens(prompt)
            raise
        finally:
            settle(used)

    async def _post(self, prompt: Prompt) -> Completion:
        endpoint = self._endpoint
        body = {name: value for name, value in endpoint.parameters.items() if name not in self._refused}
        body["max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"] = prompt.max_tokens
        optional = body.keys() - {"model"}
        body["messages"] = prompt.messages()
        if endpoint.builtin and prompt.grammar:
            body["grammar"] = prompt.grammar
        try:
            response = await self._http.post(endpoint.url, json=body)
        except httpx.RequestError as error:
            remedy = "Restart the bot." if endpoint.builtin else "Check that it is running, and llm.base_url."
            raise TransientError(f"{endpoint.who} could not be reached ({type(error).__name__}). {remedy}") from None
        return read_response(response, endpoint.who, optional)


def _backoff(error: BaseException) -> bool | float:
    return isinstance(error, TransientError) and (error.retry_after_s or True)


def _spent_on_thinking(completion: Completion, prompt: Prompt) -> bool:
    """Some endpoints hide reasoning, so judge by what is left: under a character a token went somewhere else."""
    shown = without_reasoning(completion.text).strip()
    return completion.cut_off and not prompt.grammar and len(shown.encode(errors="replace")) < prompt.max_tokens
