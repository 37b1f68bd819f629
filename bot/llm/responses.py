"""Reads an endpoint's response as a completion, or as an error that names the cause and the remedy."""

import json
import re
from collections.abc import Collection
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from bot.llm.completion import Completion, Usage
from bot.llm.errors import AccountError, ModelError, ParameterError, TransientError

_MOST_TOKENS = 10_000_000
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance")
_BAD_KEY = re.compile(r"api_key_invalid|invalid_api_key|api key not valid|valid api key")  # Gemini sends a 400
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|prompt is too long")


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None


class _Choice(BaseModel):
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


def read_response(response: httpx.Response, who: str, optional: Collection[str]) -> Completion:
    """`who` names the model in messages; `optional` are the parameters that the request could do without."""
    try:
        body = response.json()
    except ValueError:
        body = None
    if isinstance(body, list) and body:  # Gemini wraps its errors in an array
        body = body[0]
    error = _error_in(body)
    if error or not response.is_success:
        raise _explain(response, error, who, optional)
    try:
        parsed = _Body.model_validate(body)
        choice = parsed.choices[0]
    except (ValidationError, IndexError):
        raise ModelError(
            f"{who} did not answer with a chat completion. Check llm.base_url; it usually ends in /v1."
        ) from None
    if choice.error or choice.finish_reason == "error":
        raise _explain(response, choice.error, who, optional)
    content = choice.message.content if choice.message else None
    if isinstance(content, list):
        content = "".join(part.text for part in content if part.type == "text")
    return Completion(content or "", choice.finish_reason == "length", _usage(parsed.usage or _Usage()))


def _usage(told: _Usage) -> Usage:
    """Gemini counts its reasoning in the total alone. A figure that cannot be true counts as none."""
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
    return body.get("error") or body.get("detail")


def _status(response: httpx.Response, error: object) -> int:
    """An error inside a 200 carries its real status as `code`; one that has none is the server's failure."""
    if not response.is_success:
        return response.status_code
    code = str(error.get("code")) if isinstance(error, dict) else ""
    return int(code) if re.fullmatch(r"[45]\d\d", code) else 502


def _explain(response: httpx.Response, error: object, who: str, optional: Collection[str]) -> ModelError:
    status = _status(response, error)
    said = (json.dumps(error) if error else response.text).lower()
    if status == 402 or _NO_CREDIT.search(said):
        return AccountError(f"{who} says that the account is out of credit. Add credit, or choose another model.")
    if status == 401 or _BAD_KEY.search(said):
        return AccountError(
            f"{who} refused the API key, or needs one. Put a valid key in .env, under the name in llm.api_key_env."
        )
    if status == 429:
        return TransientError(
            f"{who} is limiting requests (HTTP 429). Wait, or raise the account's rate limit.", _retry_after_s(response)
        )
    if status == 408 or status >= 500:
        return TransientError(
            f"{who} failed with HTTP {status}. Try again later, or look at its log or status page.",
            _retry_after_s(response),
        )
    if status == 403:
        return ModelError(f"{who} forbade the request (HTTP 403). Check that the key may use llm.model.")
    if status in (404, 405) or 300 <= status < 400:
        return ModelError(
            f"{who} has no such model or path (HTTP {status}). Check llm.model, and llm.base_url, "
            "which usually ends in /v1."
        )
    if status == 413 or _TOO_LONG.search(said):
        return ModelError(f"{who} found the prompt too long. Set llm.context_tokens below the model's context size.")
    if named := [name for name in optional if name in said]:
        parameter = min(named, key=said.index)
        return ParameterError(f"{who} refused the parameter {parameter}. Choose another llm.model.", parameter)
    return ModelError(f"{who} refused the request (HTTP {status}). Check that llm.model names a chat model it serves.")


def _retry_after_s(response: httpx.Response) -> float | None:
    value = response.headers.get("retry-after", "")
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None
