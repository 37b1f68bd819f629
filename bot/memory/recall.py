"""Searches a member's facts and a server's notes for what bears on a query."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

import numpy as np

from bot.domain.brief import Brief
from bot.llm.encoder import Encoder, Vectors
from bot.memory.items import (
    KEPT_COLUMNS,
    OF_PERSONA,
    PLACE_COLUMNS,
    StoredItem,
    Visibility,
    kept_from,
    place_from,
    scope_of,
)
from bot.memory.vectors import ScopeVectors, cosines
from bot.search.query import Query
from bot.search.ranking import Passage, rank, relevance, word_overlap
from bot.search.terms import RECALLING, STEM_LETTERS, stem
from bot.store.connection import LISTED, Database, listed
from bot.text.names import without_names
from bot.text.own_words import has_words
from bot.text.words import fold, words

RECALLED_ITEMS = 3
RECALLED_FACTS = 5
CANDIDATES = 40
FAR_BEHIND = 0.25  # beside a clear match, a faint one is only noise

_ASKS_AROUND = re.compile(r"\b(?:any ?(?:one|body)|some ?(?:one|body)|who (?:here|was|is|has|had))\b", re.IGNORECASE)

# All in cosines. The right memory often scores only 0.2 to 0.3, so the floor keeps out just the plainly unrelated.
FLOOR = 0.2
SUBJECT_BONUS = 0.2  # the item is about the same person as the query
TIMELY_BONUS = 0.05


@dataclass(frozen=True, slots=True)
class Recall:
    db: Database
    encoder: Encoder
    visibility: Visibility
    brief: Brief
    query: Query
    now: float
    today: date

    @property
    def _members(self) -> list[int]:
        """The members who are being answered."""
        lines = self.brief.focus or [line for line in self.brief.lines if line.name == self.brief.member_name]
        return sorted({line.author for line in lines if not line.persona} | {self.visibility.destination.member} - {0})

    async def facts(self) -> list[StoredItem]:
        """The most relevant facts of whoever is being answered. Never anyone else's, as facts are told in private."""
        rows = await self.db.fetch(
            f"""SELECT {PLACE_COLUMNS}, {KEPT_COLUMNS} FROM {OF_PERSONA}
            WHERE m.subject IN {LISTED} AND m.scope = :scope AND m.expires IS NULL ORDER BY m.id DESC""",
            {"persona": self.brief.preset, "scope": scope_of(self.visibility.destination), **listed(self._members)},
        )
        rows = [row for row in rows if self.visibility.covers(place_from(row[:7]))]
        facts = {Passage("", (fact := kept_from(row[7:])).text): fact for row in rows}
        best = list(facts) if len(facts) <= RECALLED_FACTS else await rank(self.query, list(facts), self.encoder)
        return [facts[passage] for passage in islice(best, RECALLED_FACTS)]

    async def notes(self, vectors: ScopeVectors) -> list[StoredItem]:
        """The best few notes that may be quoted here."""
        if not vectors.places:
            return []
        query, named = await self._without_names(vectors)
        if named:
            is_about = np.isin(vectors.ids, named)
        else:
            is_about = np.isin(vectors.subjects, [] if _ASKS_AROUND.search(query.said) else self._members)
        scores = await self._relevance(query, vectors)
        # "What is Ana up to?" and "do you remember?" take any note about them. A bare "hey" takes the day's event.
        is_open_ended = not query.terms and (named or not RECALLING.isdisjoint(words(fold(query.said))))
        is_timely = is_about if is_open_ended else np.isin(vectors.ids, await self._timely())
        scores += is_timely * (TIMELY_BONUS if query.terms else 2 * FLOOR)
        passing = np.flatnonzero(scores >= FLOOR)[::-1]  # the newer first among equals
        scores += SUBJECT_BONUS * is_about
        ranked = passing[np.argsort(-scores[passing], kind="stable")]
        allowed = (at for at in ranked if self.visibility.covers(vectors.places[at]))
        candidates = {int(vectors.ids[at]): scores[at] for at in islice(allowed, CANDIDATES)}
        best = await self._first_usable(list(candidates))
        return [kept for kept in best if candidates[kept.id] >= candidates[best[0].id] - FAR_BEHIND]

    async def _without_names(self, vectors: ScopeVectors) -> tuple[Query, list[int]]:
        """Returns the query without members' names, and the ids of the notes that start with those names."""
        terms = list(dict.fromkeys([*self.query.names, *self.query.terms]))
        leading = await self._matching(f'text:^"{term}"' for term in terms)
        named = {term: ids for term, ids in zip(terms, leading, strict=True) if np.isin(ids, vectors.ids).any()}
        text = " ".join(without_names(self.query.text, named).split()) if named else self.query.text
        query = replace(self.query, text=text, terms=tuple(term for term in self.query.terms if term not in named))
        return query, [memory for ids in named.values() for memory in ids]

    async def _relevance(self, query: Query, vectors: ScopeVectors) -> Vectors:
        """Scores every note as `rank` does, from stored embeddings and the database's word index."""
        if not query.terms:
            return np.zeros(len(vectors.ids), np.float32)
        stems = (stem(term, query.language) for term in query.terms)
        holders = await self._matching(
            f'{{text pairs}}:("{term}" OR "{root}"{"*" * (len(root) == STEM_LETTERS)})'
            for term, root in zip(query.terms, stems, strict=True)
        )
        matches = np.array([np.isin(vectors.ids, ids) for ids in holders])
        embedded = await self.encoder.embed_if_ready([query.text] if has_words(query.text) else [])
        return relevance(cosines(vectors.vectors, embedded.get(query.text)), word_overlap(matches, matches.sum(axis=1)))

    async def _matching(self, phrases: Iterable[str]) -> list[list[int]]:
        rows = await self.db.fetch(
            """SELECT (SELECT json_group_array(rowid) FROM memory_words WHERE memory_words MATCH value)
            FROM json_each(:listed) ORDER BY key""",
            listed(f"scope:{scope_of(self.visibility.destination)} AND {phrase}" for phrase in phrases),
        )
        return [json.loads(ids) for (ids,) in rows]

    async def _timely(self) -> list[int]:
        """The ids of items about whoever is being answered whose last day is yesterday, today or tomorrow."""
        rows = await self.db.fetch(
            f"""SELECT id FROM memories WHERE subject IN {LISTED} AND scope = :scope
            AND last_day BETWEEN :today - 1 AND :today + 1""",
            {
                "scope": scope_of(self.visibility.destination),
                "today": self.today.toordinal(),
                **listed(self._members),
            },
        )
        return [memory for (memory,) in rows]

    async def _first_usable(self, ranked: Sequence[int]) -> list[StoredItem]:
        """Loads the first few distinct notes that still exist, skipping any whose sources are all in the brief."""
        rows = await self.db.fetch(
            f"""SELECT (SELECT json_group_array(message) FROM memory_sources WHERE memory = m.id), {KEPT_COLUMNS}
            FROM {OF_PERSONA} WHERE m.id IN {LISTED} AND +m.expires > :now""",
            {"persona": self.brief.preset, "now": self.now, **listed(ranked)},
        )
        in_view = {line.id for line in (*self.brief.lines, *self.brief.focus)}
        found = {row[1]: kept_from(row[1:]) for row in rows if not in_view.issuperset(json.loads(row[0]))}
        distinct: dict[str, StoredItem] = {}
        for memory in ranked:
            if kept := found.get(memory):
                distinct.setdefault(kept.text, kept)
        return list(distinct.values())[:RECALLED_ITEMS]
