"""Turns YAML nodes into plain data in the shape that a model expects, and notes the line of each value."""

import re
from collections.abc import Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeGuard, Union, get_args, get_origin

from pydantic import BaseModel, JsonValue
from pydantic.fields import FieldInfo
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from bot.config.problems import MOST_SHOWN, SECRET_PASTED, Problem, quote, suggest
from bot.config.values import COMMA_SEPARATED, Hours

Location = tuple[str | int, ...]

_SECRET_KEY = re.compile(r"(\w+_)?(token|key|apikey|secret|password)")
_JSON_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,2})?")
_ONE_VALUE_HINTS = {str: "; put text that has a colon or brackets in quotes", Hours: ", like 09:00-21:00"}


class Shaper:
    def __init__(self, model: type[BaseModel]) -> None:
        self._model = model
        self.lines: dict[Location, int] = {}
        self.problems: list[Problem] = []

    def shape(self, node: Node, expected: Any, at: Location = (), *, split: bool = False) -> Any:
        expected = _bare(expected)
        self.lines.setdefault(at, _line(node))
        if get_origin(expected) in (tuple, frozenset, list, set):
            return self._list(node, get_args(expected)[0], at, split)
        if expected == dict[str, JsonValue]:
            return self._json_table(node, at)
        if expected == dict[str, str] and split and not isinstance(node, MappingNode):
            return self._list(node, str, at, split)
        if get_origin(expected) is dict:
            return self._table(node, get_args(expected)[1], at)
        if _is_model(expected):
            return self._section(node, expected, at)
        if isinstance(node, ScalarNode):
            return self._text(node, expected)
        self._refuse(node, f"{_label(at)} takes one value here{_ONE_VALUE_HINTS.get(expected, '')}")
        return None

    def _section(self, node: Node, model: type[BaseModel], at: Location) -> Any:
        if isinstance(node, ScalarNode):
            return {} if _is_blank(node) else node.value  # some sections have a one-word form
        data: dict[str, Any] = {}
        for typed, (key_node, value) in self._pairs(node, at).items():
            if (key := getattr(model, "foreign_keys", {}).get(typed, typed)) is None:
                continue
            field = _fields(model).get(key)
            if key in data and not _is_blank(value):
                self._refuse(key_node, f"{quote(key)} is already set on line {self.lines[*at, key]}; join the two")
            elif field is None:
                # Looking for the nearest key is slow, and a file of some other kind has thousands of unknown ones.
                is_shown = len(self.problems) < MOST_SHOWN
                self._refuse(key_node, self._unknown_key(key, model) if is_shown else f"unknown key {quote(key)}")
            elif not _is_blank(value):
                self.lines[*at, key] = _line(key_node)
                data[key] = self.shape(value, field.annotation, (*at, key), split=COMMA_SEPARATED in field.metadata)
        return data

    def _table(self, node: Node, expected: Any, at: Location) -> dict[str, Any]:
        data = {}
        for key, (key_node, value) in self._pairs(node, at, as_typed=expected is str).items():
            self.lines[*at, key] = _line(key_node)
            if key == "mcpservers":
                self._refuse(key_node, "mcpServers takes the place of mcp_servers; move it to the top level")
            else:
                data[key] = self.shape(value, expected, (*at, key))
        return data

    def _json_table(self, node: Node, at: Location) -> dict[str, JsonValue]:
        """Converts a mapping to free-form JSON. Keys keep their spelling, as they are meant for another program."""
        data = {}
        for key, (key_node, value) in self._pairs(node, at, as_typed=True).items():
            self.lines[*at, key] = _line(key_node)
            if re.fullmatch(r"(?i)(?:x-)?api[-_]?key|authorization|password|secret", key):
                self._refuse(key_node, SECRET_PASTED)
            data[key] = self._json(value, (*at, key))
        return data

    def _json(self, node: Node, at: Location) -> JsonValue:
        if isinstance(node, MappingNode):
            return self._json_table(node, at)
        if isinstance(node, SequenceNode):
            return [self._json(item, at) for item in node.value]
        assert isinstance(node, ScalarNode)
        if node.style:
            return str(node.value)
        if _is_blank(node):
            return None
        text = self._text(node, str)
        if _JSON_NUMBER.fullmatch(text):
            return float(text) if re.search("[.eE]", text) else int(text)
        return {"true": True, "false": False}.get(text.lower(), text)

    def _list(self, node: Node, expected: Any, at: Location, split: bool) -> list[Any]:
        if isinstance(node, ScalarNode) and (split or _bare(expected) is int):
            return [part.strip() for part in re.split(r"[,\n]", self._text(node, str)) if part.strip()]
        items = node.value if isinstance(node, SequenceNode) else [node]
        written = (item for item in items if not _is_blank(item))
        return [self.shape(item, expected, (*at, index)) for index, item in enumerate(written)]

    def _text(self, node: ScalarNode, expected: Any) -> str:
        text: str = node.value.replace("\xa0", " ").strip()  # pasted no-break spaces
        if node.style:
            return text
        # On Discord, "ask in #help" is far more often a channel than a comment, and the rest would vanish unseen.
        source, end = node.end_mark.buffer or "", node.end_mark.pointer or 0
        if expected is str and " " in text and re.match(r" #\w", source[end : end + 3]):
            self._refuse(node, "YAML drops all from the # on; put the text in quotes, or a space after a comment's #")
        curly = re.fullmatch(r"[“„]([^“”]*)[”“]|‘([^‘’]*)’", text)
        return curly[1] or curly[2] or "" if curly else text

    def _pairs(self, node: Node, at: Location, *, as_typed: bool = False) -> dict[str, tuple[Node, Node]]:
        """A mapping's entries by key, with those merged in by `<<`."""
        if not isinstance(node, MappingNode):
            self._refuse(node, f"{_label(at)} takes 'key: value' lines, with no dash before them")
            return {}
        merged: dict[str, tuple[Node, Node]] = {}
        own: dict[str, tuple[Node, Node]] = {}
        for key_node, value in node.value:
            if not isinstance(key_node, ScalarNode):
                self._refuse(key_node, "expected a key here; check the brackets")
                continue
            key = self._text(key_node, None)
            key = key if as_typed else re.sub(r"[ -]", "_", key.lower())
            if key == "<<":
                for source in value.value if isinstance(value, SequenceNode) else [value]:
                    merged = self._pairs(source, at, as_typed=as_typed) | merged
            elif key in own:
                self._refuse(key_node, f"{quote(key)} is already set on line {_line(own[key][0])}; keep one of the two")
            else:
                own[key] = (key_node, value)
        return merged | own

    def _unknown_key(self, key: str, model: type[BaseModel]) -> str:
        if _SECRET_KEY.fullmatch(key):
            return SECRET_PASTED
        if key.isdigit() and len(key) <= 3:
            return f"a comma splits a number before {quote(key)}; write numbers like 0.6 or 1000"
        if ":" in key:
            return "a space is missing after the colon"
        if None in getattr(model, "foreign_keys", {}).values():  # it was likely written for another program
            return f"unknown key {quote(key)}; remove it, or {suggest(key, _fields(model), cutoff=0.75)}"
        longer = [name for name in _fields(model) if name.endswith(f"_{key}") or name.startswith(f"{key}_")]
        hint = suggest(key, longer, cutoff=0) if longer else suggest(key, _fields(model))
        homes = [home for home, section in _sections(self._model) if key in _fields(section)]
        if homes and not longer:
            hint = f"it belongs {homes[0]}, so check its place and indentation"
        return f"unknown key {quote(key)}; {hint}"

    def _refuse(self, node: Node, cause: str) -> None:
        self.problems.append(Problem(_line(node), cause))


def _sections(model: type[BaseModel], home: str = "at the top level") -> Iterator[tuple[str, type[BaseModel]]]:
    yield home, model
    for name, field in _fields(model).items():
        for inner in (field.annotation, *get_args(field.annotation)):
            if _is_model(inner):
                one_of_many = "an id under " if get_origin(field.annotation) is dict else ""
                yield from _sections(inner, f"under {one_of_many}'{name}'")


def _bare(annotation: Any) -> Any:
    """The type without its constraints and without `| None`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _bare(next(inner for inner in get_args(annotation) if inner is not NoneType))
    return annotation


def _is_model(annotation: object) -> TypeGuard[type[BaseModel]]:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in ("", "~", "null", "Null", "NULL")


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _label(at: Location) -> str:
    return ".".join(part for part in at if isinstance(part, str)) or "the file"


@cache
def _fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items()}
