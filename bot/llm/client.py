"""One client for every OpenAI-compatible endpoint, the built-in model's included."""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import httpx
import stamina

from bot.config.settings import ModelSettings
from bot.llm.completion import PICTURE_TOKENS, Completion, Prompt, Settle, most_tokens, prompt_tokens, tokens_used
from bot.llm.errors import (
    EFFORT,
    SYSTEM_TURN,
    TOKEN_LIMIT,
    TOOLS,
    AccountError,
    DownError,
    ModelError,
    RequestError,
    ToolCallError,
    TransientError,
)
from bot.llm.request_body import FULL_SCHEMA, TOOL, Diagnosis, Refused, efforts, named_effort, request_body
from bot.llm.responses import read_response
from bot.llm.spending import CapError
from bot.text.markup import ends_a_thought, without_reasoning
from bot.text.prompt_safe import TURN_TOKENS, estimate_tokens

log = logging.getLogger(__name__)

ATTEMPTS = 3
CONNECT_TIMEOUT_S = 10
# The queue bounds the connections. httpx's work for each request grows with the square of those that it keeps open.
POOL = httpx.Limits(max_connections=None, max_keepalive_connections=64)
THINKING_TOKENS = 2048
SHORTEST_THOUGHT = 400  # bytes; one that ran into a token limit is longer
_PATH = "/chat/completions"
_DELIBERATES = re.compile(
    r"\b(?:the user|let me think|thinking process|(?:need to|should|must) (?:respond|reply|answer))\b", re.IGNORECASE
)

Reserve = Callable[[int], Settle]  # called before each request, with the most tokens that it can cost


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: httpx.URL
    who: str  # how messages name it
    api_key: str | None = field(repr=False)
    parameters: Mapping[str, object]  # sent with every request
    context_tokens: int = ModelSettings().context_tokens
    builtin: bool = False
    parameter_count: int = 0  # the model's size, where it is known


