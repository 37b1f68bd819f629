"""Reads hours, time zones and other values as people type them. Shared by YAML and slash commands."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from bot.base.durations import parse_duration
from bot.base.translation import find_language, languages, tr

_CLOCK_TIME = r"(\d{1,2})(?:[:.](\d\d))?\s*(am|pm)?"
VARIABLE_REFERENCE = re.compile(r"\$\{(?:env:)?(?P<name>[A-Za-z_]\w*)(?::-(?P<default>[^{}]*))?\}")

MOST_FEEDS = 20
LONGEST_ADDRESS = 2000


@dataclass(frozen=True, slots=True)
class Hours:
    """A daily span of local time. It may cross midnight; equal ends mean the whole day."""

    start_min: int
    end_min: int

    def contains(self, minute_of_day: int) -> bool:
        if self.start_min < self.end_min:
            return self.start_min <= minute_of_day < self.end_min
        return minute_of_day >= self.start_min or minute_of_day < self.end_min

    def __str__(self) -> str:
        return "-".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in (self.start_min, self.end_min or 1440))


def parse_hours(value: object) -> Hours:
    """Parses a span of hours such as `09:00-21:00`, `9-21` or `9am to 9pm`."""
    if isinstance(value, Hours):
        return value
    problem = ValueError(tr("'{value}' is not a span of hours; give a start and an end, like 09:00-21:00", value=value))
    match = re.fullmatch(rf"{_CLOCK_TIME}\s*(?:-|–|—|to)\s*{_CLOCK_TIME}", " ".join(str(value).lower().split()))
    if not match:
        raise problem
    ends = []
    for hour, minute, half in (match.groups()[:3], match.groups()[3:]):
        hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour)
        minutes = hours * 60 + int(minute or 0)
        if int(minute or 0) > 59 or minutes > 1440 or (half and int(hour) > 12):
            raise problem
        ends.append(minutes % 1440)
    return Hours(*ends)


def parse_zone(value: object) -> ZoneInfo:
    """Parses a time zone from its IANA name or just its city, ignoring case."""
    if isinstance(value, ZoneInfo):
        return value
    typed = str(value).strip().lower().replace(" ", "_")
    known = _zone_names()
    if name := known.get(typed) or _translated_cities().get(typed):
        return ZoneInfo(name)
    nearest = get_close_matches(typed, known, n=1, cutoff=0.75)
    if nearest:
        raise ValueError(tr("'{typed}' is not a time zone; did you mean {zone}?", typed=value, zone=known[nearest[0]]))
    raise ValueError(tr("'{typed}' is not a time zone; use a name like Europe/Berlin or America/New_York", typed=value))


@cache  # listing the zones opens hundreds of files, and a config may name one for each server
def _zone_names() -> dict[str, str]:
    names = sorted(available_timezones())
    cities = {name.rpartition("/")[2].lower(): name for name in names if not name.startswith("Etc/")}
    return cities | {name.lower(): name for name in names}


@cache
def _translated_cities() -> dict[str, str]:
    zones = (each for language in languages() for each in Locale.parse(language).time_zones.items())
    return {
        names["city"].lower().replace(" ", "_"): zone
        for zone, names in zones
        if "city" in names and zone.lower() in _zone_names()
    }


def _parse_language(typed: str) -> str:
    if not (language := find_language(typed)):
        raise ValueError(f"it does not speak '{typed}'; choose from {', '.join(languages())}")
    return language


def _fold(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _names_as_references(value: object) -> object:
    return {name: f"${{{name}}}" for name in value} if isinstance(value, list | tuple) else value


# Marks a list of short items, which YAML may also give on one line as `a, b`. A list of sentences may not.
COMMA_SEPARATED = object()

AnyCase = BeforeValidator(_fold)
Duration = Annotated[float, BeforeValidator(parse_duration)]
HourSpan = Annotated[Hours, PlainValidator(parse_hours)]
Zone = Annotated[ZoneInfo, PlainValidator(parse_zone)]
LanguageCode = Annotated[str, AfterValidator(_parse_language)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
DiscordId = Annotated[int, Field(gt=0, lt=2**63)]
Phrases = Annotated[tuple[str, ...], COMMA_SEPARATED]
Variables = Annotated[dict[str, str], BeforeValidator(_names_as_references), COMMA_SEPARATED]
Name = Annotated[str, AnyCase, Field(min_length=1, max_length=64)]


def _check_address(typed: str) -> str:
    address = typed.strip()
    if len(address) > LONGEST_ADDRESS:
        raise ValueError(f"this address is too long; {LONGEST_ADDRESS:,} characters is the most")
    if len(address.split()) > 1 or ",http" in address:
        raise ValueError("give one address on each dashed line, with no spaces in it")
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError("this is not a web address; write it in full, like https://example.org/feed.xml")
    return address


def _check_count(addresses: tuple[str, ...]) -> tuple[str, ...]:
    if len(addresses) > MOST_FEEDS:
        raise ValueError(f"this list has {len(addresses)} feeds; {MOST_FEEDS} is the most")
    return addresses


FeedAddresses = Annotated[tuple[Annotated[str, AfterValidator(_check_address)], ...], AfterValidator(_check_count)]
DocsPlace = Annotated[str, AfterValidator(lambda typed: _check_address(typed) if "://" in typed else typed.strip())]
