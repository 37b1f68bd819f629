"""The buttons and menus of /friend. Each one's id holds all that a click needs, so a panel outlives a restart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import ui

from bot.config.persona import LANGUAGES, Relationship
from bot.config.settings import USUAL_HOURS, BackoffPolicy
from bot.config.values import Hours
from bot.domain.member import Terms
from bot.domain.place import Place

REGIONS = {
    "Americas": {
        "America/Anchorage": "Alaska",
        "America/Los_Angeles": "Los Angeles, Seattle, Tijuana",
        "America/Vancouver": "Vancouver",
        "America/Phoenix": "Arizona, Yukon",
        "America/Denver": "Denver, Salt Lake City",
        "America/Edmonton": "Calgary, Edmonton",
        "America/Mexico_City": "Mexico City, Central America, Saskatchewan",
        "America/Chicago": "Chicago, Houston",
        "America/Winnipeg": "Winnipeg",
        "America/Bogota": "Bogotá, Lima, Quito, Panama, Jamaica",
        "America/New_York": "New York, Toronto, Miami",
        "America/Caracas": "Caracas, La Paz, Puerto Rico, Manaus",
        "America/Halifax": "Halifax, Bermuda",
        "America/Santiago": "Santiago",
        "America/St_Johns": "Newfoundland",
        "America/Sao_Paulo": "São Paulo, Buenos Aires, Montevideo",
    },
    "Europe": {
        "UTC": "UTC, Reykjavík",
        "Europe/London": "London, Dublin, Lisbon",
        "Europe/Berlin": "Berlin, Paris, Madrid, Rome, Warsaw, Stockholm",
        "Europe/Athens": "Athens, Kyiv, Helsinki, Bucharest",
        "Europe/Istanbul": "Istanbul",
        "Europe/Moscow": "Moscow, Minsk",
    },
    "Africa": {
        "Africa/Abidjan": "Abidjan, Accra, Dakar",
        "Africa/Casablanca": "Casablanca",
        "Africa/Lagos": "Lagos, Kinshasa, Algiers, Tunis",
        "Africa/Johannesburg": "Johannesburg, Harare, Khartoum",
        "Africa/Cairo": "Cairo",
        "Africa/Nairobi": "Nairobi, Addis Ababa, Dar es Salaam",
    },
    "Asia": {
        "Asia/Jerusalem": "Jerusalem, Tel Aviv",
        "Asia/Beirut": "Beirut",
        "Asia/Riyadh": "Riyadh, Baghdad, Doha, Amman",
        "Asia/Tehran": "Tehran",
        "Asia/Dubai": "Dubai, Baku, Tbilisi",
        "Asia/Kabul": "Kabul",
        "Asia/Karachi": "Karachi, Tashkent, Yekaterinburg",
        "Asia/Kolkata": "India, Sri Lanka",
        "Asia/Kathmandu": "Kathmandu",
        "Asia/Dhaka": "Dhaka, Bishkek",
        "Asia/Yangon": "Yangon",
        "Asia/Bangkok": "Bangkok, Jakarta, Hanoi, Novosibirsk",
        "Asia/Singapore": "Singapore, Beijing, Manila, Taipei, Kuala Lumpur",
        "Asia/Tokyo": "Tokyo, Seoul",
        "Asia/Vladivostok": "Vladivostok",
    },
    "Oceania": {
        "Australia/Perth": "Perth",
        "Australia/Darwin": "Darwin",
        "Australia/Adelaide": "Adelaide",
        "Australia/Brisbane": "Brisbane, Port Moresby, Guam",
        "Australia/Sydney": "Sydney, Melbourne, Hobart",
        "Pacific/Fiji": "Fiji",
        "Pacific/Auckland": "New Zealand",
        "Pacific/Honolulu": "Hawaii, Tahiti",
    },
}
_BY_PREFIX = {prefix: region for region, zones in REGIONS.items() for prefix in {key.split("/")[0] for key in zones}}

ID_PATTERN = r"friend:(?P<member>\d+):(?P<action>\w+):(?P<relationship>\w*):(?P<where>[^:]*)"
NO_LANGUAGE = "none"
HOURS = {
    USUAL_HOURS: "Daytime",
    Hours(7 * 60, 19 * 60): "Early bird",
    Hours(12 * 60, 0): "Late riser",
    Hours(16 * 60, 3 * 60): "Night owl",
}
POLICIES = {
    BackoffPolicy.UNTIL_ANSWERED: "After three unanswered: wait until I write",
    BackoffPolicy.UNTIL_MORNING: "After three unanswered: try again the next day",
}


def region_of(where: str) -> str:
    """Returns the menu region for a time zone or a region name, defaulting to Europe."""
    return where if where in REGIONS else _BY_PREFIX.get(where.split("/")[0], "Europe")


def zone_labels(where: str, now: float) -> dict[str, str]:
    """Maps the zones of `where`'s region to menu labels with their local time. An unlisted `where` is added."""
    places = REGIONS[region_of(where)]
    if where and where not in REGIONS and where not in places:
        places = {where: where.replace("_", " ")} | places
    return {key: f"{datetime.fromtimestamp(now, ZoneInfo(key)):%H:%M} · {name}" for key, name in places.items()}


