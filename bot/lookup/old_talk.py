"""Finds old messages by Discord's search, and fetches those around the best hits, where the answer often is.

Search matches whole words and needs all of them, so each word is searched for alone.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from bot.base.durations import HOUR_S
from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.requests import Write
from bot.domain.transport import SEARCH_PAGE, Archive
from bot.engine.engine import Engine
from bot.llm.encoder import Encoder
from bot.lookup.reach import Deadline
from bot.search.query import Query
from bot.search.ranking import Passage, passage_of, rank
from bot.search.terms import other_forms, stem
from bot.text.asking import asks
from bot.text.names import plain_name, without_names
from bot.text.words import LINK, ends_in_question, has_question_mark

MOST_SEARCHES = 4
SEARCHES_UNASKED = 2
MOST_CHANNELS = 100  # more would make the address too long
EMBEDDED_HITS = 10
USUAL_HITS = 5  # assumed of a word that was not searched for
MOST_EXCHANGES = 3
EXCHANGE_LINES = 15  # fetched around a hit, for the replies to it
EXCHANGE_S = 6 * HOUR_S
MOST_NEIGHBOURS = 4
QUOTED_CHARACTERS = 100

# How much of a hit's lead a message takes over, by how many lines after it it stands.
PULL = {1: 0.8, 2: 0.55, -1: 0.3, -2: 0.2}
REPLY_PULL = 0.9
ASKING_PENALTY = 0.15  # the same question asked before matches best, and answers nothing

_WHAT = "old talk"
_STATEMENT = re.compile(r"[.!。！]\s|\n")


def may_recall(engine: Engine, archive: Archive, source: Place, here: Place) -> bool:
    """Whether talk from `source` may be brought up `here`, by the same rule as a memory."""
    enabled = engine.policy_of(here).rules.memory.enabled
    return enabled and engine.policy_of(source).remembers and archive.can_quote(source, here)


@dataclass(frozen=True, slots=True)
class OldTalk:
    engine: Engine
    archive: Archive
    write: Write
    encoder: Encoder
    query: Query
    deadline: Deadline
    reads_history: bool  # whether the asker may, here
    _hits: dict[str, int] = field(default_factory=lambda: defaultdict(lambda: USUAL_HITS))  # by stem

    async def find(self) -> dict[Passage, float]:
        hits = await rank(self.query, self._passages(await self._search()), self.encoder, EMBEDDED_HITS, self._hits)
        anchors = list(hits)[: MOST_EXCHANGES if self.query.is_asked else 0]
        exchanges = await asyncio.gather(*(self._read_around(anchor, hits[anchor]) for anchor in anchors))
        best: dict[int, tuple[Passage, float]] = {}
        for passage, score in sorted(chain(hits.items(), *exchanges), key=lambda pair: pair[1]):
            message = passage.messages[0]
            best[message.id] = passage, score - ASKING_PENALTY * _only_asks(message)
        return dict(best.values())

    async def _search(self) -> list[Message]:
        """Searches for each of the longest words. Where two prove common, the last search is for both together."""
        if not (within := self._scope()):
            return []
        query = self.query
        longest = sorted(query.terms, key=len, reverse=True)
        forms = filter(None, chain(*zip_longest(*map(other_forms, longest))))
        plan = list(dict.fromkeys([*longest, *forms]))[: MOST_SEARCHES if query.is_asked else SEARCHES_UNASKED]
        first, last = plan[: MOST_SEARCHES - 1], plan[MOST_SEARCHES - 1 :]
        pages = await asyncio.gather(*(self._search_for(word, within) for word in first))
        for word, page in zip(first, pages, strict=True):
            root = stem(word, query.language)
            self._hits[root] = self._hits.get(root, 0) + len(page or ())
        if last and None not in pages:
            full = {stem(word): word for word, page in zip(first, pages, strict=True) if len(page or ()) >= SEARCH_PAGE}
            pages.append(await self._search_for(" ".join([*full.values()][:2] if len(full) > 1 else last), within))
        return [message for page in pages for message in page or ()]

    def _scope(self) -> list[Place]:
        here = self.write.place
        if here.is_dm or not self.write.recalls_summaries:
            return []
        places = sorted(self.archive.places(self.write.brief.preset, here.server), key=lambda p: p.key != here.key)
        return list(filter(self._may_use, places))[:MOST_CHANNELS]

    def _may_use(self, source: Place) -> bool:
        """Whether talk from there may be used. Everyone here must be able to read it, so that covers the asker."""
        here = self.write.place
        return (self.reads_history or source.key != here.key) and may_recall(self.engine, self.archive, source, here)

    async def _search_for(self, words: str, within: list[Place]) -> tuple[Message, ...] | None:
        brief = self.write.brief
        newest = max(line.id for line in (*brief.lines, *brief.focus))
        return await self.deadline.fetch(_WHAT, self.archive.search(brief.preset, within, words, newest))

    async def _read_around(self, anchor: Passage, lead: float) -> list[tuple[Passage, float]]:
        hit = anchor.messages[0]
        talk = await self.deadline.fetch(_WHAT, self.archive.around(hit.place, hit.id, EXCHANGE_LINES))
        pulls = dict(_pulls(hit, talk or ()))
        nearest = self._passages(sorted(pulls, key=lambda message: -pulls[message]))[:MOST_NEIGHBOURS]
        scored = []
        for passage, score in (await rank(self.query, nearest, self.encoder, frequencies=self._hits)).items():
            message = passage.messages[0]
            follows = pulls[message] >= PULL[1] and (message.reply_to == hit.id or has_question_mark(anchor.text))
            pulled = score + pulls[message] * max(0, lead - score)
            scored.append((_answering(passage, anchor) if follows else passage, pulled))
        return scored

    def _passages(self, messages: Iterable[Message]) -> list[Passage]:
        """Makes passages of people's messages. What a persona said or was asked is no evidence."""
        brief = self.write.brief
        shown = {line.id for line in (*brief.lines, *brief.focus)}
        fresh = {
            message.id: message
            for message in messages
            if message.text
            and not message.persona
            and message.id not in shown
            and not self.engine.is_forgotten(message)
            if not (message.mentions and asks(without_names(message.text, brief.persona.names)))
        }
        places = {message.place for message in fresh.values()}
        allowed = set(filter(self._may_use, places))
        usable = self.engine.usable_lines(message for message in fresh.values() if message.place in allowed)
        passages = (passage_of(fresh[line.id], self.query, self.write.zone) for line in usable)
        return [replace(passage, is_old_talk=True) for passage in passages]


