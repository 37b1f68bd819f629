"""Messages that code writes, not the model: fixed texts and emoji, and the buttons that go with them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.base.translation import local_duration, mark, tr, trn
from bot.config.persona import Cadence
from bot.domain.member import TimeQuestion

JOINED = mark(
    "Hi, I'm {name}, an AI chat bot. I answer when you talk to me, and chime in by myself only where "
    "an admin allows it with `/setup`. `/why` explains what I do, and `/me` shows and erases what I "
    "keep about you."
)
ACTIVE = mark("Hi, I'm {name}, an AI chat bot. I'll chime in here now and then. `/why` explains my timing.")
CHAT = mark("Hi, I'm {name}, an AI chat bot. I answer every message here. Start one with `//` and I'll leave it alone.")
HELP = mark("Hi, I'm {name}, an AI chat bot. I answer each new question here once, if the docs have something on it.")
MODEL_DOWN = mark("Sorry, I can't think right now. Try me again in a little while.")
CANNOT_READ = mark("Sorry, I can't read messages properly right now, so I won't guess. Try me again in a little while.")
TOO_RISKY = mark(
    "That sounds like somebody could get hurt, so I won't help with it or call it fine. Please don't risk it."
)
NO_JUDGE_OF_SAFETY = mark(
    "I can be badly wrong about what is safe. If somebody could get hurt, don't go by what I say."
)
CAN_ONLY_CHAT = mark("I can only chat. I can't look anything up live, and I can't send, book or buy anything.")
ONLY_A_GUESS = mark("Unless I quote a source, I am only guessing about this server.")
NO_REMINDER_SET = mark("This message sets or changes no reminder. `/remind` does that.")
MODEL_DOWN_EMOJI = "😵‍💫"
CAPPED = mark("Sorry, I have hit my limit for today. It starts afresh at midnight UTC.")
CAPPED_EMOJI = "🪫"
MEMBER_CAPPED = mark("That's as much as I may answer one person in a day. It starts afresh at midnight UTC.")
BREAK = mark("That's as much as I may answer one person in an hour. Try me again in {wait}.")
HINT_TAKEN_EMOJI = "👍"
NOTHING_TO_SAY_EMOJI = "👀"
TOO_MANY_EMOJI = "😵"
FRIEND_ENDED = mark("Okay, I won't text you first any more. I'll still answer, and `/friend` starts it again.")
FRIEND_PAUSED = mark("In case you want me to stop texting you first, I have paused that. Nothing is erased.")
FRIEND_HOURS = mark("Okay, I'll only text you first within {hours}, your time.")
FRIEND_PACE = mark("Okay, this is my new pace. {pace}")
FRIEND_PACE_KEPT = mark("{pace} `/friend` can take that further, or end it.")


def code_span(text: str) -> str:
    """Wraps text as one line of inline code, so that a member's words cannot become links or markup."""
    return f"`{' '.join(text.split()).replace('`', chr(39))}`" if text else ""


def timestamp(at: float, style: str = "f") -> str:
    """Discord's markup for a time, which each reader sees in their own language and time zone."""
    return f"<t:{int(at)}:{style}>"


def pace_words(cadence: Cadence) -> str:
    return trn(
        "I text first after {gap} of quiet, at most {count} time a day.",
        "I text first after {gap} of quiet, at most {count} times a day.",
        cadence.per_day,
        gap=local_duration(cadence.gap),
    )


class Choice(StrEnum):
    """What a button does. Posted buttons hold these values, so none may be renamed."""

    END_FRIENDSHIP = auto()
    RESUME_CHECK_INS = auto()
    FORGET_ITEM = auto()
    DISMISS = auto()
    CORRECT = auto()
    OPEN_FORM = auto()  # for a new reminder
    SOLVED = auto()
    NOT_IT = auto()
    CHANGE_REMINDER = auto()
    CANCEL_REMINDER = auto()
    JOIN_REMINDER = auto()
    SNOOZE_REMINDER = auto()
    POSTPONE_REMINDER = auto()  # a snooze until a time of their choice
    STOP_REMINDER = auto()  # a repeating one, from its delivery

    @property
    def asks_for_a_time(self) -> bool:
        return self in (Choice.CHANGE_REMINDER, Choice.POSTPONE_REMINDER, Choice.OPEN_FORM)

    @property
    def answers_privately(self) -> bool:
        """Whether a press gets a private reply. Otherwise the outcome replaces the button's message."""
        on_delivery = (Choice.JOIN_REMINDER, Choice.SNOOZE_REMINDER, Choice.POSTPONE_REMINDER, Choice.STOP_REMINDER)
        return self in (*on_delivery, Choice.SOLVED, Choice.NOT_IT)


@dataclass(frozen=True, slots=True)
class Button:
    """A button, with all the data needed to handle a press. The posted message holds it, so it survives a restart."""

    label: str
    choice: Choice
    member: int  # who alone may press it; 0 for anyone
    target: int = 0  # the id of what it acts on


@dataclass(frozen=True, slots=True)
class Notice:
    """A message written by code, not by the model. With buttons, it is an offer."""

    text: str = field(repr=False)
    buttons: tuple[Button, ...] = ()
    question: TimeQuestion | None = None


def form_button(member: int, message: int) -> Button:
    return Button(tr("Set a reminder"), Choice.OPEN_FORM, member, message)


def reminder_in(buttons: Iterable[Button]) -> int:
    """The id of the reminder that a message with these buttons shows, or 0."""
    return next((button.target for button in buttons if button.choice.endswith("_reminder")), 0)
