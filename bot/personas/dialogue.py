"""Finds the example talk in a card, wherever its author put it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bot.config.persona import Example
from bot.personas.macros import CHAR, MOST_READ, USER, expanded, shortened

LONGEST_EXAMPLE = 200
LONGEST_ACTION = 70
UNASKED = "What's on your mind?"  # stands before a line that answers nobody

_BREAK = re.compile(r"<start>|end_of_dialog(?:ue)?", re.IGNORECASE)
_SPEAKER = r"\{\{\w+\}\}|<\w+>|\w[\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,2}"
_LABEL = re.compile(rf"[ \t>#-]{{0,6}}(?:\*\*)?({_SPEAKER})(?:\*\*)? ?[:：](?!//|\d\d)(?:\*\*(?= ))?(.*)")
_ASKER = re.compile(rf"{USER}|\{{\{{random_user_\d\}}\}}|you|user|anon|interviewer", re.IGNORECASE)
_ACTED = ('"', "“", "*", "「")
_ACTION = r"\*[^*]+\*"
_SPEECH = r'["“][^"“”]*[,.!?…~—-]["”]'


@dataclass(slots=True)
class _Turn:
    speaker: str  # as it is labelled; empty for prose
    text: str
    is_own: bool = False


def examples_in(text: str, names: Sequence[str], *, verbatim: bool = False) -> list[Example]:
    """Parses a dialogue-only field into examples. With no speaker labels, every line is the character's."""
    examples: list[Example] = []
    for turns in _conversations(text, names, only_talk=True):
        if not any(turn.speaker for turn in turns):
            turns = [_Turn("", line, True) for turn in turns for line in turn.text.splitlines()]
        for before, turn in zip([_Turn("", ""), *turns], turns, strict=False):
            if turn.is_own:
                said = before.text if before.speaker and not before.is_own else ""
                examples += _example(said, turn.text, names[0], expanded if verbatim else _spoken)
    return examples


def split_story(text: str, names: Sequence[str]) -> tuple[str, list[Example]]:
    """Splits a description into its prose and its example dialogue. An overlong answer is also kept in the prose."""
    story: list[str] = []
    answers: list[str] = []
    examples: list[Example] = []
    for number, turns in enumerate(_conversations(text, names, only_talk=False)):
        for at, turn in enumerate(turns):
            before = turns[at - 1] if at else _Turn("", "")
            is_asked = not before.is_own and bool(
                _ASKER.fullmatch(before.speaker) or (before.speaker and before.text.rstrip(' "”').endswith("?"))
            )
            # "Tove: calm, exact" is a heading.
            if turn.is_own and (is_asked or (number and not at) or _is_acted(turn.text)):
                del story[len(story) - is_asked :]
                examples += _example(before.text if is_asked else "", turn.text, names[0], _spoken)
                answers += [turn.text] if len(turn.text) > LONGEST_EXAMPLE else []
            else:
                story.append(f"{turn.speaker}:{turn.text}" if turn.speaker else turn.text)
    return "\n".join([*story, *answers]), examples


def _conversations(text: str, names: Sequence[str], *, only_talk: bool) -> Iterator[list[_Turn]]:
    own = re.compile("|".join([CHAR, "char|bot", *map(re.escape, names)]), re.IGNORECASE)
    text = re.sub(rf"(?<=[^\s*\[(])[ \t]+(?=(?:{CHAR}|{USER}):)", "\n", text[:MOST_READ], flags=re.IGNORECASE)
    for conversation in _BREAK.split(text):
        turns: list[_Turn] = []
        for line in filter(str.strip, conversation.splitlines()):
            if labelled := _LABEL.match(line):
                turns.append(_Turn(labelled[1], labelled[2], bool(own.fullmatch(labelled[1]))))
            elif turns and turns[-1].speaker and (only_talk or line.lstrip().startswith(_ACTED)):
                turns[-1].text += f"\n{line}"
            else:
                turns.append(_Turn("", line))
        yield turns


def _is_acted(text: str) -> bool:
    return text.lstrip().startswith(_ACTED) or bool(re.search(_SPEECH, text))


def _example(said: str, answered: str, called: str, read: Callable[[str, str], str]) -> list[Example]:
    reply = read(answered, called)
    return [Example(member=read(said, called) or UNASKED, reply=reply)] if reply else []


def _spoken(turn: str, called: str) -> str:
    """Shortens a role-play turn to a chat line: keeps speech and short *actions*, and drops narration around quotes."""
    text = re.sub(r"\*\*([^*]+)\*\*", r"\1", expanded(turn, called, user="friend"))
    text = re.sub(_ACTION, lambda found: found[0] if len(found[0]) <= LONGEST_ACTION else " ", text)
    if re.search(_SPEECH, text):
        text = " ".join(part.strip('"“”') for part in re.findall(f"{_ACTION}|{_SPEECH}", text))
    text = shortened(" ".join(text.split()).strip('"“”,'), LONGEST_EXAMPLE)
    return text.rpartition("*")[0].strip() or text.strip("*") if text.count("*") % 2 else text