def _pulls(hit: Message, talk: Iterable[Message]) -> Iterator[tuple[Message, float]]:
    """Yields the messages near a hit or linked to it by a reply, each with a weight for how closely."""
    ordered = sorted((message for message in talk if message.id != hit.id), key=lambda message: message.id)
    before = sum(message.id < hit.id for message in ordered)
    for index, message in enumerate(ordered):
        step = index - before + (index >= before)
        if message.reply_to == hit.id:
            yield message, REPLY_PULL
        elif message.id == hit.reply_to:
            yield message, PULL[-1]
        elif step in PULL and abs(message.at - hit.at) <= EXCHANGE_S:
            yield message, PULL[step]


def _answering(passage: Passage, asked: Passage) -> Passage:
    """Appends the question that a passage answers, since "friday at 8" says nothing on its own."""
    quoted = asked.text if len(asked.text) <= QUOTED_CHARACTERS else f"…{asked.text[-QUOTED_CHARACTERS:]}"
    text = f"{passage.text}\n(after {plain_name(asked.messages[0].name)} wrote: {quoted})"
    quotation = (
        f"{plain_name(asked.messages[0].name)}: {quoted}\n{plain_name(passage.messages[0].name)}: {passage.text}"
    )
    return replace(passage, text=text, quotation=quotation, messages=(*passage.messages, *asked.messages))


def _only_asks(message: Message) -> bool:
    text = LINK.sub("", message.text).strip()
    return ends_in_question(text) and not _STATEMENT.search(text)
