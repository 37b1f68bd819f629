"""Briefs for the writer's tests."""

from bot.config.mood import Mood
from bot.config.persona import Example, Persona
from bot.config.settings import Writing
from bot.engine.brief import Action, Brief, Cause, Line, Shape

JUNO = Persona(
    name="Juno",
    description="You are warm.",
    examples=(Example(member="my bus broke down today", reply="Oof, that is a rough trip."),),
)
JOIN = {"action": Action.JOIN, "cause": Cause.LIVELY_TALK, "shape": Shape.REMARK, "focus": (), "member_name": ""}


def talk(*said):
    """Each is (name, text) or (name, text, preset)."""
    return tuple(Line(at, at, at, *line) for at, line in enumerate(said))


def brief(asked="what's up?", **changes):
    """A reply to ana's last line, unless `changes` say otherwise."""
    lines = changes.pop("lines", talk(("bo", "evening all"), ("ana", asked)))
    fields = {
        "preset": "juno",
        "persona": JUNO,
        "mood": Mood(energy=0.5, sociability=0.5, impulsiveness=0.5, voice="You feel calm."),
        "sleepy": False,
        "writing": Writing(),
        "server": 1,
        "action": Action.REPLY,
        "cause": Cause.MENTIONED,
        "shape": Shape.ANSWER,
        "lines": lines,
        "focus": lines[-1:],
        "member_name": "ana",
    }
    return Brief(**fields | changes)
