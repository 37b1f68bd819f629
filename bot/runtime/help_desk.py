"""Answers a question from docs, lore, pins, events and solved posts, in a help channel and for /ask."""

import asyncio
import logging
from dataclasses import dataclass, replace

from bot.base.errors import UserError
from bot.base.translation import current_language, tr
from bot.delivery import MESSAGE_LIMIT
from bot.domain.brief import Line
from bot.domain.decision import Move
from bot.domain.member import Asker
from bot.domain.requests import Write
from bot.llm.completion import Call, Priority
from bot.llm.errors import ModelError
from bot.llm.model import Turn
from bot.lookup.lookup import Findings
from bot.lookup.reach import Deadline
from bot.lookup.solved_posts import SolvedPosts
from bot.runtime.context import Context, Gatherer
from bot.search.query import MOST_CHARACTERS
from bot.search.ranking import Passage
from bot.search.terms import terms
from bot.text.blocklist import is_blocked
from bot.writer.draft import Unfit, finish
from bot.writer.fit import answering
from bot.writer.set_answers import risk_of, set_answer
from bot.writer.sources import as_excerpt, cite, desk_prompt, quotation
from bot.writer.writer import text_of

log = logging.getLogger(__name__)

MOST_SHOWN, MOST_OFFERED = 16, 3  # passages: to a capable model, and to the member
# In the scores of `rank`.
WORTH_SHOWING, NEAR = 0.3, 0.5


@dataclass(frozen=True, slots=True)
class HelpDesk:
    gatherer: Gatherer

    async def answer(self, write: Write) -> Context | None:
        """Returns a capable model's answer if a source holds one, or else the nearest sources. None if none is near."""
        question, scores = await self._search(write)
        shown = sorted(scores, key=lambda each: (not (each.is_correction and scores[each] >= NEAR), -scores[each]))
        context, model = Context(write.brief, findings=Findings(None, tuple(shown))), self.gatherer.lookup.model
        if shown and not model.small:
            try:
                call = Call(Priority.REPLY, write.place.server, write.member)
                text = await model.with_turn(call, lambda turn: self._write(write, question, shown, turn))
                context = replace(context, text=text, unanswered=not text)
            except ModelError as error:
                log.warning("Offering sources without the model: %s", error)
        near = {each.entry or each: each for each in reversed(shown) if scores[each] >= NEAR}
        offered = [each for each in shown if each in near.values()][:MOST_OFFERED]
        return context if context.text else replace(context, text=quotation(offered)) if offered else None

    async def ask(self, asker: Asker, question: str) -> str:
        """Answers /ask. Raises UserError."""
        engine, place, now = self.gatherer.engine, asker.place, self.gatherer.clock.now()
        if (policy := engine.policy_of(place)).is_off:
            raise UserError(tr("I am switched off in this channel, so I read nothing here."))
        if engine.is_opted_out(asker.member) or asker.member in policy.rules.ignore.members:
            raise UserError(tr("I do not read what you write. `/why` says why."))
        [cues] = await self.gatherer.reader.read([question], urgent=True, owner=place.server) or [None]
        line, mood = (
            Line(asker.message, now, asker.member, asker.name, question, cues=cues),
            engine.config.moods["neutral"],
        )
        brief = answering(
            line, engine.persona_in(asker.persona, place.server), mood, policy.rules.writing, place.server
        )
        if risk_of(brief := replace(brief, preset=asker.persona, language=current_language.get())):
            return text_of(await asyncio.to_thread(set_answer, brief))
        write = Write(0, place, brief, policy.day.zone, False, {}, asker.member, (), frozenset())
        context = await self.answer(write)
        if context and self.gatherer.still_stands(write, context):
            return context.text
        return tr("I found nothing about that in this server's docs, lore, pins or solved posts.")

    async def _search(self, write: Write) -> tuple[str, dict[Passage, float]]:
        """Returns the question, with its post's title, and the scores of the passages that are worth showing."""
        gatherer, brief, place = self.gatherer, write.brief, write.place
        lookup, deadline, said = gatherer.lookup, Deadline(place), [line.text for line in brief.focus]
        if brief.focus[0].id == place.channel:
            title = await deadline.fetch("the post's title", gatherer.transport.thread_title(place))
            said = [title.text, *said] if title else said
        # A long post starts with the problem, and ends with its logs.
        start = replace(brief.focus[0], text="\n".join(said)[:MOST_CHARACTERS])
        query = await lookup.query(replace(write, brief=replace(brief, move=Move.ANSWER, focus=(start,), lines=())))
        query, reach = replace(query, terms=tuple(terms(query.text))), await lookup.reach(write, deadline)
        posts = SolvedPosts(
            gatherer.engine, gatherer.transport, lookup.encoder, gatherer.reader, write, query, deadline
        )
        lore, standing, solved = await asyncio.gather(
            lookup.lore.rank(lookup.lore.entries_for(place, brief.preset), query, MOST_SHOWN),
            lookup.standing(write, query, deadline, reach.reads_history),
            posts.find() if reach.reads_history else asyncio.sleep(0, {}),
        )
        scores = lore | standing | solved
        best = [each for each in sorted(scores, key=lambda each: -scores[each]) if scores[each] >= WORTH_SHOWING]
        fit = [each for each in best[:MOST_SHOWN] if not is_blocked(each.text, brief.writing)]
        return "\n".join(said), {each: scores[each] for each in lookup.usable(fit, place)}

    async def _write(self, write: Write, question: str, passages: list[Passage], turn: Turn) -> str:
        """The model's answer with its sources. Empty unless it names a source that it was shown."""
        if turn.model.small:  # a fallback
            return ""
        passages = self.gatherer.lookup.usable(passages, write.place)  # as things stand after the wait
        completion = await turn.complete(
            desk_prompt(question, passages, write.brief.writing, turn.model.context_tokens)
        )
        whole = (replace(each, text=each.entry.text) if each.entry else each for each in passages)
        draft = finish(
            completion, replace(write.brief, excerpts=tuple(as_excerpt(each, tagged=False) for each in whole))
        )
        text, sources = cite("" if isinstance(draft, Unfit) else draft, passages)
        return f"{text}\n{sources}" if text and sources and len(text) + len(sources) < MESSAGE_LIMIT else ""
