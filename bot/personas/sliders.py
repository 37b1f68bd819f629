"""Parses and validates what is typed for a new persona: name, age, emotions and interests."""

import re

from bot.base.errors import UserError
from bot.config.persona import LONGEST_NAME, YOUNGEST
from bot.text.prompt_safe import one_line

USUAL_EMOTIONS = {"joy": 60, "curiosity": 60, "affection": 60, "sadness": 20, "anger": 10, "anxiety": 20}
OLDEST = 9999  # room for a dragon
MOST_ITEMS = 8
LONGEST_ITEM = 40

_EMOTION = re.compile(r"([^\W\d_]+(?: [^\W\d_]+)?) *[=: ] *(\d{1,9}) *%?")


def read_name(typed: str) -> str:
    name = one_line(typed, 1000)
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"a name takes 1 to {LONGEST_NAME} characters, as on Discord")
    return name


def read_age(typed: str) -> int:
    if not re.fullmatch(r"\d{1,4}", typed.strip()):
        raise UserError(f"'{typed}' is not an age; give whole years from {YOUNGEST} to {OLDEST}")
    if int(typed) < YOUNGEST:
        raise UserError(f"a persona must be an adult; give an age of {YOUNGEST} or more")
    return int(typed)


def read_percent(typed: str) -> int:
    number = re.fullmatch(r"(\d{1,3}) *%?", typed.strip())
    if not number or int(number[1]) > 100:
        raise UserError(f"'{typed}' is not a percentage; give a whole number from 0 to 100")
    return int(number[1])


def read_emotions(typed: str) -> dict[str, int]:
    """Parses `joy=80, anger=10` into percentages by emotion. Colons, spaces and percent signs are accepted too."""
    pairs = _EMOTION.findall(typed.lower())
    if not pairs or _EMOTION.sub("", typed.lower()).strip(" ,;"):
        raise UserError(f"cannot read the emotions '{typed}'; give whole percentages, like joy=80,anger=10")
    names = _few([name for name, _ in pairs], "emotions")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UserError(f"the emotion '{twice}' is given twice; keep one")
    return {name.replace(" ", "_"): read_percent(percent) for name, percent in pairs}


def read_interests(typed: str) -> tuple[str, ...]:
    items = (one_line(item, 1000) for item in re.split("[,;]", typed))
    return _few(list(dict.fromkeys(filter(None, items))), "interests")


def _few(items: list[str], kind: str) -> tuple[str, ...]:
    if not 0 < len(items) <= MOST_ITEMS or any(len(item) > LONGEST_ITEM for item in items):
        raise UserError(f"give 1 to {MOST_ITEMS} {kind}, with commas between, of up to {LONGEST_ITEM} characters each")
    return tuple(items)
