"""What goes to a model and what comes back."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str = field(repr=False)
    turns: tuple[str, ...] = field(repr=False)  # the user's and the assistant's in turn; the user's first and last
    max_tokens: int
    grammar: str = ""  # in llama.cpp's GBNF; only the built-in model is held to it

    def messages(self) -> list[dict[str, str]]:
        turns = [{"role": "assistant" if at % 2 else "user", "content": text} for at, text in enumerate(self.turns)]
        return [{"role": "system", "content": self.system}, *turns]


@dataclass(frozen=True, slots=True)
class Usage:
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.prompt_tokens + other.prompt_tokens, self.completion_tokens + other.completion_tokens)


@dataclass(frozen=True, slots=True)
class Completion:
    text: str = field(repr=False)  # as the model wrote it, so it may hold reasoning in tags
    cut_off: bool = False  # it ran into the token limit
    usage: Usage = Usage()  # zero where the endpoint reports none
