"""The prompts for inventing a persona, with two few-shot example characters for the small model."""

from dataclasses import dataclass

from bot.config.persona import Example, Persona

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
