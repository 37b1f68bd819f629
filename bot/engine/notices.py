"""The few fixed things it says without a model."""

from bot.config.friendship import Cadence
from bot.config.values import format_duration

JOINED = (
    "Hi, I'm {name}, an AI chat bot. I answer when you talk to me, and chime in by myself only where an admin allows "
    "it with `/setup`. `/why` explains what I do, and `/me` shows and erases what I keep about you."
)
ACTIVE = "Hi, I'm {name}, an AI chat bot. I'll chime in here now and then. `/why` explains my timing."
MODEL_DOWN = "Sorry, I can't think right now. Try me again in a little while."
MODEL_DOWN_EMOJI = "😵‍💫"
HINT_TAKEN_EMOJI = "👍"
NOTHING_TO_SAY_EMOJI = "👀"
FRIEND_ENDED = "Okay, I won't text you first any more. I'll still answer, and `/friend` starts it again."
FRIEND_HOURS = "Okay, I'll only text you first within {hours}, your time."
FRIEND_PACE = "Okay, from now on I'll text you first {pace}."
FRIEND_PACE_KEPT = "I text you first {pace}. `/friend` can take that further, or end it."


def pace_words(cadence: Cadence) -> str:
    times = "once" if cadence.per_day == 1 else f"{cadence.per_day} times"
    return f"after {format_duration(cadence.gap)} of quiet, at most {times} a day"
