"""An offer: a short message whose buttons let a member decide what the bot could only guess."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Choice(StrEnum):
    """What a button does. Posted buttons hold these values, so none may be renamed."""

    END_FRIENDSHIP = auto()
    RESUME_CHECK_INS = auto()
    FORGET_ITEM = auto()
    DISMISS = auto()


@dataclass(frozen=True, slots=True)
class Button:
    """All that a press needs. It travels with the posted message, so it works after a restart."""

    label: str
    choice: Choice
    member: int  # who alone may press it
    target: int = 0  # the id of what it acts on


@dataclass(frozen=True, slots=True)
class Notice:
    """A message that code wrote. With buttons, it is an offer."""

    text: str = field(repr=False)
    buttons: tuple[Button, ...] = ()
