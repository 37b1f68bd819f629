"""The types for a tool, its effect and its result."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from bot.base.errors import UserError
from bot.domain.notices import Button
from bot.lookup.lookup import NOTHING_FOUND, Findings


class ToolError(UserError):
    """A tool call gave no result. The message is logged, so it holds nothing that a model or a member wrote."""


class Effect(Enum):
    READS = auto()  # it changes nothing, so any prompt may lead to it
    ACTS_OUTSIDE = auto()  # the member's words alone lead to it; it runs at once, for the model to read the result
    ACTS = auto()  # likewise, but it runs when the reply is sent, and its result is that reply


@dataclass(frozen=True, slots=True)
class Result:
    text: str = field(repr=False)
    shown: str = ""  # a line that code puts above the model's words
    findings: Findings = NOTHING_FOUND
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Any]  # a JSON schema
    effect: Effect
    run: Callable[[Mapping[str, Any]], Awaitable[Result]]

    @property
    def offer(self) -> dict[str, object]:
        return {"name": self.name, "description": self.description, "parameters": self.parameters}

    def accepts(self, arguments: Mapping[str, object]) -> bool:
        """Whether all required arguments are present, and no string parameter is given a list or an object."""
        properties = self.parameters.get("properties", {})
        texts = (
            name for name, schema in properties.items() if isinstance(schema, dict) and schema.get("type") == "string"
        )
        return all(arguments.get(name) not in (None, "") for name in self.parameters.get("required", ())) and not any(
            isinstance(arguments.get(name), list | dict) for name in texts
        )
