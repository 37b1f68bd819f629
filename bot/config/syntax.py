"""Parses YAML text into a node tree, with limits on size and depth.

Every scalar stays the text that was typed. The settings' own types interpret it later, so YAML 1.1 never gets to
turn `off` into false or `21:00` into 1260.
"""

import re
from typing import Any

import yaml

from bot.base.errors import UserError
from bot.config.problems import SECRET_PASTED, ConfigError, Problem

MAX_FILE_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 50_000
CHARACTERS_PER_VALUE = 100

_SECRET = re.compile(
    r"(?<![\w-])(?:"
    r"[A-Za-z0-9]{23,28}\.[\w-]{6,7}\.[\w-]{27}"  # a Discord bot token
    r"|sk-(?=[\w-]{0,60}[0-9A-Z])[\w-]{20}"
    r"|(?:gsk_|hf_|xai-)[A-Za-z0-9]{30}"
    r"|AIza[\w-]{35})"
)
_QUOTE_IT = "if it is text, put the whole value in quotes"
_SYNTAX_CAUSES = {
    r"'\t'": "there is a tab here, and YAML allows only spaces; replace it",
    "mapping values are not allowed": (
        "a colon is out of place; check the indentation and that the line above has a space after its colon, "
        f"or, {_QUOTE_IT}"
    ),
    "could not find expected ':'": "expected 'key: value', with a space after the colon",
    "expected <block end>": f"this does not line up with the lines above; check its indentation, or, {_QUOTE_IT}",
    "escape": "a backslash is special inside double quotes; use single quotes",
    "while scanning a quoted scalar": "a quote opens here and is never closed",
    "while parsing a flow": "a bracket opens here and is not closed, or a comma is missing inside it",
    "alias": f"a leading * refers to an anchor, and there is none of that name; {_QUOTE_IT}",
    "'`'": f"YAML cannot start a line or value with a backtick; remove any ``` lines, or, {_QUOTE_IT}",
    "cannot start any token": f"a value cannot start with this character; {_QUOTE_IT}",
    "expected a single document": "a second document starts here; remove the --- line",
}
_BLAMES_ITS_START = ("while scanning a simple key", "while scanning a quoted scalar", "while parsing a flow")


class _BoundedLoader(yaml.BaseLoader):
    """A YAML loader that limits depth and value count as it reads, before any alias is expanded."""

    def __init__(self, source: str | bytes, name: str) -> None:
        super().__init__(source)
        self._file_name = name
        self._depth = 0
        self._values = 0
        self._values_in: dict[yaml.Node | None, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        if self._depth >= MAX_DEPTH:
            raise self._refusal(event, f"this is nested more than {MAX_DEPTH} levels deep, which is the limit")
        if getattr(event, "tag", None) not in (None, "tag:yaml.org,2002:str"):
            raise self._refusal(event, f"a leading ! marks a YAML tag, and tags are not supported; {_QUOTE_IT}")
        before = self._values
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if not isinstance(event, yaml.AliasEvent):
            text = getattr(event, "value", "")
            self._values += 1 + text.count(",") + len(text) // CHARACTERS_PER_VALUE  # `a, b` may become a list
            self._values_in[node] = self._values - before
        elif node in self._values_in:
            self._values += self._values_in[node]
        else:
            raise self._refusal(event, "this alias refers to a section that contains it; remove it")
        if self._values > MAX_VALUES:
            raise self._refusal(event, f"with its aliases expanded, the file passes the limit of {MAX_VALUES:,} values")
        return node

    def _refusal(self, event: Any, cause: str) -> ConfigError:
        return ConfigError(self._file_name, [Problem(event.start_mark.line + 1, cause)])


def compose(source: str | bytes, name: str) -> yaml.Node | None:
    """Parses YAML and returns its root node, or None if it holds only comments."""
    if len(source) > MAX_FILE_BYTES:
        raise UserError(f"{name} is over the limit of {MAX_FILE_BYTES:,} bytes; check that it is the right file")
    try:
        loader = _BoundedLoader(source, name)
        _check_lines(loader.buffer, name)
        return loader.get_single_node()
    except yaml.reader.ReaderError as error:
        before = source[: error.position]
        line = (before.count(b"\n") if isinstance(before, bytes) else before.count("\n")) + 1
        raise ConfigError(name, [Problem(line, "this is not plain UTF-8 text; save the file as UTF-8")]) from None
    except yaml.MarkedYAMLError as error:
        # Not chained: PyYAML's own message quotes the line, which may hold a secret.
        raise ConfigError(name, [_syntax_problem(error)]) from None


def _check_lines(text: str, name: str) -> None:
    problems = []
    for number, line in enumerate(text.splitlines(), 1):
        if _SECRET.search(line):
            problems.append(Problem(number, SECRET_PASTED))
        elif re.match(r" *\xa0+ *[\w\"'-]| *[\w\"']+:\xa0", line):
            problems.append(Problem(number, "there is a no-break space here, as web pages have; retype the spaces"))
    if problems:
        raise ConfigError(name, problems)


def _syntax_problem(error: yaml.MarkedYAMLError) -> Problem:
    said = f"{error.context or ''} {error.problem}".strip()
    mark = error.context_mark if said.startswith(_BLAMES_ITS_START) else error.problem_mark
    cause = next((cause for sign, cause in _SYNTAX_CAUSES.items() if sign in said), f"this is not valid YAML: {said}")
    if mark and re.search(r"\[\][ \t]*(#.*)?\s*\Z", (mark.buffer or "")[: mark.pointer]) and "block end" in said:
        cause = "to list things here, remove the [] from the line above"
    if mark and (mark.buffer or "")[mark.pointer :].lstrip("{ \r\n").startswith('"mcpServers"'):
        cause = 'paste only "mcpServers": {…}, at the start of a line, without the braces around it'
    return Problem(mark.line + 1 if mark else 1, cause)
