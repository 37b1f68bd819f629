"""Finds the parts of the lore that bear on a message: by keyword, and by search."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.base.tasks import Tasks
from bot.config.lore import ALWAYS, Correction, LoreEntry
from bot.engine.engine import Engine
from bot.llm.encoder import Encoder
from bot.search.query import Query
from bot.search.ranking import LONGEST, Passage, embed_passages, rank
from bot.search.terms import phrase, terms
from bot.text.words import words

MOST_PIECES = 4  # in one prompt
EMBEDDED_NOW = 8  # while somebody waits; the background does the rest
EMBEDDED_TOGETHER = 4  # few, as cues wait for the same encoder
EMOJI_STYLE = "\ufe0f"  # some keyboards add it to an emoji, and some do not

# All in the scores of `rank`.
KEYWORD_BONUS = 0.6
OPENING_BONUS = 0.1  # where only its keyword is said, an entry's start says what it is
CORRECTION_BONUS = 0.1
FLOOR = 0.26
FLOOR_RISE = 0.025  # as a book doubles, since a large one holds something a little like any question
FLOOR_UNASKED = 0.7
FAR_BEHIND = 0.25


class SplitEntry(NamedTuple):
    keywords: tuple[str, ...]  # as `phrase` spells them; an emoji as it is
    passages: list[Passage]


class Lore:
    def __init__(self, engine: Engine, encoder: Encoder) -> None:
        self._engine = engine
        self._encoder = encoder
        self._entries: dict[LoreEntry, SplitEntry] = {}
        self._embedding = Tasks()
        self._changed = False

    def refresh(self) -> None:
        """Starts to embed the entries that are new, and to drop those that are gone."""
        self._changed = True
        if not self._embedding:
            self._embedding.start("embedding lore", self._embed_all())

    async def find(self, entries: Sequence[LoreEntry], query: Query, *, keywords_only: bool) -> dict[Passage, float]:
        """The best few passages of these entries, with their scores."""
        split, bare = await self._split(entries), query.said.replace(EMOJI_STYLE, "")
        said = phrase(bare) + bare  # `phrase` drops emoji
        bonuses = {
            passage: KEYWORD_BONUS + OPENING_BONUS * (at == 0)
            for entry in split
            if any(keyword in said for keyword in entry.keywords)
            for at, passage in enumerate(entry.passages)
        }
        passages = list(bonuses) if keywords_only else [passage for entry in split for passage in entry.passages]
        if any(passage.vector is None for passage in passages):
            self.refresh()
        with_names = replace(query, text=query.said, terms=(*query.terms, *query.names))  # lore may be about them
        ranked = await rank(with_names, passages, self._encoder, EMBEDDED_NOW)
        scores = {passage: score + bonuses.get(passage, 0) for passage, score in ranked.items()}
        scores |= {passage: score + CORRECTION_BONUS for passage, score in scores.items() if passage.is_correction}
        best = sorted(scores, key=lambda passage: -scores[passage])[:MOST_PIECES]
        floor = FLOOR + FLOOR_RISE * math.log2(len(passages) or 1) if query.is_asked else FLOOR_UNASKED
        return {
            passage: scores[passage]
            for passage in best
            if passage in bonuses or scores[passage] >= max(floor, scores[best[0]] - FAR_BEHIND)
        }

    async def constant(self, entries: Sequence[LoreEntry]) -> list[Passage]:
        """The passages of those entries that are always shown."""
        split = await self._split([entry for entry in entries if ALWAYS in entry.keywords])
        return [passage for entry in split for passage in entry.passages]

    async def _split(self, entries: Sequence[LoreEntry]) -> list[SplitEntry]:
        known = {entry: self._entries[entry] for entry in entries if entry in self._entries}
        if new := [entry for entry in entries if entry not in known]:
            for entry, split in zip(new, await asyncio.to_thread(list, map(_split_entry, new)), strict=True):
                known[entry] = self._entries.setdefault(entry, split)
        return list(known.values())

    async def _embed_all(self) -> None:
        while self._changed:
            self._changed = False
            entries = self._engine.all_lore()
            self._entries = {entry: self._entries[entry] for entry in entries if entry in self._entries}
            numbered = [pair for entry in await self._split(entries) for pair in enumerate(entry.passages)]
            new = [passage for _, passage in sorted(numbered, key=lambda pair: pair[0] > 0) if passage.vector is None]
            for start in range(0, len(new), EMBEDDED_TOGETHER):
                if await self._encoder.embed([]) is None:
                    return
                await embed_passages(new[start : start + EMBEDDED_TOGETHER], self._encoder)


def _split_entry(entry: LoreEntry) -> SplitEntry:
    """Cuts an entry into passages, since the encoder reads only the start of a text."""
    from semantic_text_splitter import TextSplitter

    if isinstance(entry, Correction):
        source = "a moderator's correction, which overrules all else"
        return SplitEntry((), [Passage(source, entry.text, is_correction=True)])
    titles = [entry.title] if terms(entry.title) else []
    bare = [each.replace(EMOJI_STYLE, "") for each in (*titles, *entry.keywords)]
    keywords = tuple(filter(str.strip, (phrase(each) if words(each) or each.isascii() else each for each in bare)))
    parts = TextSplitter(LONGEST).chunks(entry.text)
    return SplitEntry(keywords, [Passage("lore", f"{entry.title}: {part}") for part in parts])
