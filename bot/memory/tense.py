"""Whether a clause looks back, which decides the Friday that "on friday" means."""

import re

from bot.engine.reading.words import fold

PAST_VERB = (
    r"(?:(?!(?:need|feed|speed|shed|red|bed|wed)\b)[a-z]+ed|was|were|had|did|went|got|saw|met|won|lost|ran|came|took"
    r"|made|bought|sold|found|broke|left|flew|drove|rode|built|wrote|ate|began|gave|sang|swam|spent|fell|quit|sent)"
)
_LOOKS_BACK = re.compile(rf"\b{PAST_VERB}\b")
_LOOKS_AHEAD = re.compile(
    r"\b(?:will|ill|gonna|going|am|im|is|are|theyre|theyll|have|has|ive|theyve|due|gotta|got (?:to|an?|my|their)"
    r"|(?:moved|pushed|postponed|rescheduled|changed|booked|scheduled|planned|invited|tickets?)(?: \w+){0,4} (?:to"
    r"|for))\b"
)


def is_past(clause: str) -> bool:
    """In doubt no: a plan mistaken for the past would be asked about before it has happened."""
    folded = fold(clause)
    return bool(_LOOKS_BACK.search(folded)) and not _LOOKS_AHEAD.search(folded)
