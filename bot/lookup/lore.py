"""Finds the parts of the lore that bear on a message: by keyword, and by search."""

import asyncio
import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.base.tasks import Tasks
from bot.config.lore import ALWAYS, Correction, LoreEntry
from bot.config.persona import Persona
from bot.docs.library import Library
from bot.domain.place import Place
from bot.engine.engine import Engine
from bot.llm.encoder import Encoder
from bot.search.query import Query
from bot.search.ranking import LONGEST, Passage, embed_passages, rank
from bot.search.terms import ENGLISH, phrase, terms
from bot.text.quoting import quoted
from bot.text.words import words

log = logging.getLogger(__name__)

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
        self.library = Library()
        self._engine = engine
        self._encoder = encoder
        self._entries: dict[LoreEntry, SplitEntry] = {}
        self._embedding = Tasks()
        self._changed = False

    def entries_for(self, place: Place, persona: str, draft: Persona | None = None) -> list[LoreEntry]:
        """The corrections, lore and sections of docs that apply in a place."""
        docs = self.library.sections(self._engine.policy_of(place).rules.docs)
        return [*self._engine.lore_for(place, persona, draft), *docs]

    def refresh(self) -> None:
        """Starts to embed the entries that are new, and to drop those that are gone."""
        self._changed = True
        if not self._embedding:
            self._embedding.start("embedding lore", self._embed_all())

    async def find(self, entries: Sequence[LoreEntry], query: Query, *, keywords_only: bool) -> dict[Passage, float]:
        """The best few passages of these entries, with their scores. Those that have no keyword must fit closely."""
        split = await self._split(entries)
        bonuses, count = _keyword_bonuses(split, query), sum(len(entry.passages) for entry in split)
        scores = await self._best(list(bonuses) if keywords_only else _passages(split), bonuses, query, MOST_PIECES)
        floor = FLOOR + FLOOR_RISE * math.log2(count or 1) if query.is_asked else FLOOR_UNASKED
        floor = max(floor, max(scores.values(), default=0) - FAR_BEHIND)
        return {passage: score for passage, score in scores.items() if passage in bonuses or score >= floor}

    async def rank(self, entries: Sequence[LoreEntry], query: Query, most: int) -> dict[Passage, float]:
        """The best `most` passages of these entries, however well they fit."""
        split = await self._split(entries)
        return await self._best(_passages(split), _keyword_bonuses(split, query), query, most)

    async def _best(
        self, passages: list[Passage], bonuses: dict[Passage, float], query: Query, most: int
    ) -> dict[Passage, float]:
        if any(passage.vector is None for passage in passages) and not self._embedding:
            self.refresh()
        with_names = replace(query, text=query.said, terms=(*query.terms, *query.names))  # lore may be about them
        ranked = await rank(with_names, passages, self._encoder, EMBEDDED_NOW)
        scores = {
            passage: ranked[passage] + bonuses.get(passage, 0) + CORRECTION_BONUS * passage.is_correction
            for passage in (*islice(ranked, 2 * most), *bonuses)
        }
        return dict(sorted(scores.items(), key=lambda pair: -pair[1])[:most])

    async def constant(self, entries: Sequence[LoreEntry]) -> list[Passage]:
        """The passages of those entries that are always shown."""
        return _passages(await self._split([entry for entry in entries if ALWAYS in entry.keywords]))

    async def _split(self, entries: Sequence[LoreEntry]) -> list[SplitEntry]:
        known = {entry: self._entries.get(entry) for entry in entries}
        if new := [entry for entry, split in known.items() if not split]:
            for entry, split in zip(new, await asyncio.to_thread(list, map(_split_entry, new)), strict=True):
                known[entry] = self._entries.setdefault(entry, split)
        return list(filter(None, known.values()))

    async def _embed_all(self) -> None:
        while self._changed:
            self._changed = False
            entries = self._engine.all_lore() + self.library.sections(self._engine.config.settings.all_docs())
            self._entries = {entry: self._entries[entry] for entry in entries if entry in self._entries}
            numbered = [pair for entry in await self._split(entries) for pair in enumerate(entry.passages)]
            new = [passage for _, passage in sorted(numbered, key=lambda pair: pair[0] > 0) if passage.vector is None]
            for start in range(0, len(new), EMBEDDED_TOGETHER):
                if await self._encoder.embed([]) is None:
                    return
                await embed_passages(new[start : start + EMBEDDED_TOGETHER], self._encoder)
            if new:
                log.info("Lore and docs are ready: %d passages.", len(numbered))


def _passages(split: Sequence[SplitEntry]) -> list[Passage]:
    return [passage for entry in split for passage in entry.passages]


def _keyword_bonuses(split: Sequence[SplitEntry], query: Query) -> dict[Passage, float]:
    bare = query.said.replace(EMOJI_STYLE, "")
    said = phrase(bare) + bare  # `phrase` drops emoji
    return {
        passage: KEYWORD_BONUS + OPENING_BONUS * (at == 0)
        for entry in split
        if any(keyword in said for keyword in entry.keywords)
        for at, passage in enumerate(entry.passages)
    }


def _split_entry(entry: LoreEntry) -> SplitEntry:
    """Cuts an entry into passages, since the encoder reads only the start of a text."""
    from semantic_text_splitter import TextSplitter

    if isinstance(entry, Correction):
        return SplitEntry((), [Passage("a moderator's correction, which overrules all else", entry.text, entry=entry)])
    titles = [entry.title] if terms(entry.title) and not entry.section else []
    bare = [each.replace(EMOJI_STYLE, "") for each in (*titles, *entry.keywords)]
    keywords = tuple(filter(str.strip, (phrase(each) if words(each) or each.isascii() else each for each in bare)))
    passages, source, heading = [], "docs" if entry.section else "lore", f"**{quoted(entry.title)}**"
    for at, part in TextSplitter(LONGEST).chunk_indices(entry.text):
        starts_in_code = entry.text.count("```", 0, at) % 2
        text, quotation = f"{entry.title}: {part}", "```\n" * starts_in_code + part
        passages.append(Passage(source, text, link=entry.link, heading=heading, quotation=quotation, entry=entry))
        passages[-1].stems(ENGLISH)  # here, off the event loop
    return SplitEntry(keywords, passages)
