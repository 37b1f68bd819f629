"""The buttons and menus of /friend. Each one's id holds all that a click needs, so a panel outlives a restart."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any
from zoneinfo import ZoneInfo

import discord
from babel.dates import get_timezone_location, get_timezone_name
from discord import ui

from bot.base.translation import current_language, mark, tr
from bot.commands.friends import RELATIONSHIPS, practised_name
from bot.config.persona import LANGUAGES, Relationship
from bot.config.settings import USUAL_HOURS, BackoffPolicy
from bot.config.values import Hours
from bot.domain.member import Terms
from bot.domain.place import Place

# Each stands for the places that share its clock. Babel has its city's name in each language.
REGIONS = {
    mark("Americas"): """America/Anchorage America/Los_Angeles America/Vancouver America/Phoenix America/Denver
        America/Edmonton America/Mexico_City America/Chicago America/Winnipeg America/Bogota America/New_York
        America/Caracas America/Halifax America/Santiago America/St_Johns America/Sao_Paulo""",
    mark("Europe"): "UTC Europe/London Europe/Berlin Europe/Athens Europe/Istanbul Europe/Moscow",
    mark("Africa"): "Africa/Abidjan Africa/Casablanca Africa/Lagos Africa/Johannesburg Africa/Cairo Africa/Nairobi",
    mark("Asia"): """Asia/Jerusalem Asia/Beirut Asia/Riyadh Asia/Tehran Asia/Dubai Asia/Kabul Asia/Karachi Asia/Kolkata
        Asia/Kathmandu Asia/Dhaka Asia/Yangon Asia/Bangkok Asia/Singapore Asia/Tokyo Asia/Vladivostok""",
    mark("Oceania"): """Australia/Perth Australia/Darwin Australia/Adelaide Australia/Brisbane Australia/Sydney
        Pacific/Fiji Pacific/Auckland Pacific/Honolulu""",
}
_BY_PREFIX = {prefix: region for region, zones in REGIONS.items() for prefix in re.findall(r"(\w+)/", zones)}

ID_PATTERN = r"friend:(?P<member>\d+):(?P<action>\w+):(?P<relationship>\w*):(?P<where>[^:]*)"
NO_LANGUAGE = "none"
HOURS = {
    USUAL_HOURS: mark("Daytime"),
    Hours(7 * 60, 19 * 60): mark("Early bird"),
    Hours(12 * 60, 0): mark("Late riser"),
    Hours(16 * 60, 3 * 60): mark("Night owl"),
}
POLICIES = {
    BackoffPolicy.UNTIL_ANSWERED: mark("After three unanswered: wait until I write"),
    BackoffPolicy.UNTIL_MORNING: mark("After three unanswered: try again the next day"),
}


def region_of(where: str) -> str:
    """Returns the menu region for a time zone or a region name, defaulting to Europe."""
    return where if where in REGIONS else _BY_PREFIX.get(where.split("/")[0], "Europe")


def zone_labels(where: str, now: float) -> dict[str, str]:
    """Maps the zones of `where`'s region to menu labels with their local time. An unlisted `where` is added."""
    keys = REGIONS[region_of(where)].split()
    keys = keys if not where or where in (*REGIONS, *keys) else [where, *keys]
    return {key: f"{datetime.fromtimestamp(now, ZoneInfo(key)):%H:%M} · {_zone_name(key)}" for key in keys}


def _zone_name(key: str) -> str:
    zone, language = ZoneInfo(key), current_language.get()
    city = get_timezone_location(zone, language, return_city=True)
    return f"{city} ({get_timezone_name(zone, locale=language)})"[:90] if "/" in key else key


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
    start = _button(draft, ControlKind.START, tr("Start"), discord.ButtonStyle.success)
    start.disabled = not draft.complete
    return [_relationships(draft, draft.relationship, cadence), *_zones(draft, now), start]


def zone_page(draft: TermsDraft, now: float) -> Controls:
    return [*_zones(draft, now), _button(draft, ControlKind.BACK, tr("Back"))]


def friendship(draft: TermsDraft, terms: Terms, cadence: CadenceWords, place: Place, paused: bool) -> Controls:
    hours = {str(span): f"{tr(name)}, {span}" for span, name in HOURS.items()}
    languages = {NO_LANGUAGE: tr("Not learning a language")} | {
        name: tr("Learning {language}", language=practised_name(name)) for name in LANGUAGES
    }
    controls: Controls = [
        # After "less often" no option's figures hold, and picking any of them must be possible.
        _relationships(draft, terms.relationship if terms.slowness == 1 else "", cadence),
        _menu(
            draft,
            ControlKind.HOURS,
            tr("Waking hours: {hours}", hours=terms.waking_hours),
            hours,
            str(terms.waking_hours),
        ),
        _menu(
            draft,
            ControlKind.POLICY,
            tr("After three unanswered"),
            {str(k): tr(v) for k, v in POLICIES.items()},
            terms.policy,
        ),
        _menu(draft, ControlKind.LANGUAGE, tr("A language you are learning"), languages, terms.language or NO_LANGUAGE),
        _button(draft, ControlKind.SHOW_ZONES, tr("Time zone")),
    ]
    if place.key in terms.rooms:
        controls.append(_button(draft, ControlKind.DROP_ROOM, tr("Stop writing to me in this channel")))
    elif not place.is_dm:
        controls.append(_button(draft, ControlKind.ADD_ROOM, tr("Also write to me in this channel")))
    if paused:
        controls.append(_button(draft, ControlKind.RESUME, tr("Resume"), discord.ButtonStyle.success))
    return [*controls, _button(draft, ControlKind.END, tr("End"), discord.ButtonStyle.danger)]


def _relationships(draft: TermsDraft, chosen: str, cadence: CadenceWords) -> ui.Select[Any]:
    labels = {each.value: tr(name) for each, name in RELATIONSHIPS.items()}
    menu = _menu(draft, ControlKind.RELATIONSHIP, tr("Relationship: how often I may text first"), labels, chosen)
    for option in menu.options:
        option.description = cadence(Relationship(option.value))
    return menu


def _zones(draft: TermsDraft, now: float) -> Controls:
    return [
        _menu(draft, ControlKind.REGION, tr("Region"), {name: tr(name) for name in REGIONS}, region_of(draft.where)),
        _menu(
            draft,
            ControlKind.ZONE,
            tr("Time zone: what time is it for you?"),
            zone_labels(draft.where, now),
            draft.where,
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
