"""The schema of a persona file, with the friendship levels that it may set a pace for."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from bot.base.durations import HOUR_S, MINUTE_S
from bot.config.lore import LoreEntry
from bot.config.settings import Section
from bot.config.values import Duration, HourSpan, Phrases

YOUNGEST = 18
LONGEST_NAME = 32  # as on Discord

_TAG = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_NAME_PART = re.compile(r"[^\s,.*\"“”_]+")
_DIVIDER = re.compile(r"[|｜/\\:：;!?&+~—–•\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]| - ")  # emoji too
_DETERMINERS = ("the", "a", "an", "your", "my")
_TITLE = re.compile(
    "mr|mrs|ms|miss|mister|madam|dr|doctor|prof|professor|sir|dame|lady|lord|king|queen|prince|princess"
    "|captain|capt|commander|general|sergeant|sgt|officer|detective|agent|master|chef|coach|nurse|saint|st|father|mother"
    "|sister|brother|aunt|auntie|uncle|grandma|granny|grandpa|old|young|little|big|man|ai|bot"
)
_JOB = re.compile("master|assistant|helper|keeper|guide|support|simulator|generator|rpg")

Percent = Annotated[int, Field(ge=0, le=100), BeforeValidator(lambda typed: str(typed).rstrip("% "))]


class Relationship(StrEnum):
    INSEPARABLE = "inseparable"
    CLOSE_FRIEND = "close_friend"
    FRIEND = "friend"
    JUST_MET = "just_met"


class Cadence(Section):
    gap: Annotated[Duration, Field(ge=10 * MINUTE_S)]  # of quiet, before the persona's eagerness scales it
    per_day: Annotated[int, Field(ge=1, le=24)]


CADENCES = {
    Relationship.INSEPARABLE: Cadence(gap=HOUR_S, per_day=12),
    Relationship.CLOSE_FRIEND: Cadence(gap=3 * HOUR_S, per_day=6),
    Relationship.FRIEND: Cadence(gap=6 * HOUR_S, per_day=3),
    Relationship.JUST_MET: Cadence(gap=12 * HOUR_S, per_day=2),
}

# A member picks from these, so that no free text of theirs stands in every prompt. A Discord menu holds 25 entries.
LANGUAGES = (
    *("Arabic", "Chinese", "Czech", "Danish", "Dutch", "English", "Finnish", "French", "German", "Greek", "Hebrew"),
    *("Hindi", "Indonesian", "Italian", "Japanese", "Korean", "Norwegian", "Polish", "Portuguese", "Russian"),
    *("Spanish", "Swedish", "Turkish", "Ukrainian"),
)


class Example(Section):
    """Something a member might say, and how this character would answer."""

    member: str
    reply: str


class Occupation(Section):
    hours: Annotated[HourSpan, PlainSerializer(str)]
    doing: Annotated[str, Field(min_length=1, max_length=100)]


class Persona(Section):
    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
    aliases: Phrases = ()
    answers_to_first_name: bool = True
    description: str = ""
    voice: str = ""
    interests: Phrases = ()
    age: Annotated[int, Field(ge=YOUNGEST)] | None = None  # how old it comes across
    emotions: dict[str, Percent] = {}  # noqa: RUF012 (pydantic copies it)
    backstory: str = ""
    scenario: str = ""
    roleplay: bool = False  # it may tell of a life of its own, and write *actions*
    passions: Phrases = ()
    fears: Phrases = ()
    examples: tuple[Example, ...] = ()
    lore: tuple[LoreEntry, ...] = ()
    eagerness: Annotated[float, Field(ge=0.25, le=4)] = 1  # multiplies the gap before it texts a friend first
    cadence: dict[Relationship, Cadence] = {}  # noqa: RUF012 (pydantic copies it)
    schedule: tuple[Occupation, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        first = first_name(self.name) if self.answers_to_first_name else ""
        return tuple(dict.fromkeys(filter(None, (self.name, *self.aliases, first))))


@lru_cache(1024)
def first_name(name: str) -> str:
    """Extracts the first name: Elara from "Dr. Elara Voss 🌙". Empty for a job, "The Night Shift" or "Shift | Pell"."""
    pieces = [piece for piece in _DIVIDER.split(_TAG.sub(" ", name)) if any(map(str.isalnum, piece))]
    parts: list[str] = _NAME_PART.findall(pieces[0]) if len(pieces) == 1 else []
    if not parts or parts[0].lower() in _DETERMINERS or (len(parts) == 2 and _JOB.fullmatch(parts[1].lower())):
        return ""
    first = next((part for part in parts if len(part) > 1 and not _TITLE.fullmatch(part.lower())), "")
    return "" if first.lower() in _DETERMINERS else first
