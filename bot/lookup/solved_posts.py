"""Finds the forum posts that are like a question, and the reply that solved each. Nothing is stored."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from bot.config.settings import Mode
from bot.cues.reader import Reader
from bot.domain.cues import Cue
from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.requests import Write
from bot.domain.transport import Archive, ForumPost
from bot.engine.engine import Engine
from bot.llm.encoder import Encoder
from bot.lookup.reach import Deadline
from bot.search.query import Query
from bot.search.ranking import LONGEST, Passage, passage_of, rank
from bot.search.terms import terms
from bot.text.quoting import quoted

MOST_FORUMS, MOST_SEARCHES = 5, 2
EMBEDDED_NOW = 12
MOST_OPENED, MOST_REPLIES = 4, 100
LAST_WORDS = 3  # of the asker's, which are read for thanks
FLOOR = 0.55  # in the scores of `rank`
FEWEST_TERMS = 2  # in a reply that may have solved something

_WHAT = "solved posts"


@dataclass(frozen=True, slots=True)
class SolvedPosts:
    engine: Engine
    archive: Archive
    encoder: Encoder
    reader: Reader
    write: Write
    query: Query
    deadline: Deadline

    async def find(self) -> dict[Passage, float]:
        """Scores the solving replies by how like the question their posts' titles and openings are."""
        persona, here = self.write.brief.preset, self.write.place
        forums = list(filter(self._may_use, self.archive.places(persona, here.server) if here.server else ()))
        forums = [each for each in forums if each.is_forum][:MOST_FORUMS]
        if not forums:
            return {}
        words, newest = sorted(self.query.terms, key=len)[-MOST_SEARCHES:], self.write.brief.focus[-1].id
        listed, found = await asyncio.gather(
            asyncio.gather(*(self.deadline.fetch(_WHAT, self.archive.posts(persona, each)) for each in forums)),
            asyncio.gather(
                *(self.deadline.fetch(_WHAT, self.archive.search(persona, forums, each, newest)) for each in words)
            ),
        )
        openings = {each.id: each.text[:LONGEST] for each in chain(*filter(None, found))}
        posts = {
            Passage("", f"{post.title}. {openings.get(post.place.channel, '')}"): post
            for post in chain(*filter(None, listed))
            if post.place.key != here.key and self._may_use(post.place)
        }
        ranked = await rank(self.query, list(posts), self.encoder, EMBEDDED_NOW)
        best = [each for each in ranked if ranked[each] >= FLOOR][:MOST_OPENED]
        solutions = await asyncio.gather(*(self._solution(posts[each]) for each in best))
        return {solution: ranked[each] for each, solution in zip(best, solutions, strict=True) if solution}

    def _may_use(self, source: Place) -> bool:
        return self.engine.policy_of(source).mode is Mode.HELP and self.archive.can_quote(source, self.write.place)

    async def _solution(self, post: ForumPost) -> Passage | None:
        # Its opening message has the post's own id.
        fetching = self.archive.history(post.place, MOST_REPLIES, after=post.place.channel - 1)
        history = [each for each in await self.deadline.fetch(_WHAT, fetching) or () if not each.persona]
        usable = {line.id for line in self.engine.usable_lines(history)}
        talk = [each for each in history if each.id in usable and not self.engine.is_forgotten(each)]
        if not talk or talk[0].id != post.place.channel or not (reply := await self._solving_reply(post, talk)):
            return None
        passage = passage_of(reply, self.query, self.write.zone)
        return replace(
            passage,
            source="a solved post",
            text=f"{post.title}: {talk[0].text[:LONGEST]}\nSolved by: {passage.text}",
            quotation=passage.text,
            heading=f"**{quoted(post.title)}**",
            messages=(reply, talk[0]),
        )

    async def _solving_reply(self, post: ForumPost, talk: Sequence[Message]) -> Message | None:
        """The reply that the asker last gave thanks for or solved it with, or the best liked if tagged solved."""
        opening, *replies = talk
        own = [each for each in replies if each.author == opening.author][-LAST_WORDS:]
        helpful = [each for each in replies if each.author != opening.author and len(terms(each.text)) >= FEWEST_TERMS]
        texts = [*(each.text[:LONGEST] for each in own), *post.tags]
        cues = await self.reader.read(texts, urgent=True, owner=post.place.server) or ()
        for said, heard in reversed(list(zip(own, cues, strict=False))):
            if not heard.isdisjoint({Cue.THANKS, Cue.WITHDRAWN}) and Cue.NEEDS_HELP not in heard:
                earlier = [each for each in helpful if each.id < said.id]
                if thanked := [each for each in earlier if each.id == said.reply_to] or earlier:
                    return thanked[-1]
                return said if len(terms(said.text)) > FEWEST_TERMS else None
            if Cue.NEEDS_HELP in heard:
                break
        is_marked = any(Cue.WITHDRAWN in heard for heard in cues[len(own) :])
        return max(helpful, key=lambda each: (each.reactions, each.id), default=None) if is_marked else None
