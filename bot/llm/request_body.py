"""Builds a request's body without the things that the endpoint refuses, and probes for what those are."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.llm.completion import HELLO, Prompt
from bot.llm.errors import EFFORT, SYSTEM_TURN, TOOLS

# Ollama, LM Studio and hosted services heed the first, and llama.cpp and vLLM the second.
NO_THINKING: Mapping[str, object] = {EFFORT: "none", "chat_template_kwargs": {"enable_thinking": False}}
LEAST_EFFORTS = ("none", "minimal", "low")
# These are followed by a tool's name.
TOOL, FULL_SCHEMA = "the tool ", "the full schema of the tool "
_PLAIN_KEYWORDS = ("type", "description", "enum", "required", "minimum", "maximum")
_DEEPEST_SCHEMA = 6  # a schema can refer to itself

Refused = frozenset[str]  # each is named as the log names it

Offers = tuple[Mapping[str, object], ...]


def request_body(prompt: Prompt, parameters: Mapping[str, object], refused: Refused) -> dict[str, object]:
    wanted = {**parameters, "stream": False, **({"logprobs": True} if prompt.wants_confidence else {})}
    body = {name: value for name, value in wanted.items() if name not in {EFFORT, *refused}}
    if effort := next((each for each in efforts(parameters) if named_effort(each) not in refused), None):
        body[EFFORT] = effort
    body["max_completion_tokens" if "max_tokens" in refused else "max_tokens"] = prompt.max_tokens
    if tools := [_offer(tool, refused) for tool in prompt.tools if f"{TOOL}{tool['name']}" not in refused]:
        body[TOOLS] = tools
    return body | {"messages": prompt.messages(system_turn=SYSTEM_TURN not in refused)}


def efforts(parameters: Mapping[str, object]) -> tuple[object, ...]:
    """The `reasoning_effort` values to try, in order: the configured one, then the lowest ones."""
    return (parameters.get(EFFORT), *LEAST_EFFORTS)


def named_effort(effort: object) -> str:
    return f"{EFFORT}: {effort or 'unset'}"


def _offer(tool: Mapping[str, Any], refused: Refused) -> dict[str, object]:
    if f"{FULL_SCHEMA}{tool['name']}" in refused:
        tool = {**tool, "parameters": _plain_schema(tool["parameters"], tool["parameters"])}
    return {"type": "function", "function": tool}


def _plain_schema(schema: Any, root: Mapping[str, Any], depth: int = 0) -> dict[str, Any]:
    """Simplifies a JSON schema to what all endpoints accept. The tool's server still validates against all of it."""
    if not isinstance(schema, dict) or depth > _DEEPEST_SCHEMA:
        return {"type": "string"}
    choices = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf") or ()
    schema = next((each for each in choices if isinstance(each, dict) and each.get("type") != "null"), {}) | schema
    defined = root.get("$defs") or root.get("definitions") or {}
    schema = defined.get(schema.get("$ref", "").rpartition("/")[2], {}) | schema
    kinds = schema.get("type") or ("object" if "properties" in schema else "string")
    kind = kinds if isinstance(kinds, str) else min(kinds, key=lambda each: each == "null")
    plain = {key: schema[key] for key in _PLAIN_KEYWORDS if key in schema} | {"type": kind}
    if kind == "array":
        plain["items"] = _plain_schema(schema.get("items"), root, depth + 1)
    if kind == "object":
        properties = schema.get("properties") or {}
        plain["properties"] = {name: _plain_schema(each, root, depth + 1) for name, each in properties.items()}
    return plain


@dataclass(frozen=True, slots=True)
class Diagnosis:
    accepts: Callable[[Prompt, Refused], Awaitable[bool]]
    parameters: Mapping[str, object]

    async def run(self, tools: Offers, refused: Refused) -> Refused | None:
        """Returns `refused` plus whatever else the probes show must be left out, or None if nothing helps."""
        if tools and await self.accepts(replace(HELLO, tools=tools), refused):
            return refused
        found = await self._fewest_changes(HELLO, refused)
        if found != refused or not tools:
            return found
        # The first tool is one of the bot's own, whose schemas are as plain as can be.
        found = await self._fewest_changes(replace(HELLO, tools=tools[:1]), refused)
        if found != refused:
            return found or refused | {TOOLS}
        return await self._sift(tools[:1], tools[1:], refused)

    async def _fewest_changes(self, hello: Prompt, refused: Refused) -> Refused | None:
        """Finds a minimal set of optional features to drop for `hello` to be accepted, or None if none works."""
        if await self.accepts(hello, refused):
            return refused
        suspects = [each for each in self._optional() if each not in refused]
        found = refused.union(suspects)
        if not (suspects and await self.accepts(hello, found)):
            return None
        for suspect in suspects:
            if await self.accepts(hello, found - {suspect}):
                found -= {suspect}
        return found

    def _optional(self) -> Sequence[str]:
        switches = sorted(NO_THINKING.keys() & self.parameters.keys() - {EFFORT})
        return [SYSTEM_TURN, *switches, *dict.fromkeys(map(named_effort, efforts(self.parameters)))]

    async def _sift(self, accepted: Offers, tools: Offers, refused: Refused) -> Refused:
        """Binary-searches `tools` for those that the endpoint refuses, and returns `refused` with them added."""
        hello = replace(HELLO, tools=accepted + tools)
        if not tools or await self.accepts(hello, refused):
            return refused
        if half := len(tools) // 2:
            refused = await self._sift(accepted, tools[:half], refused)
            return await self._sift(accepted + tools[:half], tools[half:], refused)
        mended = refused | {f"{FULL_SCHEMA}{tools[0]['name']}"}
        return mended if await self.accepts(hello, mended) else refused | {f"{TOOL}{tools[0]['name']}"}
