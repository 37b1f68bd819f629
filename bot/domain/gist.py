"""The subjects and speech acts of a message, used to detect repeats."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Subject(StrEnum):
    """A small-talk subject, such as lunch or the weather. These codes are stored, so none may be sensitive."""

    BREAKFAST = "breakfast"
    LUNCH = "lunch"
    DINNER = "dinner"
    EATING = "eating"  # comes with every meal, so that 16:50 and 17:10 do not count as two
    COFFEE = "coffee"
    SLEEP = "sleep"
    BEDTIME = "bedtime"
    HELLO = "hello"
    GOOD_MORNING = "good_morning"
    GOOD_AFTERNOON = "good_afternoon"
    GOOD_EVENING = "good_evening"
    GOOD_NIGHT = "good_night"
    HOW_ARE_YOU = "how_are_you"
    DOING = "doing"
    DAY = "day"
    WORK = "work"
    PLANS = "plans"
    WEEKEND_PLANS = "weekend_plans"
    WEATHER = "weather"
    WHO_IS_AROUND = "who_is_around"


class Act(StrEnum):
    """A message's speech act, such as a question or congratulations, on a topic that is not a `Subject`."""

    HOW_IT_WENT = auto()
    DETAIL = auto()  # any other question
    REMARK = auto()
    LUCK = auto()
    CONGRATULATIONS = auto()
    OUTCOME = auto()  # a member tells how something went
    OTHER = auto()  # anything else that a member says


@dataclass(frozen=True, slots=True)
class Gist:
    subjects: frozenset[Subject] = frozenset()  # that the bot raises in it, or that a member settles
    acts: frozenset[Act] = frozenset()
    likeness: float = 0  # between its matter and the draft's, as a cosine
