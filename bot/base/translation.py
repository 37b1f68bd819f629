"""Translates what members read, by gettext. Each task has a current language, which is English until it is set."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

ENGLISH = "en"
CATALOGS = Path(__file__).parents[1] / "locale"

current_language = ContextVar("language", default=ENGLISH)


def tr(text: str, /, **values: object) -> str:
    """Translates a sentence, and fills in its {placeholders}. Numbers are written as the language writes them."""
    return _filled(_catalog(current_language.get()).gettext(text), values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `tr`, with the plural form that `count` takes. The sentence may use {count}."""
    return _filled(_catalog(current_language.get()).ngettext(one, many, count), {"count": count, **values})


def mark(text: str) -> str:
    """Marks a sentence for the catalogs, to be passed to `tr` later."""
    return text


@contextmanager
def in_language(language: str) -> Iterator[None]:
    before = current_language.set(language)
    try:
        yield
    finally:
        current_language.reset(before)


def _filled(text: str, values: dict[str, object]) -> str:
    numbers = {name: value for name, value in values.items() if isinstance(value, int | float)}
    written = {name: format_decimal(number, locale=current_language.get()) for name, number in numbers.items()}
    return text.format_map(values | written)


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    if not (path := CATALOGS / f"{language}.po").exists():
        return gettext.NullTranslations()
    write_mo(compiled := BytesIO(), read_po(BytesIO(path.read_bytes())))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
