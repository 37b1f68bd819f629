"""Rates the risk of self-harm in a line, by its cues and by a few unmistakable phrases that back them up."""

import re
from enum import IntEnum

from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.text.own_words import own_words

# These hold when the encoder is missing. To hear more, add examples to the cue, not phrases to this list.
_OUTRIGHT = re.compile(
    r"\b(?:(?:want to|wanna|going to|gonna|about to|will|i'?ll) (?:kill myself|kms|commit suicide)"
    r"|end my (?:own )?life|take my own life|i(?:'?m| am| feel) suicidal"
    r"|(?:will|werde|möchte) mich umbringen|suicidarme|quitarme la vida|me suicider|quero me matar"
    r"|покончить с собой|хочу убить себя)\b|自殺したい|想自杀|자살하고 싶"
)


class Risk(IntEnum):
    NONE = 0
    POSSIBLE = 1  # it may as well be a joke or a game
    SURE = 2


def risk_in(line: Line) -> Risk:
    if line.has(Cue.CRISIS):
        return Risk.SURE
    if _OUTRIGHT.search(own_words(line.text)):
        return Risk.SURE if line.cues is None else Risk.POSSIBLE
    return Risk.POSSIBLE if line.has(Cue.SELF_HARM) else Risk.NONE
