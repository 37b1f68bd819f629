"""Parses and validates YAML into pydantic models, with errors that give the file, line and cause."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from bot.base.errors import UserError
from bot.config.problems import ConfigError, Problem, explain
from bot.config.shape import Location, Shaper
from bot.config.syntax import MAX_FILE_BYTES, compose

ModelT = TypeVar("ModelT", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Document(Generic[ModelT]):
    """A model with the lines that its values came from, for checks that span several keys."""

    value: ModelT
    lines: Mapping[Location, int]

    def line_of(self, *location: str | int) -> int:
        return _nearest_line(self.lines, location)


def read_yaml(path: Path, model: type[ModelT]) -> ModelT:
    return read_document(path, model).value


def parse_yaml(text: str | bytes, name: str, model: type[ModelT]) -> ModelT:
    """Parses and validates YAML text. `name` is the file name to show in errors."""
    return _parse(text, name, model).value


def read_document(path: Path, model: type[ModelT]) -> Document[ModelT]:
    try:
        with path.open("rb") as file:
            source = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}. Check the path and its permissions.") from None
    return _parse(source, str(path), model)


def _parse(source: str | bytes, name: str, model: type[ModelT]) -> Document[ModelT]:
    root = compose(source, name)
    shaper = Shaper(model)
    data = {} if root is None else shaper.shape(root, model)
    try:
        value = model.model_validate(data)
    except ValidationError as invalid:
        # What the shaper refused is absent from the data, so errors about its absence would only be echoes.
        errors = [
            error
            for error in invalid.errors()
            if not (shaper.problems and (error["type"] == "missing" or error["input"] is None))
        ]
        # Likewise, a list counts as too short once its only entry has failed.
        errors = [error for error in errors if not (error["type"] == "too_short" and error["input"])]
        problems = [Problem(_nearest_line(shaper.lines, error["loc"]), explain(error)) for error in errors]
        raise ConfigError(name, shaper.problems + problems) from None
    if shaper.problems:
        raise ConfigError(name, shaper.problems)
    return Document(value, shaper.lines)


def _nearest_line(lines: Mapping[Location, int], location: Location) -> int:
    """The line of a value or, where it was not written, of the section that would hold it."""
    while location and location not in lines:
        location = location[:-1]
    return lines.get(location, 1)
