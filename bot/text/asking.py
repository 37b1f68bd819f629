"""Whether a message asks something, with a question mark or without."""

import re
from itertools import dropwhile

from bot.domain.brief import Brief
from bot.domain.cues import Cue
from bot.text.names import without_names
from bot.text.words import fold, has_question_mark, word_set, words

FACT_WORDS = word_set("when whens where wheres who whos which")
KNOWING = word_set("know remember recall remind tell find search check look see seen hear heard say said guys")
_ASKING = FACT_WORDS | word_set("what whats why how")
_AUXILIARIES = word_set("am is are was were do does did has have can could will would shall should may must")
_OPENS_A_REQUEST = _ASKING | _AUXILIARIES | word_set("any anyone anybody find search look")
_LEAD_INS = word_set("hey hi hello yo so ok okay and but also btw um wait please pls")
# After a word on the situation: "stuck outside whats the code", "making snacks, what can she eat".
_ASKS_LATER = re.compile(
    r"(?:[,.;:!] |\n)(?:what|where|who|which|how|why)\b(?! an? )|(?<!thats )\b(?:whats|wheres|whens|whos|hows)\b"
    r"|(?<!thats )\b(?:what|where|when|who|why|how)(?: time| much| many| long)? (?:is|are|was|were|do|does|did|can)\b"
    r"|^if .{1,200} (?:who|what|which|where|how) "
)


def asks(text: str) -> bool:
    """Whether a text asks something. Lenient, as people omit the question mark or say "tell me when"."""
    if has_question_mark(text) or _ASKS_LATER.search(fold(text)):
        return True
    said = list(dropwhile(_LEAD_INS.__contains__, words(fold(text))))
    return not _OPENS_A_REQUEST.isdisjoint(said[:1]) or not (KNOWING.isdisjoint(said[:4]) or _ASKING.isdisjoint(said))


def is_asked(brief: Brief) -> bool:
    """Whether any line being answered asks something, by its cues or its words. Upload labels are ignored."""
    return any(
        line.has(Cue.QUESTION, Cue.NEEDS_HELP)
        or asks(without_names(line.text.rpartition("]\n")[2], brief.persona.names))
        for line in brief.focus
    )
