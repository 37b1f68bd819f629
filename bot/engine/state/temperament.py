"""Derives numeric thresholds and budgets from a mood."""

import math
from dataclasses import dataclass

from bot.config.mood import Mood
from bot.config.settings import Limits, Rules
from bot.domain.events import Talkativeness

HIGHEST_MOMENTUM_BAR = 0.96  # momentum ends at 1, so a higher bar would make a mood mute
OUTGOING, ORDINARY, SHY = 0.9, 0.7, 0.2  # sociabilities at which the settings are stated
DOUBLING_STEP = 0.25  # this much more sociability doubles the budget
FOMO_HEAT = 2.6  # slow talk must still be talk: about this many messages in the last ten minutes
LONG_EXCHANGE = 16  # times the count for `fomo`
DRIFT_REACH = 0.1
USUAL_RATE, RATE_GROWTH = 0.022, 0.8  # unprompted messages for each by a person; fitted to replays of real rooms
TALKATIVENESS = {Talkativeness.QUIET: 1 / 3, Talkativeness.NORMAL: 1.0, Talkativeness.CHATTY: 2.5}


@dataclass(frozen=True, slots=True)
class Temperament:
    name: str
    mood: Mood
    momentum_bar: float
    join_messages: int
    fomo_messages: int
    silence_s: float
    pause_s: float
    fomo_heat: float
    exchange_messages: int
    liveliness: float  # scales pacing and the share of the talk; 1 for neutral


def within_reach(drifted: Mood, chosen: Mood) -> Mood:
    """Clamps a drifted mood's traits to between the chosen mood's and `DRIFT_REACH` above. Its voice is kept."""
    traits = ("energy", "sociability", "impulsiveness")
    lowest = {trait: getattr(chosen, trait) for trait in traits}
    return drifted.model_copy(
        update={trait: min(max(getattr(drifted, trait), low), low + DRIFT_REACH) for trait, low in lowest.items()}
    )


def derive_temperament(name: str, mood: Mood, rules: Rules, talkativeness: Talkativeness) -> Temperament:
    thresholds = rules.thresholds
    dial = TALKATIVENESS[talkativeness]
    reserve = thresholds.shyness ** max(0.0, (OUTGOING - mood.sociability) / (OUTGOING - SHY)) / dial
    join_messages = max(1, round(thresholds.join_messages * reserve))
    fomo_messages = math.ceil(join_messages * thresholds.fomo_factor)
    eagerness = 2 ** ((mood.sociability - ORDINARY) / DOUBLING_STEP)
    return Temperament(
        name=name,
        mood=mood,
        momentum_bar=min(HIGHEST_MOMENTUM_BAR, thresholds.momentum * (2 - mood.energy)),
        join_messages=join_messages,
        fomo_messages=fomo_messages,
        silence_s=thresholds.silence * reserve,
        pause_s=thresholds.pause / math.sqrt(max(1.0, eagerness)),
        fomo_heat=FOMO_HEAT / math.sqrt(eagerness),
        exchange_messages=math.ceil(fomo_messages * LONG_EXCHANGE / max(1.0, eagerness) ** 2),
        liveliness=dial * eagerness,
    )


def daily_cap(limits: Limits, temperament: Temperament) -> int:
    """A channel's daily cap on unprompted messages, scaled down for quiet moods so they differ in busy channels."""
    return math.ceil(limits.unprompted_per_day * min(1, temperament.liveliness))


def expected_per_day(limits: Limits, temperament: Temperament, messages: float) -> float:
    """Estimates the unprompted messages per day in a channel where people write `messages` a day."""
    budget = temperament.liveliness * limits.share_of_talk / Limits().share_of_talk
    cap = daily_cap(limits, temperament)
    return cap and -cap * math.expm1(-USUAL_RATE * budget**RATE_GROWTH * messages / cap)
