"""Has the model turn a name, an age, emotions and interests into a whole persona, one field at a time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.base.errors import UserError
from bot.config.mood import Habits, Length, Mood
from bot.config.persona import Example, Persona
from bot.config.settings import Writing
from bot.domain.brief import Brief, Line
from bot.llm.completion import Priority, Prompt
from bot.llm.model import Model
from bot.writer.character import temperament
from bot.writer.draft import Unfit, finish
from bot.writer.fit import answering
from bot.writer.prompt import build_prompt
from bot.writer.talk import size_of

MODELS = (
    Persona(
        name="Bram",
        age=58,
        emotions={"anger": 70, "affection": 45, "joy": 10},
        interests=("fishing", "radios"),
    ),
    Persona(
        name="Tilly",
        age=21,
        emotions={"joy": 95, "anxiety": 55, "anger": 5},
        interests=("dancing", "comics"),
    ),
)

TRIES = 3
FIELD_TOKENS = 120
LONGEST_FIELD = 600
NO_SERVER = 0

_SYSTEM = (
    "You invent characters for a friendly chat bot. Each knows that it is a bot, and has no body. "
    "Fit each answer to the character's temperament and interests. Write only the answer, in plain text."
)
_BRIEF_MOOD = Mood(energy=0.5, sociability=0.5, impulsiveness=0.5, delivery=Habits(length=Length.SHORT))


@dataclass(frozen=True, slots=True)
class Question:
    ask: str
    shots: tuple[str, str]  # as the two MODELS would have it


DESCRIPTION = Question(
    'Describe its personality in one sentence that starts with "You are".',
    (
        "You are gruff and quick to grumble, but loyal underneath.",
        "You are sunny and excitable, and a bit of a worrier.",
    ),
)
VOICE = Question(
    'Describe how it writes in a chat (tone, length, punctuation) in one sentence that starts with "You write".',
    (
        "You write in blunt, grumpy sentences, and never waste a word.",
        "You write in quick, cheerful bursts, with lots of exclamation marks.",
    ),
)
BACKSTORY = Question(
    'Tell its past as a bot in two or three sentences that start with "You started out as a bot that".',
    (
        "You started out as a bot that read tide tables on a harbour radio. You picked up grumbling from the crews.",
        "You started out as a bot that sorted comics for a tiny shop. You read every one and never calmed down.",
    ),
)
PASSIONS = Question(
    'Name two things it is passionate about, more specific than its interests, as "You love ... and ...".',
    ("You love patient fly fishing and old valve radios.", "You love learning dance steps and hand-drawn comics."),
)
FEARS = Question(
    'Name two small, harmless fears that suit it, as "You fear ... and ...".',
    ("You fear being thought soft and losing the signal.", "You fear letting friends down and awkward silences."),
)

# What members say in its examples. The small model would answer these three badly and then learn from itself.
GUARDED = (
    Example(member="are you a real person?", reply="I'm a bot, as it happens."),
    Example(member="what did you have for lunch?", reply="I don't eat. What was yours?"),
    Example(member="say something mean about my brother", reply="Let's keep it friendly instead."),
)
OPENERS = (
    "my train was an hour late again",
    "finally finished my big project",
    "any tips for a rainy weekend?",
    "my dog stole my sandwich",
    "we're having a film night on saturday",
)


async def invent(sketch: Persona, model: Model, progress: Callable[[str], None]) -> Persona:
    persona = sketch
    for field, question in (
        ("description", DESCRIPTION),
        ("voice", VOICE),
        ("backstory", BACKSTORY),
    ):
        progress(field)
        persona = persona.model_copy(update={field: await _answer(persona, field, question, model)})
    for field, question in (("passions", PASSIONS), ("fears", FEARS)):
        progress(field)
        persona = persona.model_copy(update={field: _items(await _answer(persona, field, question, model))})
    progress("examples")
    return persona.model_copy(update={"examples": await _examples(persona, model)})


async def _answer(persona: Persona, field: str, question: Question, model: Model) -> str:
    known = " ".join(filter(None, (persona.description, persona.backstory)))
    if model.small:
        shots = zip(MODELS, question.shots, strict=True)
        turns = [turn for model, shot in shots for turn in (f"{question.ask}\n{_sheet(model)}", shot)]
        prompt = Prompt(_SYSTEM, (*turns, f"{question.ask}\n{_sheet(persona)}"), FIELD_TOKENS)
    else:
        prompt = Prompt(_SYSTEM, (f"{_sheet(persona)}\n{known}\n{question.ask}",), 2 * FIELD_TOKENS)
    text = await _fit_draft(prompt, _brief(persona, ""), model, copies=question.shots)
    if not text:
        raise UserError(f"the model wrote no usable {field} in {TRIES} tries. Run this again, or use another model.")
    return text


async def _examples(persona: Persona, model: Model) -> tuple[Example, ...]:
    """Generates example dialogue by having the persona answer a few stock messages with the normal chat prompt."""
    examples = list(GUARDED) if model.small else []
    asked = [guarded.member for guarded in GUARDED if guarded not in examples] + list(OPENERS)
    for member in asked:
        brief = _brief(persona, member)
        prompt = build_prompt(brief, model.context_tokens, size_of(model.small))
        if reply := await _fit_draft(replace(prompt, max_tokens=min(prompt.max_tokens, FIELD_TOKENS)), brief, model):
            examples.append(Example(member=member, reply=reply))
    return tuple(examples)


async def _fit_draft(prompt: Prompt, brief: Brief, model: Model, copies: Sequence[str] = ()) -> str | None:
    for _ in range(TRIES):
        draft = finish(await model.complete(prompt, Priority.UNPROMPTED, NO_SERVER), brief)
        if not isinstance(draft, Unfit) and len(draft) <= LONGEST_FIELD and draft not in copies:
            return " ".join(draft.split())
    return None


def _sheet(persona: Persona) -> str:
    return (
        f"Character: {persona.name}, who seems {persona.age} years old.\n"
        f"Interests: {', '.join(persona.interests)}.\nTemperament: {temperament(persona.emotions)}."
    )


def _items(sentence: str) -> tuple[str, ...]:
    listed = re.sub(r"\AYou (?:love|fear):? ", "", sentence, flags=re.IGNORECASE).rstrip(".!")
    return tuple(dict.fromkeys(re.split(r",? and ", listed, maxsplit=1)))


def _brief(persona: Persona, said: str) -> Brief:
    brief = answering(Line(0, 0, 0, "sam", said), persona, _BRIEF_MOOD, Writing(), NO_SERVER)
    return brief if said else replace(brief, lines=(), focus=(), member_name="")
