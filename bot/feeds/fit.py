"""Picks the feed item, if any, that best matches a room's conversation by embedding similarity."""

from collections.abc import Sequence

from bot.feeds.item import FeedItem
from bot.llm.encoder import Encoder
from bot.search.passage import Passage
from bot.search.query import Query
from bot.search.ranking import rank
from bot.text.topic import letter_pairs, spaced_words

LEAST_LIKENESS = 0.38  # docs/internals/figures.md says how it was set
MOST_LINES = 40
STRETCH_LINES = 8
LEAST_STRETCH_WORDS = 6


async def best_item(items: Sequence[FeedItem], talk: Sequence[str], encoder: Encoder) -> FeedItem | None:
    """Searches the items with each stretch of the talk, and returns the best match. Of equals, the first."""
    if not (stretches := _stretches(talk)) or await encoder.embed([]) is None:
        return None
    passages = {Passage("", item.text): item for item in items}
    # With no terms, only meaning counts: a headline that merely shares a word with the talk is the usual mistake.
    rankings = [await rank(Query(stretch, stretch), list(passages), encoder) for stretch in stretches]
    scores = {item: max(ranking[passage] for ranking in rankings) for passage, item in passages.items()}
    return max((item for item in items if scores[item] >= LEAST_LIKENESS), key=scores.__getitem__, default=None)


def _stretches(talk: Sequence[str]) -> list[str]:
    """Joins recent lines, except very short ones, into overlapping windows. One line alone would match on wording."""
    lines = [line for line in talk if _weight(line) >= 2][-MOST_LINES:]
    step = STRETCH_LINES // 2
    runs = (" ".join(lines[at : at + STRETCH_LINES]) for at in range(0, max(1, len(lines) - step), step))
    return [run for run in runs if _weight(run) >= LEAST_STRETCH_WORDS]


def _weight(text: str) -> int:
    return len(spaced_words(text)) + len(letter_pairs(text)) // 2
