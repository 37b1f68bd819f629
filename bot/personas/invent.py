"""Has the model turn a name, an age, emotions and interests into a whole persona, one field at a time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.base.errors import UserError
from bot.config.mood import Habits, Length, Mood
from bot.config.persona import Example, Persona
from bot.config.settings import Writing
from bot.domain.brief import Brief, Line
from bot.llm.call import Priority
from bot.llm.completion import Prompt
from bot.llm.model import Model
from bot.personas import questions
from bot.personas.questions import Question
from bot.writer.character import temperament
from bot.writer.draft import Unfit, finish
from bot.writer.fit import answering
from bot.writer.prompt import build_prompt
from bot.writer.talk import size_of

TRIES = 3
FIELD_TOKENS = 120
LONGEST_FIELD = 600
NO_SERVER = 0

_SYSTEM = (
    "You invent characters for a friendly chat bot. Each knows that it is a bot, and has no body. "
    "Fit each answer to the character's temperament and interests. Write only the answer, in plain text."
)
_BRIEF_MOOD = Mood(energy=0.5, sociability=0.5, impulsiveness=0.5, delivery=Habits(length=Length.SHORT))


async def invent(sketch: Persona, model: Model, progress: Callable[[str], None]) -> Persona:
    persona = sketch
    for field, question in (
        ("description", questions.DESCRIPTION),
        ("voice", questions.VOICE),
        ("backstory", questions.BACKSTORY),
    ):
        progress(field)
        persona = persona.model_copy(update={field: await _answer(persona, field, question, model)})
    for field, question in (("passions", questions.PASSIONS), ("fears", questions.FEARS)):
        progress(field)
        persona = persona.model_copy(update={field: _items(await _answer(persona, field, question, model))})
    progress("examples")
    return persona.model_copy(update={"examples": await _examples(persona, model)})


async def _answer(persona: Persona, field: str, question: Question, model: Model) -> str:
    known = " ".join(filter(None, (persona.description, persona.backstory)))
    if model.small:
        shots = zip(questions.MODELS, question.shots, strict=True)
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
    examples = list(questions.GUARDED) if model.small else []
    asked = [guarded.member for guarded in questions.GUARDED if guarded not in examples] + list(questions.OPENERS)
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
