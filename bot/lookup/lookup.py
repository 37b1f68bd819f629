"""Looks up what bears on a message in pins, events, lore and old talk, and finds which of it an answer rests on."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from bot.domain.actions import Move
from bot.domain.brief import Brief
from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.requests import Write
from bot.domain.transport import Archive
from bot.engine.engine import Engine
from bot.llm.encoder import Encoder
from bot.llm.model import Model
from bot.lookup.deadline import Deadline
from bot.lookup.lore import MOST_PIECES, Lore
from bot.lookup.old_talk import OldTalk, may_recall
from bot.lookup.passage import Passage
from bot.lookup.question import SMALL_TALK, Question, question_in
from bot.lookup.ranking import Meanings, Ranking
from bot.lookup.reach import Reach, reach_of
from bot.lookup.standing import events, pins
from bot.lookup.terms import stems_of

EMBEDDED_STANDING = 10  # new ones for a question; the vectors are kept, so all pins are soon known
MOST_PASSAGES = 12
FEW_PASSAGES = 3  # for a message that nobody asked for
SMALL_PASSAGES = 5  # each takes a small model a second or two to read
RESERVED = 2  # for pins and events in a reply: old talk shares more words with a question, and would crowd them out
CONTEXT_TOKENS_EACH = 512

# All in cosines, with what `Ranking` adds to them.
SMALL_TALK_LIKENESS = 0.75
FLOOR = 0.35
RESERVED_FLOOR = 0.3
STRONG = 0.75
FAR_BEHIND = 0.7
STANDING_BONUS = 0.1  # somebody chose to put it up
ECHO = 0.5  # between an answer and the passage that it rests on
ECHOED_SHARE = 0.3  # or this much of the words that the answer adds to the question

_NEGATION = re.compile(r"n['’]t\b|\b(?:no|not|never|dont|cant)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Findings:
    question: Question | None = None
    passages: tuple[Passage, ...] = ()  # best first


NOTHING_FOUND = Findings()


class Lookup:
    def __init__(self, engine: Engine, archive: Archive, encoder: Encoder, model: Model) -> None:
        self._engine = engine
        self._archive = archive
        self.model = model
        self._meanings = Meanings(encoder)
        self.lore = Lore(engine, encoder, self._meanings)

    async def reach(self, write: Write, deadline: Deadline) -> Reach:
        return await reach_of(self._archive, write, deadline)

    async def find(self, write: Write, deadline: Deadline, *, reads_history: bool) -> Findings:
        """Leaves out this channel's pins and old talk for an asker who may not read its history."""
        members = self._archive.member_names(write.brief.preset, write.place)
        question = question_in(write.brief, members, self.model.small)
        entries = self._engine.lore_for(write.place, write.brief.preset)
        if question is None or (question.only_lore and not entries):
            return NOTHING_FOUND
        is_small_talk = await self._is_small_talk(question)
        ranking = Ranking(question, self._meanings)
        # Both are guesses, so they only save the search. A pin or an event that fits closely still comes up.
        seems_chat = is_small_talk or (write.brief.move is Move.REPLY and not question.is_asked)
        lore, fetched = await asyncio.gather(
            self.lore.find(entries, question, by_meaning=not is_small_talk),
            asyncio.sleep(0, {})
            if question.only_lore
            else self._fetch(write, ranking, deadline, reads_history, seems_chat),
        )
        passages = _fitting(fetched | lore, ranking)
        if write.brief.move is Move.REPLY:
            standing = [each for each, score in fetched.items() if not each.is_old_talk and score >= RESERVED_FLOOR]
            standing.sort(key=lambda each: -fetched[each] - ranking.bonus(each))
            passages = _with_room_for(standing[:RESERVED], passages, self._most_passages(question))
        if write.brief.move is Move.REPLY and not self.model.small:
            passages += [each for each in await self.lore.constant(entries) if each not in lore][
                : MOST_PIECES - len(lore)
            ]
        return Findings(question, tuple(passages[: self._most_passages(question)]))

    async def _fetch(
        self, write: Write, ranking: Ranking, deadline: Deadline, reads_history: bool, seems_chat: bool
    ) -> dict[Passage, float]:
        search = OldTalk(self._engine, self._archive, write, ranking, deadline, reads_history)
        # Old talk is too loose a source for a small model to answer the room from.
        skips_old_talk = seems_chat or (self.model.small and write.brief.unprompted)
        old_talk, standing = await asyncio.gather(
            asyncio.sleep(0, {}) if skips_old_talk else search.find(),
            self._read_standing(write, ranking.question, deadline, reads_history),
        )
        scores = {each: s + STANDING_BONUS for each, s in (await ranking.score(standing, EMBEDDED_STANDING)).items()}
        if seems_chat:
            return {passage: score for passage, score in scores.items() if score >= STRONG}
        pinned = {message.id for passage in scores for message in passage.messages}
        return scores | {passage: score for passage, score in old_talk.items() if passage.messages[0].id not in pinned}

    def usable(self, passages: Iterable[Passage], here: Place) -> list[Passage]:
        """Those that may reach the model as things stand now."""
        return [
            passage
            for passage in passages
            if len(self._engine.usable_lines(passage.messages)) == len(passage.messages)
            if not passage.is_old_talk or self._may_recall(passage.messages[0], here)
            if not (passage.pinned_at and self._engine.is_forgotten(replace(passage.messages[0], at=passage.pinned_at)))
        ]

    def _may_recall(self, message: Message, here: Place) -> bool:
        return may_recall(self._engine, self._archive, message.place, here) and not self._engine.is_forgotten(message)

    async def link_for(self, text: str, findings: Findings, brief: Brief) -> str:
        """To the message that a draft rests on, if any.

        Words that only repeat the question prove nothing, and neither do those that something else in the prompt
        accounts for as well.
        """
        if not (findings.question and any(passage.link for passage in findings.passages)):
            return ""
        added = stems_of(text) - stems_of(" ".join([findings.question.text, *findings.question.names]))
        await self._meanings.learn([text, *(passage.text for passage in findings.passages)])
        fewest = 2 if _NEGATION.search(text) else 1  # "I couldn't find when she ran" shares a word by chance
        rival = max((len(added & stems_of(other)) for other in _other_sources(brief, findings)), default=0)
        support = {}
        for passage in findings.passages:
            own_words = passage.messages[0].text if passage.link else passage.text  # less what it is an answer to
            echoed = len(added & stems_of(f"{passage.source}\n{own_words}"))
            share, likeness = echoed / (len(added) or 1), self._meanings.likeness(text, passage.text) or 0
            if echoed >= max(fewest, rival + 1) and (share >= ECHOED_SHARE or likeness >= ECHO):
                support[passage] = share + likeness
        return max(support, key=lambda passage: support[passage]).link if support else ""

    async def _is_small_talk(self, question: Question) -> bool:
        await self._meanings.learn([question.text, *SMALL_TALK])
        likeness = max(self._meanings.likeness(question.text, example) or 0 for example in SMALL_TALK)
        return likeness >= SMALL_TALK_LIKENESS and not question.names

    async def _read_standing(
        self, write: Write, question: Question, deadline: Deadline, reads_history: bool
    ) -> Sequence[Passage]:
        sources = {"the pins": pins, "the events": events} if reads_history else {"the events": events}
        reading = (deadline.fetch(what, read(self._archive, write, question)) for what, read in sources.items())
        return self.usable(chain(*filter(None, await asyncio.gather(*reading))), write.place)

    def _most_passages(self, question: Question) -> int:
        if not question.is_asked:
            return FEW_PASSAGES
        if self.model.small:
            return SMALL_PASSAGES
        return min(self.model.context_tokens // CONTEXT_TOKENS_EACH, MOST_PASSAGES)


def _other_sources(brief: Brief, findings: Findings) -> list[str]:
    """What the model was shown, less the passages, its own lines, and notes, which may be made from a passage."""
    ids = {passage.messages[0].id for passage in findings.passages if passage.messages}
    texts = {passage.text for passage in findings.passages}
    lines = (line for line in (*brief.lines, *brief.focus, *brief.replied_to) if not (line.persona or line.id in ids))
    excerpts = (f"{each.source}\n{each.text}" for each in brief.excerpts if each.text not in texts)
    return [*(f"{line.name}\n{line.text}" for line in lines), *excerpts, brief.setting.topic]


def _fitting(scores: dict[Passage, float], ranking: Ranking) -> list[Passage]:
    """Best first, with no text twice. Lore, which holds nobody's message, has passed a test of its own."""
    is_asked = ranking.question.is_asked
    floor = max(FLOOR, max(scores.values(), default=0) - FAR_BEHIND) if is_asked else STRONG
    passing = [
        passage
        for passage, score in scores.items()
        if not passage.messages or (score >= floor and (is_asked or _adds_to(passage, ranking)))
    ]
    passing.sort(key=lambda each: (scores[each] + ranking.bonus(each), [said.at for said in each.messages]))
    latest = {passage.text: passage for passage in passing}
    return [passage for passage in reversed(passing) if latest[passage.text] is passage]


def _with_room_for(reserved: list[Passage], passages: list[Passage], most: int) -> list[Passage]:
    others = [each for each in passages if each not in reserved][: most - len(reserved)]
    return [each for each in dict.fromkeys([*passages, *reserved]) if each in reserved or each in others]


def _adds_to(passage: Passage, ranking: Ranking) -> bool:
    """Unasked, it is worth bringing up only if it shares more than one word with the talk, and says more besides."""
    shared = ranking.shared(passage)
    return len(shared) > 1 and len(stems_of(passage.text) - shared) > 1
