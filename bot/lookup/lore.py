"""Finds the parts of the lore that bear on a message: by keyword, by shared words and by meaning."""

import asyncio
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.base.tasks import Tasks
from bot.config.lore import ALWAYS, LoreEntry
from bot.engine.engine import Engine
from bot.llm.encoder import Encoder, Vectors
from bot.lookup.passage import LONGEST, Passage
from bot.lookup.question import Question
from bot.lookup.ranking import Meanings
from bot.lookup.terms import phrase, stems_of
from bot.text.words import words

FEWEST_WORDS = 1.5  # that a question counts as having, so that one common word is no full match
MOST_PIECES = 4  # in one prompt
EMBEDDED_NOW = 8  # while somebody waits; the background does the rest
EMBEDDED_TOGETHER = 4  # few, as cues wait for the same encoder
EMOJI_STYLE = "\ufe0f"  # some keyboards add it to an emoji, and some do not

# All in cosines, with what shared words add.
WORD_WEIGHT = 0.55  # for having every word of the question
KEYWORD_BONUS = 0.6
OPENING_BONUS = 0.1  # where only its keyword is said, an entry's start says what it is
FLOOR = 0.26
FLOOR_RISE = 0.025  # as a book doubles, since a large one holds something a little like any question
FLOOR_UNASKED = 0.7
FAR_BEHIND = 0.25


@dataclass(slots=True, eq=False)
class _Piece:
    passage: Passage
    stems: frozenset[str]
    keywords: tuple[str, ...]  # as `phrase` spells them; an emoji as it is
    opens: bool
    vector: Vectors | None = None


class Lore:
    def __init__(self, engine: Engine, encoder: Encoder, meanings: Meanings) -> None:
        self._engine = engine
        self._encoder = encoder
        self._meanings = meanings
        self._pieces: dict[LoreEntry, list[_Piece]] = {}
        self._learning = Tasks()
        self._changed = False

    def refresh(self) -> None:
        """Starts to embed the entries that are new, and to drop those that are gone."""
        self._changed = True
        if not self._learning:
            self._learning.start("embedding lore", self._learn())

    async def find(self, entries: Sequence[LoreEntry], question: Question, *, by_meaning: bool) -> dict[Passage, float]:
        pieces, bare = await self._split(entries), question.said.replace(EMOJI_STYLE, "")
        said = phrase(bare) + bare  # `phrase` drops emoji
        named = {piece for piece in pieces if any(keyword in said for keyword in piece.keywords)}
        pieces = pieces if by_meaning else list(named)
        shares = _shares(pieces, stems_of(question.said))
        scores = {
            piece: WORD_WEIGHT * share + (piece in named) * (KEYWORD_BONUS + OPENING_BONUS * piece.opens)
            for piece, share in shares.items()
        }
        if new := [piece for piece in pieces if piece.vector is None]:
            if self._encoder.ready:
                await self._embed(sorted(new, key=lambda piece: -scores[piece])[:EMBEDDED_NOW])
            self.refresh()
        if pieces and (asked := await self._meanings.of(question.said)) is not None:
            for piece in pieces:
                scores[piece] += 0 if piece.vector is None else float(piece.vector @ asked)
        best = sorted(pieces, key=lambda piece: -scores[piece])[:MOST_PIECES]
        floor = FLOOR + FLOOR_RISE * math.log2(len(pieces) or 1) if question.is_asked else FLOOR_UNASKED
        return {
            piece.passage: scores[piece]
            for piece in best
            if piece in named or scores[piece] >= max(floor, scores[best[0]] - FAR_BEHIND)
        }

    async def constant(self, entries: Sequence[LoreEntry]) -> list[Passage]:
        return [piece.passage for piece in await self._split([each for each in entries if ALWAYS in each.keywords])]

    async def _split(self, entries: Sequence[LoreEntry]) -> list[_Piece]:
        known = {entry: self._pieces.get(entry, []) for entry in entries}
        if new := [entry for entry, pieces in known.items() if not pieces]:
            for entry, pieces in zip(new, await asyncio.to_thread(list, map(_pieces_of, new)), strict=True):
                known[entry] = self._pieces.setdefault(entry, pieces)
        return [piece for pieces in known.values() for piece in pieces]

    async def _learn(self) -> None:
        while self._changed:
            self._changed = False
            entries = self._engine.all_lore()
            self._pieces = {entry: self._pieces[entry] for entry in entries if entry in self._pieces}
            new = [piece for piece in await self._split(entries) if piece.vector is None]
            new.sort(key=lambda piece: not piece.opens)
            for start in range(0, len(new), EMBEDDED_TOGETHER):
                if not await self._embed(new[start : start + EMBEDDED_TOGETHER]):
                    return

    async def _embed(self, pieces: Sequence[_Piece]) -> bool:
        if (vectors := await self._encoder.embed([piece.passage.text for piece in pieces])) is not None:
            for piece, vector in zip(pieces, vectors, strict=True):
                piece.vector = vector
        return vectors is not None


def _pieces_of(entry: LoreEntry) -> list[_Piece]:
    """The encoder reads only a text's start, and the answer may lie at its end."""
    from semantic_text_splitter import TextSplitter

    titles = [entry.title] if stems_of(entry.title) else []
    bare = [each.replace(EMOJI_STYLE, "") for each in (*titles, *entry.keywords)]
    keywords = tuple(filter(str.strip, (phrase(each) if words(each) or each.isascii() else each for each in bare)))
    texts = [f"{entry.title}: {part}" for part in TextSplitter(LONGEST).chunks(entry.text)]
    return [_Piece(Passage("lore", text), stems_of(text), keywords, not at) for at, text in enumerate(texts)]


def _shares(pieces: Sequence[_Piece], wanted: frozenset[str]) -> dict[_Piece, float]:
    """How much of the question each one holds. The more pieces have a word, the less it tells."""
    shared = {piece: piece.stems & wanted for piece in pieces}
    counts = Counter(each for stems in shared.values() for each in stems)
    weights = {each: 1 / math.log(2 + max(counts[each], 1)) for each in wanted}
    whole = max(sum(weights.values()), FEWEST_WORDS / math.log(3))
    return {piece: sum(weights[each] for each in stems) / whole for piece, stems in shared.items()}
