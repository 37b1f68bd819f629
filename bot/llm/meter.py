"""What a request costs in tokens, and what the door needs from whoever keeps count."""

from collections.abc import Callable
from typing import Protocol

from bot.llm.call import Call
from bot.llm.completion import Completion, Prompt

BYTES_A_TOKEN = 3  # English has about 4, and a Chinese character is 3
TOKENS_A_TURN = 8  # what a chat template adds
TOKENS_A_PICTURE = 1500

Settle = Callable[[int], None]  # takes the tokens that the request really cost


class Meter(Protocol):
    """Both raise CapError, and neither waits, so that no other call comes between a check and its count."""

    def check(self, call: Call, tokens: int) -> None: ...

    def reserve(self, call: Call, tokens: int) -> Settle:
        """Counts one request, and the most tokens that it can cost."""


def most_tokens(prompt: Prompt) -> int:
    """No tokenizer makes more than a token of a byte."""
    return prompt_tokens(prompt, bytes_a_token=1) + prompt.max_tokens


def prompt_tokens(prompt: Prompt, bytes_a_token: int = BYTES_A_TOKEN) -> int:
    texts = (prompt.system, *prompt.turns, *(picture.caption for picture in prompt.pictures))
    return sum(_size(text) // bytes_a_token + TOKENS_A_TURN for text in texts) + TOKENS_A_PICTURE * len(prompt.pictures)


def tokens_used(prompt: Prompt, completion: Completion) -> int:
    """By the endpoint's word, or else by an estimate."""
    written = prompt.max_tokens if completion.cut_off else _size(completion.text) // BYTES_A_TOKEN
    return (completion.usage.prompt_tokens or prompt_tokens(prompt)) + (completion.usage.completion_tokens or written)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
