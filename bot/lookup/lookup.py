"""Searches pins, events, lore, docs and old talk for a message's context."""

import asyncio
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

from bot.domain.brief import Brief
from bot.domain.cues import Cue
from bot.domain.decision import Move
from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.requests import Write
from bot.domain.transport import Archive
from bot.engine.engine import Engine
from bot.llm.encoder import Encoder
from bot.llm.model import Model
from bot.lookup.lore import MOST_PIECES, Lore
from bot.lookup.old_talk import OldTalk, may_recall
from bot.lookup.reach import Deadline, Reach, reach_of
from bot.lookup.standing import events, pins
from bot.search.query import Query, query_for
from bot.search.ranking import Passage, author_bonus, closest, rank
from bot.text.blocklist import is_blocked

EMBEDDED_STANDING = 10  # new ones for a question; the vectors are kept, so all pins are soon known
MOST_PASSAGES = 12
FEW_PASSAGES = 3  # for a message that nobody asked for
SMALL_PASSAGES = 3  # which are quoted, and so must fit in one message
RESERVED = 2  # for pins and events in a reply: old talk shares more words with a question, and would crowd them out
CONTEXT_TOKENS_EACH = 512

# All in the scores of `rank`.
SMALL_TALK_LIKENESS = 0.75
FLOOR = 0.35
RESERVED_FLOOR = 0.3
STRONG = 0.75
FAR_BEHIND = 0.7
STANDING_BONUS = 0.1  # somebody chose to put it up
QUOTE_FLOOR, QUOTE_FAR_BEHIND = 0.3, 0.25
CORRECTION_FLOOR = 0.6
QUOTE_UNLOOKED_FOR = 0.75  # unasked, or for a question that the model can answer by itself
QUOTE_AFTER = 0.55
FEWEST_NEW_WORDS = 3  # in a line of old talk that is quoted; fewer only echo the question

NOT_ABOUT_HERE = (Cue.GENERAL_QUESTION, Cue.ITS_LIFE, Cue.ITS_ABILITIES, Cue.OUT_OF_REACH)
WANTS_NO_SOURCE = (Cue.NEWS, Cue.THANKS, Cue.FAREWELL)  # unless it also asks something

# Compared by meaning, so they stand for the same in other words and languages.
SMALL_TALK = (
    "How are you?",
    "How is it going?",
    "What are you doing?",
    "How was your day?",
    "Did you sleep well?",
    "Are you there?",
    "Who are you?",
    "Are you a bot?",
    "What is your name?",
    "What can you do?",
    "Do you like me?",
    "What do you think?",
    "Can you help me?",
    "Can you tell me a joke?",
    "What is new?",
    "What time is it now?",
    "What day is it today?",
    "Good morning, everything all right?",
)


@dataclass(frozen=True, slots=True)
class Findings:
    query: Query | None = None
    passages: tuple[Passage, ...] = ()  # best first
    to_quote: bool = False  # in place of an answer by the model
    afterword: Passage | None = None  # to quote after its answer, where it is unsure which of the two is wanted


NOTHING_FOUND = Findings()


