"""The buttons and menus of /friend. Each one's id holds all that a click needs, so a panel outlives a restart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import discord
from discord import ui

from bot.config.friendship import LANGUAGES, Relationship
from bot.config.settings import USUAL_HOURS, BackoffPolicy
from bot.config.values import Hours
from bot.domain.member import Terms
from bot.domain.place import Place
from cogs.commands.friend_zones import REGIONS, region_of, zone_labels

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