def completions_url(base_url: str) -> httpx.URL:
    try:
        url = httpx.URL(base_url.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise ModelError("llm.base_url is not a web address. Write it in full, like http://localhost:11434/v1.")
    return url.copy_with(path=url.path.rstrip("/").removesuffix(_PATH) + _PATH)


def request_parameters(defaults: Mapping[str, object], settings: ModelSettings) -> dict[str, object]:
    """Merges the admin's request parameters over the defaults. A null leaves a parameter out."""
    chosen = {} if settings.temperature is None else {"temperature": settings.temperature}
    return {name: value for name, value in {**defaults, **chosen, **settings.parameters}.items() if value is not None}


async def list_models(base_url: str, key: str) -> list[str]:
    """Lists the endpoint's model ids, or returns an empty list if the request fails."""
    url = completions_url(base_url)
    url = url.copy_with(path=url.path.removesuffix(_PATH) + "/models")
    async with _http_client(url, key) as http:
        as_anthropic = {"x-api-key": key, "anthropic-version": "2023-06-01"}  # its list is not in the compatible API
        for address, headers in ((url, {}), (url.copy_set_param("limit", 1000), as_anthropic)):
            with suppress(httpx.HTTPError, ValueError, LookupError, TypeError):
                listing = await http.get(address, headers=headers, timeout=CONNECT_TIMEOUT_S)
                return sorted(filter(str.isprintable, (each["id"] for each in listing.json()["data"])))
    return []


def _http_client(url: httpx.URL, key: str) -> httpx.AsyncClient:
    if not (key.isascii() and key.isprintable()):
        raise ModelError("The model's API key holds a character that no key has. Copy it into .env again.")
    return httpx.AsyncClient(
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=httpx.Timeout(None, connect=CONNECT_TIMEOUT_S),  # the model keeps the deadline
        limits=POOL,
        trust_env=url.host not in ("127.0.0.1", "localhost", "::1"),  # a proxy cannot reach these
    )


class Client:
    """A chat completions client that learns which request features its endpoint refuses, and stops sending them."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._key = (endpoint.api_key or "").strip()
        self._refused: Refused = frozenset()
        self._thinks = False
        self._http = _http_client(endpoint.url, self._key)
        # Stamina would print a bare "retry_scheduled" at each retry; the error that ends them says more.
        stamina.instrumentation.set_on_retry_hooks(())

    @property
    def takes_tools(self) -> bool:
        return TOOLS not in self._refused

    @property
    def tool_warnings(self) -> list[str]:
        return [warning for name in sorted(self._refused) if (warning := self._tool_warning(name))]

    async def close(self) -> None:
        await self._http.aclose()

    async def complete(self, prompt: Prompt, deadline: float, reserve: Reserve) -> Completion:
        """Requests a completion, with retries until `deadline` (event loop time), dropping refused features."""
        while True:  # ends, as each pass leaves one more thing out
            known, prompt = self._refused, prompt if self.takes_tools else prompt.plain or prompt
            try:
                return await self._with_pictures(prompt, deadline, reserve)
            except (RequestError, ToolCallError) as error:
                if isinstance(error, RequestError):
                    await self._diagnose(prompt, error, deadline, reserve)
                if self._refused != known:
                    continue
                if not prompt.plain:
                    raise
                log.warning("%s failed at a request with tools, and is asked without.", self._endpoint.who)
                prompt = prompt.plain

    async def _diagnose(self, prompt: Prompt, error: RequestError, deadline: float, reserve: Reserve) -> None:
        """Probes for what the endpoint refused, and remembers it. Raises DownError if even a plain hello fails."""
        if prompt.tools and not self.takes_tools:
            return
        diagnosis = Diagnosis(partial(self._accepts, deadline, reserve), self._endpoint.parameters)
        if (refused := await diagnosis.run(prompt.tools, self._refused)) is None:
            down = DownError(
                f"{self._endpoint.who} refused the request, and even a plain hello. Check that it still serves "
                "llm.model, the account's limits and region, and any llm.parameters. `chimein doctor` shows its words."
            )
            down.endpoint_said = error.endpoint_said
            raise down
        self._remember(refused)

    async def _accepts(self, deadline: float, reserve: Reserve, hello: Prompt, refused: Refused) -> bool:
        try:
            await self._adapting(hello, refused, deadline, reserve)
        except RequestError as refusal:
            return refusal.blamed == TOKEN_LIMIT  # the model ran, and thought for too long
        except ToolCallError:
            pass
        return True

    async def _with_pictures(self, prompt: Prompt, deadline: float, reserve: Reserve) -> Completion:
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
        room = min(prompt.max_tokens + THINKING_TOKENS, self._endpoint.context_tokens - tokens_in(prompt))
        roomy = replace(prompt, max_tokens=max(room, prompt.max_tokens))
        asked = roomy if self._thinks else prompt
        try:
            completion = await self._learning(asked, deadline, reserve)
        except RequestError as refusal:
            if refusal.blamed != TOKEN_LIMIT or asked.max_tokens == roomy.max_tokens:
                raise
            completion = Completion("", cut_off=True)  # OpenAI reports a limit that was spent on thinking as a 400
        if self._endpoint.builtin:  # llama.cpp sets a thought apart, so what is left is an answer
            completion = replace(completion, reasoned_apart=True)
        if asked.max_tokens < roomy.max_tokens and _needs_room(completion, prompt):
            first, completion = completion, await self._learning(roomy, deadline, reserve)
            # A model that merely ran on is given no more room next time.
            self._thinks = not _may_be_a_thought(first, prompt) or ends_a_thought(completion.text)
            completion = replace(completion, usage=first.usage + completion.usage)
        return replace(completion, text="") if _may_be_a_thought(completion, prompt) else completion

    async def _learning(self, prompt: Prompt, deadline: float, reserve: Reserve) -> Completion:
        completion, refused = await self._adapting(prompt, self._refused, deadline, reserve)
        self._remember(refused)  # only an answer shows that the refusals were read rightly
        return completion

    async def _adapting(
        self, prompt: Prompt, refused: Refused, deadline: float, reserve: Reserve
    ) -> tuple[Completion, Refused]:
        """Retries without each feature that an error names. Returns the completion and all that was refused."""
        while True:
            try:
                return await self._retrying(prompt, refused, deadline, reserve), refused
            except RequestError as refusal:
                if refusal.blamed in (None, TOKEN_LIMIT, TOOLS):
                    raise  # never send no limit, nor a prompt that speaks of tools without them
                refused |= {self._efforts_left(refused)[0] if refusal.blamed == EFFORT else str(refusal.blamed)}

    async def _retrying(self, prompt: Prompt, refused: Refused, deadline: float, reserve: Reserve) -> Completion:
        left_s = max(deadline - asyncio.get_running_loop().time(), 0.001)
        retries = stamina.retry_context(_backoff, attempts=ATTEMPTS, timeout=left_s, wait_initial=0.3, wait_jitter=0.3)
        async for attempt in retries:
            with attempt:
                is_last = attempt.num == ATTEMPTS  # a chat template that breaks on tools gives a bare 500
                completion = await self._counted(prompt.plain if prompt.plain and is_last else prompt, refused, reserve)
        return completion

    def _efforts_left(self, refused: Refused) -> list[str]:
        return [name for name in map(named_effort, efforts(self._endpoint.parameters)) if name not in refused]

    def _remember(self, refused: Refused) -> None:
        for name in sorted(refused - self._refused):
            if warning := self._tool_warning(name):
                log.warning("%s", warning)
            else:
                log.info("%s answered only without %s, which is no longer sent.", self._endpoint.who, name)
        self._refused |= refused

    def _tool_warning(self, name: str) -> str | None:
        if name.startswith(FULL_SCHEMA):
            return f"{self._endpoint.who} refuses {name}, so it is sent a simpler one."
        if name == TOOLS or name.startswith(TOOL):
            return f"{self._endpoint.who} refuses {name}, which it is no longer offered."
        return None

    async def _counted(self, prompt: Prompt, refused: Refused, reserve: Reserve) -> Completion:
        settle = reserve(most_tokens(prompt))
        used = prompt_tokens(prompt) + prompt.max_tokens  # if it is cancelled, the endpoint may still write it all
        try:
            completion = await self._post(prompt, refused)
            used = tokens_used(prompt, completion)
            return completion
        except ModelError:
            used = prompt_tokens(prompt)
            raise
        finally:
            settle(used)

    async def _post(self, prompt: Prompt, refused: Refused) -> Completion:
        endpoint = self._endpoint
        body = request_body(prompt, endpoint.parameters, refused)
        optional = {*body, SYSTEM_TURN} - {"model", "messages", "max_completion_tokens", *refused}
        if self._efforts_left(refused):  # an endpoint can also object to its own default
            optional.add(EFFORT)
        try:
            async with self._http.stream("POST", endpoint.url, json=body) as response:
                return await read_response(response, endpoint.who, optional, self._key)
        except httpx.RequestError as error:
            remedy = "Restart the bot." if endpoint.builtin else "Check that it is running, and llm.base_url."
            raise TransientError(f"{endpoint.who} could not be reached ({type(error).__name__}). {remedy}") from None


def _backoff(error: BaseException) -> bool | float:
    return isinstance(error, TransientError) and (error.retry_after_s or True)


def tokens_in(prompt: Prompt) -> int:
    """Estimates a prompt's tokens on the high side, for fitting it to the context window."""
    texts = (prompt.system, *prompt.turns, *prompt.tool_texts)
    return sum(estimate_tokens(text) + TURN_TOKENS for text in texts) + PICTURE_TOKENS * len(prompt.pictures)


def _needs_room(completion: Completion, prompt: Prompt) -> bool:
    """Whether reasoning seems to have used up the token limit. A very short answer implies hidden reasoning."""
    if not completion.cut_off or completion.interrupted:
        return False
    return _answer_size(completion) < prompt.max_tokens or _may_be_a_thought(completion, prompt)


def _may_be_a_thought(completion: Completion, prompt: Prompt) -> bool:
    """Whether cut-off text may be reasoning, not an answer. It has no tag if the chat template opened it."""
    if not completion.cut_off or completion.reasoned_apart or ends_a_thought(completion.text):
        return False
    is_long = _answer_size(completion) >= min(SHORTEST_THOUGHT, prompt.max_tokens)
    return is_long or bool(_DELIBERATES.search(without_reasoning(completion.text)))


def _answer_size(completion: Completion) -> int:
    return len(without_reasoning(completion.text).encode(errors="replace"))
