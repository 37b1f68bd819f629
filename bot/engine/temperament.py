"""What a mood means in numbers."""

import math
from dataclasses import dataclass

from bot.config.mood import Mood
from bot.config.settings import Rules
from bot.engine.events import Talkativeness

HIGHEST_MOMENTUM_BAR = 0.96  # momentum ends at 1, so a higher bar would make a mood mute
OUTGOING, ORDINARY, SHY = 0.9, 0.6, 0.2  # sociabilities at which the settings are stated
DOUBLING_STEP = 0.3  # this much more sociability doubles the budget
TALKATIVENESS = {Talkativeness.QUIET: 0.5, Talkativeness.NORMAL: 1.0, Talkativeness.CHATTY: 1.6}


@dataclass(frozen=True, slots=True)
class Temperament:
    name: str
    mood: Mood
    momentum_bar: float
    join_messages: int
    fomo_messages: int
    silence_s: float
    liveliness: float  # scales pacing and the share of the talk; 1 for neutral


def derive_temperament(name: str, mood: Mood, rules: Rules, talkativeness: Talkativeness) -> Temperament:
    thresholds = rules.thresholds
    dial = TALKATIVENESS[talkativeness]
    reserve = thresholds.shyness ** max(0.0, (OUTGOING - mood.sociability) / (OUTGOING - SHY)) / dial
    join_messages = max(1, round(thresholds.join_messages * reserve))
    return Temperament(
        name=name,
        mood=mood,
        momentum_bar=min(HIGHEST_MOMENTUM_BAR, thresholds.momentum * (2 - mood.energy)),
        join_messages=join_messages,
        fomo_messages=math.ceil(join_messages * thresholds.fomo_factor),
        silence_s=thresholds.silence * reserve,
        liveliness=dial * 2 ** ((mood.sociability - ORDINARY) / DOUBLING_STEP),
    )
