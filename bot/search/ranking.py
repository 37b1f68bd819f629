"""Ranks passages against a query: the cosine of their embeddings, plus IDF-weighted word overlap."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.llm.encoder import Encoder, Vectors
from bot.search.passage import Passage
from bot.search.query import Query
from bot.search.terms import terms
from bot.text.names import key_word

FEWEST_WORDS = 1.5  # that a query counts as having, so that one word is no full match

# All in cosines.
WORD_WEIGHT = 0.6  # for having every word of the query
GUESSED_COSINE = 0.4  # likewise, for a passage that is not embedded yet
AUTHOR_BONUS = 0.3  # the query names who wrote it


async def rank(
    query: Query,
    passages: Sequence[Passage],
    encoder: Encoder,
    most_embedded: int | None = None,
    frequencies: Mapping[str, int] | None = None,
) -> dict[Passage, float]:
    """Scores the passages, best first. It never waits for the encoder to load.

    Embedding is what takes time, so only the `most_embedded` new passages that share most words get it.
    `frequencies` says how many texts have each stem, where the passages are too few to tell.
    """
    if not passages:
        return {}
    stems = query.stems
    matches = np.array([[each in passage.stems(query.language) for each in stems] for passage in passages], bool).T
    overlap = word_overlap(matches, [frequencies[each] for each in stems] if frequencies else matches.sum(axis=1))
    new = {
        passage: WORD_WEIGHT * share + author_bonus(query, passage)
        for passage, share in zip(passages, overlap.tolist(), strict=True)
        if passage.vector is None
    }
    asked = (await encoder.embed_if_ready([query.text])).get(query.text)
    await embed_passages(sorted(new, key=lambda passage: -new[passage]), encoder, most_embedded)
    cosines = [math.nan if asked is None or each.vector is None else each.vector @ asked for each in passages]
    scores = relevance(np.array(cosines, np.float32), overlap)
    return {passages[at]: float(scores[at]) for at in np.argsort(-scores, kind="stable")}


async def embed_passages(passages: Sequence[Passage], encoder: Encoder, most_new: int | None = None) -> None:
    vectors = await encoder.embed_if_ready([passage.text for passage in passages], most_new)
    for passage in passages:
        passage.vector = vectors.get(passage.text, passage.vector)


def word_overlap(matches: NDArray[np.bool_], frequencies: Sequence[int] | NDArray[np.int_]) -> Vectors:
    """The share of the query's words that each text has, weighted by IDF. `matches` has a row for each word."""
    weights = 1 / np.log(2 + np.maximum(frequencies, 1))
    return np.asarray(weights @ matches / max(weights.sum(), FEWEST_WORDS * weights.max(initial=0.1)), np.float32)


def relevance(cosines: Vectors, overlap: Vectors) -> Vectors:
    """Combines embedding cosines and word overlap into one score. An unknown cosine is passed as NaN."""
    return np.asarray(np.where(np.isnan(cosines), GUESSED_COSINE * overlap, cosines) + WORD_WEIGHT * overlap)


def author_bonus(query: Query, passage: Passage) -> float:
    """The bonus for a passage by, or about, a member whom the query names."""
    if not query.names:
        return 0
    named = {key_word(each.name) for each in passage.messages[:1]}
    if not passage.is_old_talk:  # which is full of names that only address somebody
        named.update(terms(passage.text))
    return AUTHOR_BONUS * (not named.isdisjoint(query.names))


async def closest(encoder: Encoder, texts: Sequence[str], examples: Sequence[str]) -> tuple[float, str]:
    """The highest cosine between any text and any example, and that text. It is 0 until the encoder has loaded."""
    vectors = await encoder.embed_if_ready([*texts, *examples])
    pairs = ((text, each) for text in texts for each in examples if text in vectors and each in vectors)
    return max(((float(vectors[text] @ vectors[each]), text) for text, each in pairs), default=(0, ""))
