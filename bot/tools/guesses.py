"""Guesses by embedding similarity, in any language, whether a message asks for an action or a draft promises one.

A guess only leads to a question to the model, so a wrong one costs a call.
"""

import re
from collections.abc import Sequence

from bot.llm.encoder import Encoder
from bot.search.ranking import closest

OPENINGS = (
    *("remind me", "remind me tomorrow", "move my reminder", "cancel my reminder", "remember that", "forget that"),
    *("roll 2d6", "roll a d20", "roll the dice"),
)
PROMISES = (
    *("I'll remind you", "I'll remind you tomorrow", "I'll remind you in ten minutes", "I'll let you know at 8"),
    *("I'll call you tomorrow morning", "I'll wake you up at 7", "I'll ping you in an hour"),
    *("I'll notify you on Friday", "your reminder is set", "I have changed your reminder", "I'll remember that"),
)
# In cosines.
OPENING_LIKENESS, PROMISE_LIKENESS = 0.74, 0.57
WORTH_A_CLOSER_LOOK = 0.4
CLAUSES_AT_EACH_END = 3
MOST_WINDOWS = 8
WINDOW_WORDS, WINDOW_CHARACTERS = 4, 6

_CLAUSE = re.compile(r"[^,.!?;\n，。！？；、～।،؟]+[?？؟]?")


async def opens_with_a_request(encoder: Encoder, text: str) -> bool:
    """Whether the first two or three words resemble a tool request. In the full text, the topic would dominate."""
    starts = [" ".join(text.split()[:count]) for count in (2, 3)]
    return (await closest(encoder, starts, OPENINGS))[0] >= OPENING_LIKENESS


async def makes_a_promise(encoder: Encoder, text: str) -> bool:
    statements = [clause for clause in _CLAUSE.findall(text) if clause[-1] not in "?？؟"]
    return await _likeness(encoder, statements, PROMISES) >= PROMISE_LIKENESS


async def _likeness(encoder: Encoder, clauses: Sequence[str], examples: Sequence[str]) -> float:
    """The best cosine similarity to an example, over the outer clauses and short windows of the closest one."""
    ends = {each.strip() for each in (*clauses[:CLAUSES_AT_EACH_END], *clauses[-CLAUSES_AT_EACH_END:])} - {""}
    likeness, clause = await closest(encoder, [*ends], examples)
    if likeness < WORTH_A_CLOSER_LOOK:
        return likeness
    # Chinese, Japanese and Thai have no spaces.
    units, size, gap = (clause.split(), WINDOW_WORDS, " ") if " " in clause else ([*clause], WINDOW_CHARACTERS, "")
    windows = [gap.join(units[at : at + size]) for at in range(0, len(units) - size // 2, size // 2)]
    return max(likeness, (await closest(encoder, windows[:MOST_WINDOWS], examples))[0])
