"""Turns a character card, written for one-to-one role-play, into a persona for group chat."""

from collections import Counter
from functools import cache
from itertools import accumulate

from bot.base.errors import UserError
from bot.base.translation import tr
from bot.config.files import packaged_folder
from bot.config.lore import MOST_ENTRIES, LoreEntry
from bot.config.persona import LONGEST_NAME, Persona, first_name
from bot.personas.age import adult_age
from bot.personas.card_file import Card
from bot.personas.dialogue import examples_in, split_story
from bot.personas.lorebook import lore_from
from bot.personas.macros import MOST_READ, expanded, has_other_macros, plain, shortened
from bot.text.words import words

LONGEST_DESCRIPTION = 300
LONGEST_BACKSTORY = 1500
LONGEST_SCENARIO = 600
MOST_EXAMPLES = 10
# A persona file must stay within YAML's limits, for which every comma counts as a value.
MOST_LORE_BYTES, BYTES_A_VALUE = 850_000, 20

_NOT_IMPORTED = (
    *("system_prompt", "post_history_instructions", "alternate_greetings", "group_only_greetings"),
    *("creator_notes", "tags", "assets", "extensions"),
)


def needs_name(card: Card) -> bool:
    """Whether to ask for the character's name: the card has no nickname, and its name is too long or like a title."""
    name = plain(card.name)
    return not plain(card.nickname) and (len(name) > LONGEST_NAME or _reads_as_title(name, card))


def named(card: Card, name: str) -> Card:
    return card.model_copy(update={"name": name, "nickname": ""})


def _reads_as_title(name: str, card: Card) -> bool:
    texts = (card.description, card.personality, card.scenario, card.first_mes, card.mes_example)
    own_text = " ".join(text[:MOST_READ] for text in texts)
    return starts_with_common_word(name, own_text) or (not first_name(name) and len(words(name)) > 1)


def persona_from(card: Card) -> tuple[Persona, list[str]]:
    """Converts a card to a persona. Also returns a note on each thing that was cut or left out."""
    notes: list[str] = []
    full_name = plain(card.name)
    if not full_name:
        raise UserError(tr("the card's 'name' is empty. Give it one, and import it again."))
    called = plain(card.nickname)[:LONGEST_NAME] or shortened(full_name, LONGEST_NAME)
    is_title = _reads_as_title(full_name, card)

    def cut(field: str, text: str, limit: int) -> str:
        if len(text) > limit:
            notes.append(tr("Cut `{field}` to {limit} characters at most.", field=field, limit=limit))
        return shortened(text, limit)

    names = tuple(filter(None, (called, full_name, first_name(full_name))))
    age = adult_age("\n".join(text[:MOST_READ] for text in (card.description, card.personality, card.scenario)), names)
    told, examples = split_story(card.description, names)
    traits, more = split_story(card.personality, names)
    examples = [*examples_in(card.mes_example, names), *examples, *more]
    examples = examples or examples_in("{{char}}: " + " ".join(card.first_mes[:MOST_READ].split()), names)
    age = age or adult_age("\n".join(example.reply for example in examples[:MOST_EXAMPLES]), names)
    personality, story = expanded(traits, called), expanded(told, called)
    # The built-in model is shown only the description, so without a personality the story's start stands in.
    description = cut("personality", personality, LONGEST_DESCRIPTION) or shortened(story, LONGEST_DESCRIPTION)
    persona = Persona(
        name=(name := cut("name", full_name, LONGEST_NAME)),
        aliases=(called,) if called != name else (),
        answers_to_first_name=not is_title,
        description=description,
        age=age,
        backstory=cut("description", story, LONGEST_BACKSTORY) if story != description else "",
        scenario=cut("scenario", expanded(card.scenario, called), LONGEST_SCENARIO),
        roleplay=True,
        examples=tuple(examples[:MOST_EXAMPLES]),
        lore=_lore(card.character_book, called, notes) if card.character_book else (),
    )
    if len(examples) > MOST_EXAMPLES:
        notes.append(
            tr("Kept the first {most_examples} of {count} examples.", most_examples=MOST_EXAMPLES, count=len(examples))
        )
    if not examples:
        notes.append(tr("Found no example of how it talks. Add a few: the built-in model needs them."))
    if left_out := [f"`{key}`" for key in _NOT_IMPORTED if (card.model_extra or {}).get(key)]:
        notes.append(tr("Left out these parts of the card: {parts}.", parts=", ".join(left_out)))
    if any(map(has_other_macros, (card.description, card.personality, card.scenario, card.mes_example))):
        notes.append(tr("Left out macros other than {char} and {user}.", char="{{char}}", user="{{user}}"))
    return persona, notes


def _lore(book: object, called: str, notes: list[str]) -> tuple[LoreEntry, ...]:
    """Converts the card's lorebook to as many entries as fit a persona file. A faulty book is skipped, with a note."""
    try:
        entries, changes = lore_from(book, "`character_book`", called)
    except UserError as error:
        notes.append(tr("Left out the lorebook: {error}", error=error))
        return ()
    written = (entry.model_dump_json().encode() for entry in entries[:MOST_ENTRIES])
    totals = accumulate(len(each) + BYTES_A_VALUE * (each.count(b",") + 5) for each in written)
    kept = sum(total <= MOST_LORE_BYTES for total in totals)
    notes += [
        tr("Lore entries kept: {kept}.", kept=kept),
        *[tr("No more fit in a persona file.")] * (kept < len(entries)),
        *changes,
    ]
    return tuple(entries[:kept])


def starts_with_common_word(name: str, own_text: str) -> bool:
    """Whether a name starts with an ordinary word, as "Night Shift" does, judged by its use in lower case.

    Both everyday chat and `own_text` count. Using the word alone as a name, as "John" for "John Reed", counts against.
    """
    first, used = first_name(name), Counter(words(own_text.replace(name, " ")))
    if first == name or not first.lower().islower():  # its whole name, or of a script without capitals
        return False
    return used[first.lower()] + (first.lower() in _everyday_words()) > used[first.title()]


@cache
def _everyday_words() -> frozenset[str]:
    """The words of the shipped cue examples, which are everyday chat in several languages."""
    files = (packaged_folder() / "cues").rglob("*.yaml")
    return frozenset(word for file in files for word in words(file.read_text(encoding="utf-8")))
