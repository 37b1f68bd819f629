"""Reads an endpoint's response as a completion, or as an error that names the cause and the remedy."""

import json
import re
from collections.abc import Collection
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from bot.base.waits import retry_after_s
from bot.llm import errors
from bot.llm.completion import Completion, Usage
from bot.llm.tool_calls import read_calls

LONGEST_BODY = 2_000_000  # bytes
LONGEST_TEXT = 50_000  # characters; past any token limit that is sent, so only an endpoint that ignores it gets here
LONGEST_ERROR = 4000  # characters that are read
LONGEST_QUOTE = 400  # characters that are shown
_MOST_TOKENS = 10_000_000
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance")
_BAD_KEY = re.compile(r"api_key_invalid|invalid_api_key|api key not valid|valid api key")  # Gemini sends a 400
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|prompt is too long")
_NO_PATH = re.compile(r"(?:unexpected|unknown|invalid) (?:endpoint|path|route|url)")  # LM Studio sends a 200
_DATA_POLICY = re.compile(r"data (?:policy|retention)|settings/privacy")  # OpenRouter sends a 404
_MODERATED = re.compile(r"moderat|flagged|guardrail|content.(?:policy|filter)")
# A chat template raises these, so some servers send a 500.
_NO_SYSTEM_TURN = re.compile(
    r"(?:system|developer)\W{1,3}(?:role|message|prompt|instruction|turn)|(?:role|support)\W{1,5}system"
    r"|roles must alternate|only user and assistant"
)
_BAD_CALL = re.compile(r"tool_use_failed|failed to parse|error parsing|malformed_function")
_NO_TOOLS = re.compile(r"\btool|\bfunction[ _]?(?:call|decl)")  # with a 400, a 404 or a 500, by the server
_AT_LIMIT = re.compile(r"length|max_|limit|exceeded")
_INTERRUPTED = re.compile(r"filter|safety|sensitive|recitation|refusal|block|prohibit|guardrail|abort|cancel|resource")


class _Part(BaseModel, extra="allow"):
    type: str = "text"
    text: str = ""


class _Message(BaseModel, extra="allow"):
    content: str | list[_Part] | None = None
    reasoning: Any = None
    reasoning_content: Any = None


class _Token(BaseModel):
    logprob: float | None = None


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Choice(BaseModel):
    logprobs: _Logprobs | None = None
    message: _Message | None = None
    finish_reason: str | None = None
    error: Any = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None


class _Body(BaseModel):
    choices: list[_Choice]
    usage: _Usage | None = None


async def read_response(response: httpx.Response, who: str, optional: Collection[str], key: str) -> Completion:
    """Parses a completion or raises ModelError. `who` names the model; `optional` lists droppable parameters."""
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > LONGEST_BODY:
            raise errors.ModelError(f"{who} sent far more than was asked for. Check llm.base_url and llm.model.")
    text = data.decode("utf-8-sig", errors="replace")
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        body = None
    if isinstance(body, list) and body:  # Gemini wraps its errors in an array
        body = body[0]
    error = _error_in(body)
    if error or not response.is_success:
        said = json.dumps(error, ensure_ascii=False) if error else text
        failure = _explain(response, _status(response, error), said[:LONGEST_ERROR].lower(), who, optional)
    else:
        try:
            return _completion(_Body.model_validate(body))
        except (ValidationError, IndexError):
            said = text
            failure = errors.DownError(
                f"{who} did not answer with a chat completion. Check llm.base_url; it usually ends in /v1."
            )
    failure.endpoint_said = _masked(said, key)
    raise failure


def _completion(body: _Body) -> Completion:
    choice = body.choices[0]
    message, reason = choice.message or _Message(), (choice.finish_reason or "").lower()
    text, thought = message.content or "", message.reasoning or message.reasoning_content
    if isinstance(text, list):
        thought = thought or any(part.type == "thinking" for part in text)
        text = "".join(part.text for part in text if part.type == "text")
    interrupted = bool(_INTERRUPTED.search(reason)) or len(text) > LONGEST_TEXT
    logprobs = [each.logprob or 0 for each in (choice.logprobs and choice.logprobs.content) or ()]
    return Completion(
        "" if text == thought else text[:LONGEST_TEXT],  # a server can copy an unfinished thought into both
        cut_off=interrupted or bool(_AT_LIMIT.search(reason)),
        usage=_usage(body.usage or _Usage()),
        interrupted=interrupted,
        reasoned_apart=bool(thought),
        calls=read_calls(message.model_dump(exclude_unset=True)),
        confidence=sum(logprobs) / len(logprobs) if logprobs else None,
    )


