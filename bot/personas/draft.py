"""Converts a character to and from the text boxes of the /persona panel, and merges admins' edits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.base.errors import UserError
from bot.config.persona import Occupation, Persona
from bot.personas.dialogue import examples_in
from bot.personas.naming import starts_with_common_word
from bot.personas.sliders import read_age, read_emotions

IDENTITY = ("name", "description", "voice", "examples")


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