class ControlKind(StrEnum):
    RELATIONSHIP = auto()
    REGION = auto()
    ZONE = auto()
    START = auto()
    HOURS = auto()
    POLICY = auto()
    LANGUAGE = auto()
    SHOW_ZONES = auto()
    BACK = auto()
    ADD_ROOM = auto()
    DROP_ROOM = auto()
    RESUME = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class TermsDraft:
    """A member's unsaved choices on the /friend panel, which are carried in each control's id."""

    member: int
    relationship: str = ""
    where: str = ""  # a zone, or so far only its region

    @property
    def complete(self) -> bool:
        return bool(self.relationship and self.where) and self.where not in REGIONS

    def id_for(self, action: ControlKind) -> str:
        return f"friend:{self.member}:{action}:{self.relationship}:{self.where}"


Controls = list[ui.Item[Any]]
CadenceWords = Callable[[Relationship], str]


def invitation(draft: TermsDraft, cadence: CadenceWords, now: float) -> Controls:
    start = _button(draft, ControlKind.START, "Start", discord.ButtonStyle.success)
    start.disabled = not draft.complete
    return [_relationships(draft, draft.relationship, cadence), *_zones(draft, now), start]


def zone_page(draft: TermsDraft, now: float) -> Controls:
    return [*_zones(draft, now), _button(draft, ControlKind.BACK, "Back")]


def friendship(draft: TermsDraft, terms: Terms, cadence: CadenceWords, place: Place, paused: bool) -> Controls:
    hours = {str(span): f"{name}, {span}" for span, name in HOURS.items()}
    languages = {NO_LANGUAGE: "Not learning a language"} | {name: f"Learning {name}" for name in LANGUAGES}
    controls: Controls = [
        # After "less often" no option's figures hold, and picking any of them must be possible.
        _relationships(draft, terms.relationship if terms.slowness == 1 else "", cadence),
        _menu(draft, ControlKind.HOURS, f"Waking hours: {terms.waking_hours}", hours, str(terms.waking_hours)),
        _menu(
            draft, ControlKind.POLICY, "After three unanswered", {str(k): v for k, v in POLICIES.items()}, terms.policy
        ),
        _menu(draft, ControlKind.LANGUAGE, "A language you are learning", languages, terms.language or NO_LANGUAGE),
        _button(draft, ControlKind.SHOW_ZONES, "Time zone"),
    ]
    if place.key in terms.rooms:
        controls.append(_button(draft, ControlKind.DROP_ROOM, "Stop writing to me in this channel"))
    elif not place.is_dm:
        controls.append(_button(draft, ControlKind.ADD_ROOM, "Also write to me in this channel"))
    if paused:
        controls.append(_button(draft, ControlKind.RESUME, "Resume", discord.ButtonStyle.success))
    return [*controls, _button(draft, ControlKind.END, "End", discord.ButtonStyle.danger)]


def _relationships(draft: TermsDraft, chosen: str, cadence: CadenceWords) -> ui.Select[Any]:
    labels = {each.value: each.replace("_", " ").capitalize() for each in Relationship}
    menu = _menu(draft, ControlKind.RELATIONSHIP, "Relationship: how often I may text first", labels, chosen)
    for option in menu.options:
        option.description = cadence(Relationship(option.value))
    return menu


def _zones(draft: TermsDraft, now: float) -> Controls:
    return [
        _menu(draft, ControlKind.REGION, "Region", {name: name for name in REGIONS}, region_of(draft.where)),
        _menu(
            draft, ControlKind.ZONE, "Time zone: what time is it for you?", zone_labels(draft.where, now), draft.where
        ),
    ]


def _menu(
    draft: TermsDraft, action: ControlKind, placeholder: str, labels: Mapping[str, str], chosen: str
) -> ui.Select[Any]:
    options = [discord.SelectOption(label=label, value=key, default=key == chosen) for key, label in labels.items()]
    return ui.Select(custom_id=draft.id_for(action), placeholder=placeholder, options=options)


def _button(
    draft: TermsDraft, action: ControlKind, label: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> ui.Button[Any]:
    return ui.Button(custom_id=draft.id_for(action), label=label, style=style)
