"""Briefs for the writer's tests."""

from dataclasses import replace
from functools import partial

from bot.config.mood import Mood
from bot.config.persona import Example, Persona
from bot.config.settings import Writing
from bot.domain.brief import Brief, Line
from bot.domain.decision import Action, Cause, Move
from bot.llm.completion import Call, Priority
from bot.writer.prompt import build_prompt
from bot.writer.talk import CAPABLE, SMALL
from bot.writer.writer import write_message

JUNO = Persona(
    name="Juno",
    description="You are warm.",
    examples=(Example(member="my bus broke down today", reply="Oof, that is a rough trip."),),
)
JOIN = {"action": Action.JOIN, "cause": Cause.LIVELY_TALK, "move": Move.FREE, "focus": (), "member_name": ""}
capable_prompt = partial(build_prompt, size=CAPABLE)
small_prompt = partial(build_prompt, size=SMALL)


def talk(*said):
    """Each is (name, text) or (name, text, preset)."""
    return tuple(Line(at, at, at, *line, by_model=len(line) > 2) for at, line in enumerate(said))


def brief(asked="what's up?", cues=(), **changes):
    """A reply to ana's last line, unless `changes` say otherwise."""
    lines = changes.pop("lines", talk(("bo", "evening all"), ("ana", asked)))
    if cues is not None and lines and lines[-1].cues is None:
        lines = (*lines[:-1], replace(lines[-1], cues=frozenset(cues)))
    fields = {
        "preset": "juno",
        "persona": JUNO,
        "mood": Mood(energy=0.5, sociability=0.5, impulsiveness=0.5, voice="You feel calm."),
        "sleepy": False,
        "writing": Writing(),
        "server": 1,
        "action": Action.REPLY,
        "cause": Cause.MENTIONED,
        "lines": lines,
        "focus": lines[-1:],
        "member_name": "ana",
    }
    return Brief(**fields | changes)


class Writer:
    """Writes each brief in a turn of its own, as the speaker does."""

    def __init__(self, llm):
        self._llm = llm

    async def write(self, brief):
        priority = Priority.UNPROMPTED if brief.unprompted else Priority.REPLY
        written = await self._llm.with_turn(Call(priority, brief.server), lambda turn: write_message(brief, turn))
        return getattr(written, "text", written)
