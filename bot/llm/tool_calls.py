"""Reads the tool calls in a model's answer, however malformed, and those that it wrote as text."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from bot.llm.completion import ToolCall

_DECODER = json.JSONDecoder()
# A name that stands where some chat template puts it. After a word, it is being defined or talked about.
_CALL = r"""(?:name|tool|function|action)["']?\s?[:=]\s?["']?({0})\b|(?<!\w )\b({0})(?=[(\[]|\s?(?:\{{|<arg|<\|))"""
_KEY = r"""\b({0})["']?(?:\s?[:=]\s*|(>|</arg_key>\s*<arg_value>))"""
_UNTAGGED_VALUE = re.compile(r"""'((?:[^'\\]|\\.)*)'|([^,)}\n]*)""")
_TAGGED_VALUE = re.compile(r"(.*?)(?:</|\Z)", re.DOTALL)


def read_calls(reply: Mapping[str, object]) -> tuple[ToolCall, ...]:
    listed = reply.get("tool_calls") or []
    beside = _object({key: value for key, value in reply.items() if key != "tool_calls" and value not in (None, [])})
    calls = listed if isinstance(listed, list) else [listed]
    return tuple(_call(each, at, beside or {}) for at, each in enumerate(calls))


def written_calls(text: str, tools: Sequence[Mapping[str, Any]]) -> tuple[ToolCall, ...]:
    """Parses tool calls written in the text as JSON, Python or XML, which some servers leave unparsed."""
    properties = {tool["name"]: tool["parameters"].get("properties") or {} for tool in tools}
    found = [*re.finditer(_CALL.format("|".join(map(re.escape, properties))), text)] if tools else []
    calls = []
    for at, (call, following) in enumerate(zip_longest(found, found[1:])):
        name = call[1] or call[2]
        arguments = _arguments(text[call.end() : following and following.start()], properties[name])
        if not (arguments or following or at):  # JSON may have the name last
            arguments = _arguments(text[: call.start()], properties[name])
        calls.append(_call({"function": {"name": name, "arguments": arguments}}, at, {}))
    return tuple(calls)


def _arguments(text: str, properties: Mapping[str, Any]) -> dict[str, object]:
    keys, at = re.compile(_KEY.format("|".join(map(re.escape, properties)))), 0
    arguments: dict[str, object] = {}
    while properties and (key := keys.search(text, at)) and key[1] not in arguments:
        written = (_TAGGED_VALUE if key[2] else _UNTAGGED_VALUE).match(text, key.end())
        assert written  # both match an empty text
        value, at = written[written.lastindex or 0].strip().replace("\\'", "'"), written.end()
        with suppress(ValueError, RecursionError):
            if not key[2]:
                value, at = _DECODER.raw_decode(text, key.end())
            elif not (isinstance(schema := properties[key[1]], dict) and schema.get("type") == "string"):
                value = json.loads(value)
        arguments[key[1]] = value
    return arguments


def _call(listed: object, at: int, beside: Mapping[str, object]) -> ToolCall:
    sent = _object(listed) or {}
    function = _object(sent.get("function")) or {}
    name, arguments = str(function.get("name")), _object(function.get("arguments") or {})
    whole = {"id": sent.get("id") or f"call{at:05}", "type": "function"}
    as_sent = sent | whole | {"function": {"name": name, "arguments": json.dumps(arguments)}}
    return ToolCall(name, arguments, as_sent, beside)


def _object(value: object) -> dict[str, Any] | None:
    """Returns a JSON object, parsed or not, as a dict. None if it is no object, or has NaN or a lone surrogate."""
    try:
        parsed = json.loads(value) if isinstance(value, str) else value
        json.dumps(parsed, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        return None
    return parsed if isinstance(parsed, dict) else None
