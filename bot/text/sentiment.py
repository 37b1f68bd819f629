"""Sentiment scoring of messages, with VADER."""

from collections.abc import Callable, Iterable
from functools import cache
from statistics import fmean

from bot.text.words import looks_english

LONGEST_TEXT = 200  # characters; VADER's time grows with the square of the length
MOST_EMOJI = 10


def sentiment(texts: Iterable[str]) -> float:
    """The mean of each message's score, from -1 to 1. Neutral messages count, so one outburst is not a room's mood."""
    said = [_shortened(text) for text in texts if text.strip()]
    # To VADER, the German "die" is about death.
    scores = [_scorer()(text)["compound"] if looks_english(text) else 0 for text in said]
    return fmean(scores) if scores else 0.0


def _shortened(text: str) -> str:
    """Truncates a text for VADER, by length and by emoji count, since it expands each emoji into words."""
    text = text[:LONGEST_TEXT].replace("’", "'")
    beyond_letters = [at for at, character in enumerate(text) if character > "\u2000"]
    return text[: beyond_letters[MOST_EMOJI]] if len(beyond_letters) > MOST_EMOJI else text


@cache
def _scorer() -> Callable[[str], dict[str, float]]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    scorer: Callable[[str], dict[str, float]] = SentimentIntensityAnalyzer().polarity_scores
    return scorer
