"""Friend settings: relationship levels, how often a persona may text first, and the languages on offer."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.base.durations import HOUR_S, MINUTE_S
from bot.config.settings import Section
from bot.config.values import Duration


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
