"""Passages from any source, and their ranking against a query: embedding cosine plus IDF-weighted word overlap."""

import asyncio
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from zlib import crc32
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from bot.config.lore import Correction, LoreEntry
from bot.domain.events import Message
from bot.domain.notices import timestamp
from bot.domain.place import MESSAGE_LINK
from bot.llm.encoder import Encoder, Vectors
from bot.search.query import Query
from bot.search.terms import stems_of, terms
from bot.text.names import key_word, plain_name
from bot.text.quoting import quoted

LONGEST = 400  # characters

_BREAK = re.compile(r"(?<=[.!?])\s|(?<=[。！？])|\n")

MOST_STEMMED_AT_ONCE = 200  # more would hold up the event loop
MOST_LOOKED_UP = 1000  # in the encoder's cache
FEWEST_WORDS = 1.5  # that a query counts as having, so that one word is no full match

# All in cosines.
WORD_WEIGHT = 0.6  # for having every word of the query
GUESSED_COSINE = 0.4  # likewise, for a passage that is not embedded yet
AUTHOR_BONUS = 0.3  # the query names who wrote it


@dataclass(slots=True, eq=False)
class Passage:
    source: str = field(repr=False)  # who and when, in a few words
    text: str = field(repr=False)
    messages: tuple[Message, ...] = field(default=(), repr=False)  # whose words it holds, its own first
    link: str = ""
    keywords: str = ""  # that find it, though its text lacks them
    heading: str = field(default="", repr=False)  # shown above its quotation, in Markdown
    quotation: str = field(default="", repr=False)  # what a member is shown of it, if not its text
    entry: LoreEntry | None = field(default=None, repr=False)  # that it is part of
    is_old_talk: bool = False  # and so bound by memory's scope
    pinned_at: float = 0
    vector: Vectors | None = field(default=None, init=False, repr=False)  # set by the first search that embeds it
    _stems: dict[str, frozenset[str]] = field(default_factory=dict, init=False, repr=False)

    @property
    def is_correction(self) -> bool:
        return isinstance(self.entry, Correction)

    @property
    def tag(self) -> str:
        """A short label by which a model cites it. It is the same in every search."""
        return f"[s{crc32(self.text.encode(errors='replace')) % 10_000}]"

    def stems(self, language: str) -> frozenset[str]:
        if language not in self._stems:
            self._stems[language] = stems_of(f"{self.text}\n{self.keywords}", language)
        return self._stems[language]


def passage_of(message: Message, query: Query, zone: ZoneInfo) -> Passage:
    day = datetime.fromtimestamp(message.at, zone)
    source = f"{plain_name(message.name)} on {day.day} {day:%B %Y}"
    heading = f"**{quoted(message.name)}** {timestamp(message.at, 'd')}"
    return Passage(source, best_part(message.text, query), (message,), link_to(message), heading=heading)


def link_to(message: Message) -> str:
    place = message.place
    return f"{MESSAGE_LINK}{place.server}/{place.channel}/{message.id}" if place.server else ""


def best_part(text: str, query: Query) -> str:
    """Cuts a long text down to the part that starts with the sentence that best matches the query."""
    if len(text) <= LONGEST:
        return text
    wanted, sentences = set(query.stems), _BREAK.split(text)
    best = max(range(len(sentences)), key=lambda at: len(wanted & stems_of(sentences[at], query.language)))
    rest = " ".join(sentences[best:])
    if len(rest) < LONGEST:
        return f"…{text[-LONGEST:]}"
    return f"{'…' if best else ''}{rest[:LONGEST]}…"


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
    if sum(query.language not in passage._stems for passage in passages) > MOST_STEMMED_AT_ONCE:
        await asyncio.to_thread(lambda: [passage.stems(query.language) for passage in passages])
    held = [passage.stems(query.language) for passage in passages]
    matches = np.array([[each in its for its in held] for each in stems], bool).reshape(len(stems), len(passages))
    overlap = word_overlap(matches, [frequencies[each] for each in stems] if frequencies else matches.sum(axis=1))
    new = {
        passage: WORD_WEIGHT * share + author_bonus(query, passage)
        for passage, share in zip(passages, overlap.tolist(), strict=True)
        if passage.vector is None
    }
    asked = (await encoder.embed_if_ready([query.text])).get(query.text)
    await embed_passages(sorted(new, key=lambda passage: -new[passage])[:MOST_LOOKED_UP], encoder, most_embedded)
    cosines = [math.nan if asked is None or each.vector is None else each.vector @ asked for each in passages]
    scores = relevance(np.array(cosines, np.float32), overlap)
    order = np.argsort(-scores, kind="stable")
    return dict(zip((passages[at] for at in order.tolist()), scores[order].tolist(), strict=True))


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