class Lookup:
    def __init__(self, engine: Engine, archive: Archive, encoder: Encoder, model: Model) -> None:
        self._engine = engine
        self._archive = archive
        self.model = model
        self.encoder = encoder
        self.lore = Lore(engine, encoder)

    async def reach(self, write: Write, deadline: Deadline) -> Reach:
        return await reach_of(self._archive, write, deadline)

    async def query(self, write: Write) -> Query:
        return await query_for(write.brief, self._archive.member_names(write.brief.preset, write.place))

    async def find(self, write: Write, query: Query, deadline: Deadline, *, reads_history: bool) -> Findings:
        """Searches all sources. An asker who may not read this channel's history gets none of its pins or old talk."""
        move, small = write.brief.move, self.model.small
        entries = self.lore.entries_for(write.place, write.brief.preset)
        wants_facts = move in (Move.REPLY, Move.ANSWER) or (move in (Move.FREE, Move.CHEER) and not small)
        if not (wants_facts and (query.terms or entries)):
            return NOTHING_FOUND
        likeness, _ = await closest(self.encoder, [query.text], SMALL_TALK)
        is_small_talk = likeness >= SMALL_TALK_LIKENESS and not query.names
        # Both are guesses, so they only save the search. A pin or an event that fits closely still comes up.
        seems_chat = is_small_talk or (move is Move.REPLY and not query.is_asked)
        fetched = await self._fetch(write, query, deadline, reads_history, seems_chat) if query.terms else {}
        if small and not (seems_chat or write.brief.persona.roleplay):
            return for_small_model(write.brief, query, fetched | await self.lore.rank(entries, query, MOST_PIECES))
        lore = await self.lore.find(entries, query, keywords_only=is_small_talk)
        if small:
            return for_small_model(write.brief, query, fetched | lore)
        passages, most = _fitting(fetched | lore, query), self._most_passages(query)
        if move is Move.REPLY:
            standing = [each for each, score in fetched.items() if not each.is_old_talk and score >= RESERVED_FLOOR]
            standing.sort(key=lambda each: -fetched[each] - author_bonus(query, each))
            passages = _with_room_for(standing[:RESERVED], passages, most)
            constant = [each for each in await self.lore.constant(entries) if each not in lore]
            passages += constant[: MOST_PIECES - len(lore)]
        passages.sort(key=lambda passage: not passage.is_correction)
        return Findings(query, tuple(passages[:most]))

    async def _fetch(
        self, write: Write, query: Query, deadline: Deadline, reads_history: bool, seems_chat: bool
    ) -> dict[Passage, float]:
        search = OldTalk(self._engine, self._archive, write, self.encoder, query, deadline, reads_history)
        # Old talk is too loose a source for a small model to answer the room from.
        skips_old_talk = seems_chat or (self.model.small and write.brief.unprompted)
        old_talk, scores = await asyncio.gather(
            asyncio.sleep(0, {}) if skips_old_talk else search.find(),
            self.standing(write, query, deadline, reads_history),
        )
        if seems_chat:
            return {passage: score for passage, score in scores.items() if score >= STRONG}
        pinned = {message.id for passage in scores for message in passage.messages}
        return scores | {passage: score for passage, score in old_talk.items() if passage.messages[0].id not in pinned}

    def usable(self, passages: Iterable[Passage], here: Place) -> list[Passage]:
        """The passages that may still be shown to the model."""
        return [
            passage
            for passage in passages
            if len(self._engine.usable_lines(passage.messages)) == len(passage.messages)
            if not passage.is_old_talk or self._may_recall(passage.messages[0], here)
            if not (passage.pinned_at and self._engine.is_forgotten(replace(passage.messages[0], at=passage.pinned_at)))
        ]

    def _may_recall(self, message: Message, here: Place) -> bool:
        return may_recall(self._engine, self._archive, message.place, here) and not self._engine.is_forgotten(message)

    async def standing(
        self, write: Write, query: Query, deadline: Deadline, reads_history: bool
    ) -> dict[Passage, float]:
        """Scores the pins and the scheduled events."""
        sources = {"the pins": pins, "the events": events} if reads_history else {"the events": events}
        reading = (deadline.fetch(what, read(self._archive, write, query)) for what, read in sources.items())
        usable = self.usable(chain(*filter(None, await asyncio.gather(*reading))), write.place)
        ranked = await rank(query, usable, self.encoder, EMBEDDED_STANDING)
        return {passage: score + STANDING_BONUS for passage, score in ranked.items()}

    def _most_passages(self, query: Query) -> int:
        if not query.is_asked:
            return FEW_PASSAGES
        return min(self.model.context_tokens // CONTEXT_TOKENS_EACH, MOST_PASSAGES)


def for_small_model(brief: Brief, query: Query, scores: dict[Passage, float]) -> Findings:
    """Chooses passages to quote, since a small model garbles what it rewords. Only fiction goes into its prompt."""
    ranked = sorted(scores, key=lambda each: -scores[each] - author_bonus(query, each))
    ranked = [each for each in ranked[:MOST_PASSAGES] if _is_quotable(each, query, brief)]
    story = [each for each in ranked if each.entry and not (each.entry.section or each.is_correction)]
    if brief.persona.roleplay and story and story[0] is ranked[0]:
        return Findings(query, tuple(story[:SMALL_PASSAGES]))
    is_about_here = brief.move is Move.REPLY and not any(line.has(*NOT_ABOUT_HERE) for line in brief.focus)
    floor = (QUOTE_FLOOR if is_about_here else QUOTE_UNLOOKED_FOR) if query.is_asked else math.inf
    if not (near := [each for each in ranked if scores[each] >= floor]):
        if not query.is_asked and any(line.has(*WANTS_NO_SOURCE) for line in brief.focus):
            return Findings(query)
        least = QUOTE_AFTER if query.is_asked else STRONG
        fitting = (each for each in ranked if scores[each] >= least and brief.move is Move.REPLY)
        return Findings(query, afterword=next(fitting, None))
    # A correction stands alone, since what it corrects may match the question better.
    chosen = [each for each in near if each.is_correction and scores[each] >= min(scores[near[0]], CORRECTION_FLOOR)]
    if not chosen:
        asked = {said.id for each in near for said in each.messages[1:]}  # these are quoted with their answers
        chosen = [each for each in near if not (each.messages and each.messages[0].id in asked)]
    chosen = [each for each in chosen if scores[each] >= scores[chosen[0]] - QUOTE_FAR_BEHIND][:SMALL_PASSAGES]
    return Findings(query, tuple(chosen), to_quote=bool(chosen))


def _is_quotable(passage: Passage, query: Query, brief: Brief) -> bool:
    says_more = len(passage.stems(query.language).difference(query.stems)) >= FEWEST_NEW_WORDS
    return (says_more or not passage.is_old_talk) and not is_blocked(passage.text, brief.writing)


def _fitting(scores: dict[Passage, float], query: Query) -> list[Passage]:
    """The passages that score high enough, best first, with no text twice. Lore has passed its own threshold."""
    is_asked = query.is_asked
    floor = max(FLOOR, max(scores.values(), default=0) - FAR_BEHIND) if is_asked else STRONG
    passing = [
        passage
        for passage, score in scores.items()
        if not passage.messages or (score >= floor and (is_asked or _adds_to(passage, query)))
    ]
    passing.sort(key=lambda each: (scores[each] + author_bonus(query, each), [said.at for said in each.messages]))
    latest = {passage.text: passage for passage in passing}
    return [passage for passage in reversed(passing) if latest[passage.text] is passage]


def _with_room_for(reserved: list[Passage], passages: list[Passage], most: int) -> list[Passage]:
    others = [each for each in passages if each not in reserved][: most - len(reserved)]
    return [each for each in dict.fromkeys([*passages, *reserved]) if each in reserved or each in others]


def _adds_to(passage: Passage, query: Query) -> bool:
    """Whether a passage is worth bringing up unasked: it has two of the query's words, and two new ones."""
    stems = passage.stems(query.language)
    return len(stems.intersection(query.stems)) > 1 and len(stems.difference(query.stems)) > 1
