"""An offer: a short message whose buttons let a member decide what the bot could only guess."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.domain.member_requests import TimeQuestion


class Choice(StrEnum):
    """What a button does. Posted buttons hold these values, so none may be renamed."""

    END_FRIENDSHIP = auto()
    RESUME_CHECK_INS = auto()
    FORGET_ITEM = auto()
    DISMISS = auto()
    CHANGE_REMINDER = auto()
    CANCEL_REMINDER = auto()
    JOIN_REMINDER = auto()
    SNOOZE_REMINDER = auto()
    POSTPONE_REMINDER = auto()  # a snooze until a time of their choice
    STOP_REMINDER = auto()  # a repeating one, from its delivery

    @property
    def asks_for_a_time(self) -> bool:
        return self in (Choice.CHANGE_REMINDER, Choice.POSTPONE_REMINDER)

    @property
    def answers_privately(self) -> bool:
        """Whether a press gets a private reply. Otherwise the outcome replaces the button's message."""
        return self in (Choice.JOIN_REMINDER, Choice.SNOOZE_REMINDER, Choice.POSTPONE_REMINDER, Choice.STOP_REMINDER)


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


def reminder_in(buttons: Iterable[Button]) -> int:
    """The id of the reminder that a message with these buttons shows, or 0."""
    return next((button.target for button in buttons if button.choice.endswith("_reminder")), 0)