def _masked(said: str, key: str) -> str:
    """Hides the key, and any word that holds a piece of it, as some endpoints quote its start or end."""
    pieces = {key[at : at + 6] for at in range(max(len(key) - 5, 1))} if key else set()

    def mask(word: re.Match[str]) -> str:
        return "[key]" if any(piece in word[0] for piece in pieces) else word[0]

    said = said.replace(key, "[key]") if key else said
    return " ".join(re.sub(r"[\w*.+/=-]+", mask, said[:LONGEST_ERROR]).split())[:LONGEST_QUOTE]


def _usage(told: _Usage) -> Usage:
    """Converts reported token usage, treating implausible figures as 0. Gemini counts reasoning only in the total."""
    read, written, total = (
        tokens if tokens and 0 < tokens <= _MOST_TOKENS else 0
        for tokens in (told.prompt_tokens, told.completion_tokens, told.total_tokens)
    )
    return Usage(read, max(written, total - read) if read else written)


def _error_in(body: object) -> object:
    if not isinstance(body, dict):
        return None
    if body.get("object") == "error":  # older vLLM
        return body
    match body.get("choices"):
        case [dict() as choice, *_] if choice.get("error") or choice.get("finish_reason") == "error":
            return choice.get("error") or "finish_reason: error"
    return body.get("error") or body.get("detail")


def _status(response: httpx.Response, error: object) -> int:
    """The effective HTTP status. For an error inside a 200, that is its `code`, or else 502."""
    if not response.is_success:
        return response.status_code
    code = str(error.get("code")) if isinstance(error, dict) else ""
    return int(code) if code in map(str, range(400, 600)) else 502


def _explain(
    response: httpx.Response, status: int, said: str, who: str, optional: Collection[str]
) -> errors.ModelError:
    wait_s = retry_after_s(response.headers.get("retry-after", ""))
    if status == 402 or _NO_CREDIT.search(said):
        return errors.AccountError(
            f"{who} says that the account is out of credit. Add credit, or choose another model."
        )
    if status == 401 or _BAD_KEY.search(said):
        return errors.AccountError(
            f"{who} refused the API key, or needs one. Put a valid key in .env, under the name in llm.api_key_env."
        )
    if status == 429:
        return errors.TransientError(
            f"{who} is limiting requests (HTTP 429). Wait, or raise the account's rate limit.", wait_s
        )
    if _DATA_POLICY.search(said):
        return errors.DownError(
            f"{who} has no provider of this model that meets your account's data policy. Choose another llm.model; "
            "do not allow training on prompts, which Discord forbids."
        )
    if status == 413 or _TOO_LONG.search(said):
        return errors.ModelError(
            f"{who} found the prompt too long. Set llm.context_tokens below the model's context size."
        )
    if errors.TOOLS in optional and _BAD_CALL.search(said):
        return errors.ToolCallError(f"{who} could not read its own tool call.")
    blamed = _blamed(said, optional)
    if errors.TOOLS in optional and not blamed and _NO_TOOLS.search(said):
        return errors.RequestError(f"{who} refused tools. Set llm.tools to false.", errors.TOOLS)
    if _NO_PATH.search(said):
        return errors.DownError(f"{who} has no such path. Check llm.base_url, which usually ends in /v1.")
    if errors.SYSTEM_TURN in optional and status != 403 and _NO_SYSTEM_TURN.search(said):
        return errors.RequestError(f"{who} refused {errors.SYSTEM_TURN}. Choose another llm.model.", errors.SYSTEM_TURN)
    if status == 408 or status >= 500:
        return errors.TransientError(
            f"{who} failed with HTTP {status}. Try again later, or look at its log or status page.",
            wait_s,
        )
    if status == 403:
        kind = errors.ModelError if _MODERATED.search(said) else errors.DownError
        return kind(f"{who} forbade the request (HTTP 403). Check that the key may use llm.model.")
    if status in (404, 405) or 300 <= status < 400:
        return errors.DownError(
            f"{who} has no such model or path (HTTP {status}). Check llm.model, and llm.base_url, "
            "which usually ends in /v1."
        )
    if blamed:
        return errors.RequestError(f"{who} refused {blamed}. Choose another llm.model.", blamed)
    return errors.RequestError(f"{who} refused the request (HTTP {status}). If that goes on, run `chimein doctor`.")


def _blamed(said: str, optional: Collection[str]) -> str | None:
    """The request parameter that an error text blames, if any. Never tools, which are dropped last."""
    names = {*optional} - {errors.TOOLS}
    named = {found.start(): name for name in names if (found := re.search(rf"\b{re.escape(name.lower())}\b", said))}
    if named:
        return named[min(named)]
    if "max_tokens" in said or "max_completion_tokens" in said:
        return errors.TOKEN_LIMIT
    return errors.EFFORT if errors.EFFORT in optional and ("think" in said or "reasoning" in said) else None
