"""A model call: whom it is charged to, what is sent, what comes back, and what that costs in tokens."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol

Settle = Callable[[int], None]  # takes the tokens that the request really cost

PICTURE_TOKENS = 800  # set aside for each; what one really takes varies by model

BYTES_A_TOKEN = 3  # English has about 4, and a Chinese character is 3
TOKENS_A_TURN = 8  # what a chat template adds
TOKENS_A_PICTURE = 1500


class Priority(IntEnum):
    REPLY = 0
    UNPROMPTED = 1
    BACKGROUND = 2


@dataclass(frozen=True, slots=True)
class Call:
    priority: Priority
    server: int  # 0 in a DM
    member: int = 0  # the member that it is charged to, if any


class Meter(Protocol):
    """Enforces spending caps. Both methods raise CapError, and are synchronous so that check and count are atomic."""

    def check(self, call: Call, tokens: int) -> None: ...

    def reserve(self, call: Call, tokens: int) -> Settle:
        """Counts one request at its worst-case `tokens`. Returns a callback that corrects this to the real cost."""


@dataclass(frozen=True, slots=True)
class Picture:
    caption: str = field(repr=False)
    url: str = field(repr=False)  # a data: URL


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str = field(repr=False)
    arguments: Mapping[str, object] | None = field(repr=False)  # None unless they were a JSON object
    as_sent: Mapping[str, object] = field(repr=False)  # some endpoints sign a call, and want it back unchanged
    beside: Mapping[str, object] = field(repr=False)  # the rest of its message, such as reasoning; likewise


Round = tuple[tuple[ToolCall, str], ...]  # the calls in one answer, each with its result


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str = field(repr=False)
    turns: tuple[str, ...] = field(repr=False)  # the user's and the assistant's in turn; the user's first and last
    max_tokens: int
    pictures: tuple[Picture, ...] = ()  # shown at the start of the last turn
    tools: tuple[Mapping[str, object], ...] = ()  # each with a name, a description and parameters
    rounds: tuple[Round, ...] = field(default=(), repr=False)  # after the last turn
    wants_confidence: bool = False  # asks for log-probabilities
    plain: "Prompt | None" = None  # what to ask instead, if the endpoint fails at tools

    @property
    def tool_texts(self) -> list[str]:
        """The tool definitions, calls and results as text, for counting tokens."""
        called = [text for each in self.rounds for call, result in each for text in (_json(call.as_sent), result)]
        return [*map(_json, self.tools), *called, *(_json(each[0][0].beside) for each in self.rounds)]

    def messages(self, *, system_turn: bool = True) -> list[dict[str, object]]:
        """Builds the request's `messages`. Without `system_turn`, the system text starts the first user message."""
        texts = self.turns if system_turn else (f"{self.system}\n\n{self.turns[0]}", *self.turns[1:])
        contents: list[object] = [*texts]
        if self.pictures:
            parts: list[dict[str, object]] = []
            for picture in self.pictures:
                parts.append({"type": "text", "text": picture.caption})
                parts.append({"type": "image_url", "image_url": {"url": picture.url}})
            contents[-1] = [*parts, {"type": "text", "text": texts[-1]}]
        turns = [{"role": "assistant" if at % 2 else "user", "content": each} for at, each in enumerate(contents)]
        for each in self.rounds:
            calls = [call.as_sent for call, _ in each]
            turns.append({"content": "", **each[0][0].beside, "role": "assistant", "tool_calls": calls})
            turns += [{"role": "tool", "tool_call_id": call.as_sent["id"], "content": result} for call, result in each]
        return [{"role": "system", "content": self.system}, *turns] if system_turn else turns


HELLO = Prompt("Answer in one short sentence.", ("Say hello.",), 100)


@dataclass(frozen=True, slots=True)
class Usage:
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.prompt_tokens + other.prompt_tokens, self.completion_tokens + other.completion_tokens)


@dataclass(frozen=True, slots=True)
class Completion:
    text: str = field(repr=False)  # as the model wrote it, so it may hold reasoning in tags
    cut_off: bool = False  # it ran into the token limit, or was interrupted
    usage: Usage = Usage()  # zero where the endpoint reports none
    interrupted: bool = False  # by a content filter or the like, so more tokens would not help
    reasoned_apart: bool = False  # the endpoint kept reasoning out of the text
    calls: tuple[ToolCall, ...] = ()
    confidence: float | None = None  # the mean log-probability of its tokens, where the endpoint gave them


def most_tokens(prompt: Prompt) -> int:
    """An upper bound on a call's tokens: one per byte of the prompt, plus `max_tokens`."""
    return prompt_tokens(prompt, bytes_a_token=1) + prompt.max_tokens


def prompt_tokens(prompt: Prompt, bytes_a_token: int = BYTES_A_TOKEN) -> int:
    texts = (prompt.system, *prompt.turns, *prompt.tool_texts, *(picture.caption for picture in prompt.pictures))
    return sum(_size(text) // bytes_a_token + TOKENS_A_TURN for text in texts) + TOKENS_A_PICTURE * len(prompt.pictures)


def tokens_used(prompt: Prompt, completion: Completion) -> int:
    """A call's total tokens, as the endpoint reported them or else estimated."""
    size = _size(completion.text) + sum(_size(_json(call.as_sent)) for call in completion.calls)
    written = prompt.max_tokens if completion.cut_off else size // BYTES_A_TOKEN
    return (completion.usage.prompt_tokens or prompt_tokens(prompt)) + (completion.usage.completion_tokens or written)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
