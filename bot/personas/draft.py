"""Converts a character to and from what an admin types, and merges admins' edits."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from bot.base.errors import UserError
from bot.base.translation import mark, tr, tr_preset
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
        raise UserError(tr("a name takes 1 to {longest_name} characters, as on Discord", longest_name=LONGEST_NAME))
    return name


def read_age(typed: str) -> int:
    if not re.fullmatch(r"\d{1,4}", typed.strip()):
        raise UserError(
            tr(
                "'{typed}' is not an age; give whole years from {youngest} to {oldest}",
                typed=typed,
                youngest=YOUNGEST,
                oldest=OLDEST,
            )
        )
    if int(typed) < YOUNGEST:
        raise UserError(tr("a persona must be an adult; give an age of {youngest} or more", youngest=YOUNGEST))
    return int(typed)


def read_percent(typed: str) -> int:
    number = re.fullmatch(r"(\d{1,3}) *%?", typed.strip())
    if not number or int(number[1]) > 100:
        raise UserError(tr("'{typed}' is not a percentage; give a whole number from 0 to 100", typed=typed))
    return int(number[1])


def read_emotions(typed: str) -> dict[str, int]:
    """Parses `joy=80, anger=10` into percentages by emotion. Colons, spaces and percent signs are accepted too."""
    pairs = _EMOTION.findall(typed.lower())
    if not pairs or _EMOTION.sub("", typed.lower()).strip(" ,;"):
        raise UserError(
            tr("cannot read the emotions '{typed}'; give whole percentages, like joy=80,anger=10", typed=typed)
        )
    names = _few([name for name, _ in pairs])
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UserError(tr("the emotion '{twice}' is given twice; keep one", twice=twice))
    return {name.replace(" ", "_"): read_percent(percent) for name, percent in pairs}


def read_interests(typed: str) -> tuple[str, ...]:
    items = (one_line(item, 1000) for item in re.split("[,;]", typed))
    return _few(list(dict.fromkeys(filter(None, items))))


def _few(items: list[str]) -> tuple[str, ...]:
    if not 0 < len(items) <= MOST_ITEMS or any(len(item) > LONGEST_ITEM for item in items):
        raise UserError(
            tr(
                "give 1 to {most_items} items, with commas between, of up to {longest_item} characters each",
                most_items=MOST_ITEMS,
                longest_item=LONGEST_ITEM,
            )
        )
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
        raise UserError(tr("write each busy time like `13:00-14:00, reading`, in 100 characters at most.")) from None


def _read_examples(typed: str, name: str) -> object:
    if not (examples := tuple(examples_in(typed, (name,), verbatim=True))):
        raise UserError(tr("write each example as a line that starts with `User:`, and one that starts with `Bot:`."))
    return examples


BOXES = {
    "name": FieldBox(mark("Name"), mark("What members call it")),
    "aliases": FieldBox(
        mark("Other names"), mark("It answers to these too. With commas"), ", ".join, lambda t: _split(t, ",")
    ),
    "description": FieldBox(mark("Description"), mark("Who it is, such as: You are a calm ferry pilot.")),
    "voice": FieldBox(mark("Voice"), mark("How it writes")),
    "examples": FieldBox(
        mark("Examples"),
        mark("Lines that start with User: and with Bot:"),
        lambda examples: "\n".join(f"User: {example.member}\nBot: {example.reply}" for example in examples),
    ),
    "backstory": FieldBox(mark("Backstory"), mark("Its past and its world")),
    "scenario": FieldBox(mark("Scenario"), mark("Where it is now")),
    "schedule": FieldBox(
        mark("Busy"),
        mark("One a line, such as: 13:00-14:00, reading"),
        lambda schedule: "\n".join(f"{each.hours}, {each.doing}" for each in schedule),
        _read_schedule,
    ),
    "age": FieldBox(mark("Age"), mark("How old it comes across; 18 or more"), read=read_age),
    "emotions": FieldBox(
        mark("Emotions"),
        mark("In percent, such as: joy=80, anger=10"),
        lambda emotions: ", ".join(f"{name.replace('_', ' ')}={percent}" for name, percent in emotions.items()),
        read_emotions,
    ),
    "interests": FieldBox(mark("Interests"), mark("One a line"), "\n".join, _split),
    "passions": FieldBox(mark("Passions"), mark("One a line"), "\n".join, _split),
    "fears": FieldBox(mark("Fears"), mark("One a line"), "\n".join, _split),
}


def box_text(character: Persona, field: str) -> str:
    value = character.names[1:] if field == "aliases" else _translated(getattr(character, field))
    return BOXES[field].show(value) if value else ""


def _translated(value: Any) -> Any:
    """A field's value, with whatever comes from a shipped preset in the reader's language."""
    match value:
        case str():
            return tr_preset(value)
        case dict():
            return {tr_preset(name): each for name, each in value.items()}
        case BaseModel():
            return value.model_copy(update={name: _translated(each) for name, each in value})
    return tuple(map(_translated, value)) if type(value) is tuple else value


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
