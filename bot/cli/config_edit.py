"""Edits config.yaml as lines of text, since dumping the YAML afresh would lose its comments."""

import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import yaml

from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.files import CONFIG_NAME, packaged_folder
from bot.config.load import load_folder


@contextmanager
def editing(config: Config, values: dict[str, str], section: str = "", without: Sequence[str] = ()) -> Iterator[Config]:
    """Yields the edited config, and saves the file if the block succeeds. Raises ConfigError if it is invalid."""
    path = config.path or config.folder / CONFIG_NAME
    try:
        old = (config.path or packaged_folder() / CONFIG_NAME).read_bytes().decode()
        new = _with(_without(old, without, section), values, section).encode()
        with tempfile.TemporaryDirectory() as folder:
            (trial := Path(folder, CONFIG_NAME)).write_bytes(new)
            changed = load_folder(config.folder, trial, config.default_zone)
        yield changed
        path.write_bytes(new)
    except (OSError, UnicodeError) as error:
        raise UserError(f"cannot change {path} ({error}). Set {' and '.join(values)} there yourself.") from None
    print(f"Saved that in {path}.")


def _without(text: str, keys: Sequence[str], section: str) -> str:
    """Removes these keys of a section, each with all the lines of its value."""
    root = yaml.compose(text)
    sections = [body for name, body in root.value if name.value == section] if root else []
    entries = [entry for body in sections if isinstance(body, yaml.MappingNode) for entry in body.value]
    lines = text.splitlines(keepends=True)
    for key, value in reversed(entries):
        if key.value in keys and not sections[0].flow_style:
            end = value.end_mark  # a block ends where the next key starts
            ends_on_its_line = "".join(lines[end.line : end.line + 1])[: end.column].strip()
            del lines[key.start_mark.line : end.line + bool(ends_on_its_line)]
    return "".join(lines)


def _with(text: str, values: dict[str, str], section: str) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    text += newline if text and not text.endswith("\n") else ""
    if not section:  # below its commented example, or else last
        example = re.search(rf"^# {next(iter(values))}:.*\n", text, re.MULTILINE)
        at, indent = example.end() if example else len(text), ""
    elif heading := re.search(rf"^\ufeff?{section}:[ \t]*(#.*)?\r?\n", text, re.MULTILINE):
        first_key = re.search(r"^( *)[^\s#]", text[heading.end() :], re.MULTILINE)
        at, indent = heading.end(), (first_key[1] if first_key else "") or "  "
    elif re.search(rf"^\ufeff?{section}:", text, re.MULTILINE):
        raise UserError(f"the config has `{section}` on one line. Give each of its keys a line, and start again.")
    else:
        return _with(f"{text}{section}:{newline}", values, section)
    added = "".join(f"{indent}{key}: {json.dumps(value)}{newline}" for key, value in values.items())
    return text[:at] + added + text[at:]
