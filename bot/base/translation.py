"""Translates what members read, by gettext. Each task has a current language, which is English until it is set."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.units import format_unit

from bot.base.durations import format_duration

ENGLISH = "en"
CATALOGS = Path(__file__).parents[1] / "locale"

_UNITS = {"d": "duration-day", "h": "duration-hour", "m": "duration-minute", "s": "duration-second"}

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


def tr_name(name: str) -> str:
    """Translates the name of a command or an option."""
    return _catalog(current_language.get()).pgettext("name", name)


def tr_preset(text: str) -> str:
    """Translates a text of a shipped persona. Any other is returned as it is."""
    return _catalog(current_language.get()).pgettext("preset", text)


def labelled(label: str, text: object) -> str:
    return tr("{label}: {text}", label=label, text=text)


def joined(*sentences: str) -> str:
    """Joins the sentences that are not empty. Japanese has no space between them."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def local_date(day: date, skeleton: str = "MMMMEEEEd") -> str:
    """Writes the fields that a CLDR skeleton names. By default they are the weekday, the day and the month."""
    return format_skeleton(skeleton, datetime(day.year, day.month, day.day, tzinfo=UTC), locale=_locale())


def local_duration(seconds: float) -> str:
    if current_language.get() == ENGLISH:
        return format_duration(seconds)
    parts = format_duration(seconds).split()
    text = " ".join(format_unit(int(each[:-1]), _UNITS[each[-1]], "short", locale=_locale()) for each in parts)
    return text.replace(" ", "") if current_language.get() == "ja" else text


def one_of(items: Iterable[str]) -> str:
    return format_list(list(items), "or", _locale())


def all_of(items: Iterable[str]) -> str:
    return format_list(list(items), locale=_locale())


@cache
def languages() -> tuple[str, ...]:
    """English, and each language that has a catalog."""
    return (ENGLISH, *sorted(path.stem for path in CATALOGS.glob("*.po")))


def language_name(language: str, in_: str = "") -> str:
    """A language's name in another one, or else in itself."""
    return str(Locale.parse(language).get_language_name(in_ or language))


@lru_cache(64)
def find_language(typed: str) -> str | None:
    """The language that a code such as pt-BR or es-419 stands for, or a name such as German or Deutsch."""
    wanted = typed.strip().casefold()
    for language in languages():
        names = (language_name(language).casefold(), language_name(language, ENGLISH).casefold())
        if wanted.replace("_", "-").partition("-")[0] == language.partition("_")[0] or wanted in names:
            return language
    return None


@contextmanager
def in_language(language: str) -> Iterator[None]:
    before = current_language.set(language)
    try:
        yield
    finally:
        current_language.reset(before)


def _locale() -> str:
    return "en_GB" if (language := current_language.get()) == ENGLISH else language


def _filled(text: str, values: dict[str, object]) -> str:
    numbers = {name: value for name, value in values.items() if isinstance(value, int | float)}
    written = {name: format_decimal(number, locale=_locale()) for name, number in numbers.items()}
    return text.format_map(values | written)


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    if not (path := CATALOGS / f"{language}.po").exists():
        return gettext.NullTranslations()
    write_mo(compiled := BytesIO(), read_po(BytesIO(path.read_bytes())))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
