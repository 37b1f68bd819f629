"""The labels that messages are classified with: cues, subjects and speech acts. Examples define each."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Cue(StrEnum):
    # Manners
    DISTRESS = auto()  # self-harm too
    SELF_HARM = auto()
    CRISIS = auto()  # self-harm beyond doubt; it has no file
    HOSTILITY = auto()  # also a moderator stepping in
    GRAVE = auto()  # distress or hostility beyond doubt; it has no file
    RIBBING = auto()
    CORRECTION = auto()
    HUSH = auto()
    FOR_NOW = auto()
    FAREWELL = auto()
    LEAVING = auto()  # a farewell beyond doubt; it has no file
    THANKS = auto()
    ACKNOWLEDGEMENT = auto()
    QUESTION = auto()
    OPEN_QUESTION = auto()
    WITHDRAWN = auto()
    ASKS_IF_BOT = auto()
    SENSITIVE = auto()
    RISKY = auto()
    HARMFUL = auto()  # risky beyond doubt; it has no file
    CALLS_NAME = auto()
    # Wishes about being texted first
    STOP_TEXTING = auto()
    TEXT_LESS = auto()
    TEXT_MORE = auto()
    TEXT_MORNINGS = auto()
    TEXT_AFTERNOONS = auto()
    TEXT_EVENINGS = auto()
    TEXT_ANY_TIME = auto()
    # What there is to take up
    NEWS = auto()
    MEMORABLE = auto()
    PLAN = auto()
    GOOD_NEWS = auto()
    MISHAP = auto()
    OPINION = auto()
    JOKE = auto()
    NEWCOMER = auto()
    SHOWS_WORK = auto()
    EFFORT = auto()
    TREAT = auto()
    ANIMAL = auto()
    MUSIC = auto()
    FONDNESS = auto()
    STANDS_ALONE = auto()
    WANTS_DETAIL = auto()
    CATCH_UP = auto()
    NEEDS_HELP = auto()
    GENERAL_QUESTION = auto()
    ABOUT_HERE = auto()
    ASKS_IF_SAFE = auto()
    REMINDER = auto()
    ITS_LIFE = auto()
    ITS_ABILITIES = auto()
    OUT_OF_REACH = auto()


Cues = frozenset[Cue]


@dataclass(frozen=True, slots=True)
class Read:
    """A request to read the cues in some of a room's lines. Answer with `CuesRead`."""

    room: str
    lines: tuple[tuple[int, str], ...] = field(repr=False)  # id and text
    names: tuple[str, ...]  # of the personas
    urgent: bool  # somebody awaits an answer
    owner: int  # the server, or a DM's member; owners take turns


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
    DOES_NOT_KNOW = auto()
    OUTCOME = auto()  # a member tells how something went
    OTHER = auto()  # anything else that a member says


@dataclass(frozen=True, slots=True)
class Gist:
    subjects: frozenset[Subject] = frozenset()  # that the bot raises in it, or that a member settles
    acts: frozenset[Act] = frozenset()
    likeness: float = 0  # between its matter and the draft's, as a cosine
