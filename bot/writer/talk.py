"""Helpers that select chat lines for a prompt, fit them to a token budget and arrange them as turns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import groupby

from bot.base.durations import HOUR_S, MINUTE_S
from bot.config.settings import Banter
from bot.domain.brief import Brief, Line
from bot.domain.cues import Cue
from bot.llm.errors import ModelError
from bot.text.names import plain_name
from bot.text.prompt_safe import TURN_TOKENS, estimate_tokens, one_line
from bot.text.self_harm import risk_in

SMALLEST_CONTEXT = 1024  # holds only what no prompt can do without
DECLINE = "[pass]"  # what the model writes in order to say nothing
MEMORY_TOKENS = 90
LEAD_UP_LINES, LEAD_UP_S = 12, 30 * MINUTE_S  # before a line that is said to it
CONVERSATION_BREAK_S = 6 * HOUR_S
_TYPO_FIX = re.compile(r"\*([a-z]{1,20})")


@dataclass(frozen=True, slots=True)
class Said:
    text: str
    own: bool = False


@dataclass(frozen=True, slots=True)
class Size:
    """The token budgets of a prompt and its answer, for a small model or for a capable one."""

    is_small: bool
    line_tokens: int  # for each line of the talk
    talk_tokens: int
    subject_tokens: int  # for the focus and its thread
    background_tokens: int  # for the time, the place, excerpts and memories
    memory_tokens: int
    remark_tokens: int
    answer_tokens: int


SMALL = Size(
    is_small=True,
    line_tokens=300,
    talk_tokens=2000,
    subject_tokens=600,
    background_tokens=800,
    memory_tokens=240,
    remark_tokens=40,
    answer_tokens=300,
)
CAPABLE = Size(
    is_small=False,
    line_tokens=1000,
    talk_tokens=12_000,
    subject_tokens=8000,
    background_tokens=6000,
    memory_tokens=1000,
    remark_tokens=200,
    answer_tokens=2000,
)


def size_of(small: bool) -> Size:
    return SMALL if small else CAPABLE


def heard(brief: Brief, *cues: Cue) -> bool:
    """Whether a line being replied to has any of these cues. A role-play persona ignores `ITS_LIFE`."""
    if brief.banter is Banter.ROUGH and all(line.has(Cue.RIBBING) for line in brief.focus):  # a roast is no danger
        cues = tuple(cue for cue in cues if cue not in (Cue.RISKY, Cue.HARMFUL))
    if brief.persona.roleplay:
        cues = tuple(cue for cue in cues if cue is not Cue.ITS_LIFE)
    return not brief.unprompted and any(line.has(*cues) for line in brief.focus)


def is_grave(brief: Brief) -> bool:
    """Whether the brief replies to somebody in distress, who gets no mood, quip or typo."""
    return heard(brief, Cue.DISTRESS, Cue.SELF_HARM)


def label(name: str, brief: Brief) -> str:
    """Returns a member's name as a safe speaker label, which cannot be mistaken for the persona or a chat role."""
    name = plain_name(name)
    return f"member {name}" if name.casefold() == brief.persona.name.casefold() else name


def names_in(brief: Brief) -> set[str]:
    speakers = {line.name for line in (*brief.lines, *brief.focus, *brief.replied_to)}
    return {*brief.persona.names, brief.member_name, *speakers}


def is_own(line: Line, brief: Brief) -> bool:
    return line.persona == brief.preset


def recent_lines(brief: Brief) -> list[Line]:
    """Returns the latest lines with the persona's own typos corrected, so that the model does not imitate them."""
    lines: list[Line] = []
    for line in brief.lines[-brief.writing.context_messages :]:
        if is_own(line, brief) and (fix := _TYPO_FIX.fullmatch(line.text)):
            lines[-1:] = [_mended(last, fix[1]) if is_own(last, brief) else last for last in lines[-1:]]
        elif line.text.strip():
            lines.append(line)
    return lines


def conversation(brief: Brief) -> list[Line]:
    """Returns the persona's exchanges since the last long break, each with the lines that led up to it."""
    kept: list[Line] = []
    lead_up, asked_at = 0, 0.0
    for line in reversed(recent_lines(brief)):
        if kept and kept[-1].at - line.at > CONVERSATION_BREAK_S:
            break
        if is_own(line, brief) or brief.preset in line.to_personas or line in brief.focus:
            lead_up, asked_at = LEAD_UP_LINES + 1, line.at
        if lead_up > 0 and asked_at - line.at <= LEAD_UP_S and not risk_in(line):
            kept.append(line)
        lead_up -= 1
    return kept[::-1]


def _mended(line: Line, word: str) -> Line:
    slips = get_close_matches(word, set(re.findall("[a-z]+", line.text)) - {word}, n=1, cutoff=0.7)
    return replace(line, text=re.sub(rf"\b{slips[0]}\b", word, line.text, count=1)) if slips else line


def cost(talk: Iterable[Said]) -> int:
    return sum(estimate_tokens(said.text) + TURN_TOKENS for said in talk)


def memories_that_fit(memories: Iterable[str], budget_tokens: int) -> list[str]:
    """Returns the leading memories that fit the token budget, each cut to one line. Pass the most relevant first."""
    kept = []
    for memory in memories:
        text = one_line(re.sub(r'["\\]', "'", memory), min(MEMORY_TOKENS, budget_tokens - TURN_TOKENS))
        if text and budget_tokens >= 4 * TURN_TOKENS:
            kept.append(text)
            budget_tokens -= estimate_tokens(text) + TURN_TOKENS
    return kept


def newest_that_fit(talk: Sequence[Said], budget_tokens: int) -> list[Said]:
    kept: list[Said] = []
    for said in reversed(talk):
        budget_tokens -= estimate_tokens(said.text) + TURN_TOKENS
        if budget_tokens < 0:
            break
        kept.insert(0, said)
    return kept


def tokens_left(context_tokens: int, answer_tokens: int, texts: Iterable[str]) -> int:
    """Returns the tokens left for chat lines after the answer and `texts`. Raises ModelError if those do not fit."""
    left = context_tokens - answer_tokens - sum(estimate_tokens(text) + TURN_TOKENS for text in texts)
    if left < 0:
        raise ModelError(
            f"The persona and the house rules leave no room for the chat in {context_tokens} tokens. "
            "Shorten them, or raise llm.context_tokens."
        )
    return left


def alternate(talk: Iterable[Said]) -> tuple[str, ...]:
    """Merges consecutive turns from the same side, since many chat templates require the roles to alternate."""
    return tuple("\n".join(said.text for said in run) for _, run in groupby(talk, key=lambda said: said.own))
