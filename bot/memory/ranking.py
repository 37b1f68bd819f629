"""Puts a shelf's items in order of how much they bear on a cue, by meaning and by words together."""

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.memory.embedder import Vectors
from bot.memory.shelves import Shelf
from bot.memory.vectors import likeness

# All in cosines. The right memory often scores only 0.2 to 0.3, so the floor keeps out just the plainly unrelated.
FLOOR = 0.2
WORD_WEIGHT = 0.1  # for a word that no other item has
SUBJECT_BONUS = 0.12  # the item is about the same person as the cue
TIMELY_BONUS = 0.05


def rank(
    shelf: Shelf, query: Vectors | None, by_word: Sequence[list[int]], about: NDArray[np.bool_], timely: Collection[int]
) -> Iterator[tuple[int, float]]:
    """Positions on the shelf and their scores, best first. `by_word` has the ids of the items with each cue word."""
    meaning = likeness(shelf.vectors, query)
    shared = _shared_words(shelf, by_word)
    # Where meaning cannot be compared, one uncommon word has to be enough.
    scores = meaning + WORD_WEIGHT * shared + np.where((meaning == 0) & (shared > 0.5), FLOOR, 0)
    # To a bare "hey" or "guess how it went", the day's event is what there is to remember.
    scores += np.isin(shelf.ids, list(timely)) * (TIMELY_BONUS if by_word else 2 * FLOOR)
    passing = np.flatnonzero(scores >= FLOOR)[::-1]  # the newer first among equals
    scores += SUBJECT_BONUS * about - (meaning != 0) * shelf.blandness
    return ((int(at), float(scores[at])) for at in passing[np.argsort(-scores[passing], kind="stable")])


def _shared_words(shelf: Shelf, by_word: Sequence[list[int]]) -> Vectors:
    """A word counts from 1 down to 0, the more items have it."""
    shared = np.zeros(len(shelf.ids), np.float32)
    for ids in by_word:
        has_it = np.isin(shelf.ids, ids)
        if count := int(has_it.sum()):
            shared += has_it * (1 - math.log(count) / math.log(len(shelf.ids) + 100))
    return shared
