"""Converts a character to and from what an admin types, and merges admins' edits."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.base.errors import UserError
from bot.config.persona import LONGEST_NAME, YOUNGEST, Occupation, Persona
from bot.personas.card import starts_with_common_word
from bot.personas.dialogue import examples_in
from bot.text.prompt_safe import one_line

USUAL_EMOTIONS = {"joy": 60, "curiosity": 60, "affection": 60, "sadness": 20, "anger": 10, "anxiety": 20}
OLDEST = 9999  # room for a dragon
MOST_ITEMS = 8
LONGEST_ITEM = 40

_EMOTION = re.compile(r"([^\W\d_]+(?: [^\W\d_]+)?) *[=: ] *(\d{1,9}) *%?")

IDENTITY = ("name", "description", "voice", "examples")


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


@dataclass(frozen=True, slots=True)
class FieldBox:
    label: str
    hint: str
    show: Callable[[Any], str] = str
    read: Callable[[str], object] = str


def _split(typed: str, separator: str = "\n") -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, typed.split(separator))))


def _read_schedule(typed: str) -> tuple[Occupation, ...]:
    lines = (line.partition(",") for line in _split(typed))
    try:
        return tuple(Occupation.model_validate({"hours": hours, "doing": doing.strip()}) for hours, _, doing in lines)
    except ValueError:
        raise UserError("write each busy time like `13:00-14:00, reading`, in 100 characters at most.") from None


def _read_examples(typed: str, name: str) -> object:
    if not (examples := tuple(examples_in(typed, (name,), verbatim=True))):
        raise UserError("write each example as a line that starts with `User:`, and one that starts with `Bot:`.")
    return examples


BOXES = {
    "name": FieldBox("Name", "What members call it"),
    "aliases": FieldBox("Other names", "It answers to these too. With commas", ", ".join, lambda t: _split(t, ",")),
    "description": FieldBox("Description", "Who it is, such as: You are a calm ferry pilot."),
    "voice": FieldBox("Voice", "How it writes"),
    "examples": FieldBox(
        "Examples",
        "Lines that start with User: and with Bot:",
        lambda examples: "\n".join(f"User: {example.member}\nBot: {example.reply}" for example in examples),
    ),
    "backstory": FieldBox("Backstory", "Its past and its world"),
    "scenario": FieldBox("Scenario", "Where it is now"),
    "schedule": FieldBox(
        "Busy",
        "One a line, such as: 13:00-14:00, reading",
        lambda schedule: "\n".join(f"{each.hours}, {each.doing}" for each in schedule),
        _read_schedule,
    ),
    "age": FieldBox("Age", "How old it comes across; 18 or more", read=read_age),
    "emotions": FieldBox(
        "Emotions",
        "In percent, such as: joy=80, anger=10",
        lambda emotions: ", ".join(f"{name.replace('_', ' ')}={percent}" for name, percent in emotions.items()),
        read_emotions,
    ),
    "interests": FieldBox("Interests", "One a line", "\n".join, _split),
    "passions": FieldBox("Passions", "One a line", "\n".join, _split),
    "fears": FieldBox("Fears", "One a line", "\n".join, _split),
}


def box_text(character: Persona, field: str) -> str:
    value = character.names[1:] if field == "aliases" else getattr(character, field)
    return BOXES[field].show(value) if value else ""


def edited(character: Persona, typed: Mapping[str, str]) -> Persona:
    """Returns the character with the typed text applied, by field. An empty box clears its field."""
    blank = Persona.model_construct(name="")
    changes = {field: BOXES[field].read(text) if text else getattr(blank, field) for field, text in typed.items()}
    name = typed.get("name") or character.name
    if typed.get("examples"):
        changes["examples"] = _read_examples(typed["examples"], name)
    if "aliases" in typed:
        changes["answers_to_first_name"] = False  # the box showed it, so it is among them if it is wanted
    elif "name" in typed:
        is_common = starts_with_common_word(name, typed.get("description", ""))
        changes |= {"aliases": (), "answers_to_first_name": not is_common}  # the others were the old name's
    return character.model_copy(update=changes)


def is_somebody_else(character: Persona, origin: Persona) -> bool:
    """True once the name and description are new, and none of the origin's voice and examples is left."""
    same = [field for field in IDENTITY if getattr(origin, field) == getattr(character, field)]
    return not any(field == "description" or getattr(origin, field) for field in same)


def without_inherited(character: Persona, origin: Persona) -> Persona:
    """Resets every field that still equals the origin's, such as story, traits and lore. The two switches are kept."""
    changed = {field: value for field, value in character if value != getattr(origin, field)}
    switches = character.model_dump(include={"roleplay", "answers_to_first_name"})
    return Persona(**changed | switches)


def merged(base: Persona, ours: Persona, theirs: Persona) -> tuple[Persona, list[str]]:
    """Three-way merge by field. Where both changed a field, ours wins and the field is listed."""
    changes = {field: value for field, value in ours if value != getattr(base, field)}
    clashes = [field for field, value in changes.items() if getattr(theirs, field) not in (value, getattr(base, field))]
    return theirs.model_copy(update=changes), clashes
