"""Tells a member what they missed in a channel, for /catchup and for "what did I miss?"."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from bot.base.durations import MINUTE_S
from bot.base.errors import UserError
from bot.base.translation import tr, trn
from bot.config.settings import Mode
from bot.cues.reader import Reader
from bot.delivery import MESSAGE_LIMIT
from bot.domain.events import Message, SendFault
from bot.domain.notices import timestamp
from bot.domain.place import Place
from bot.domain.transport import SendError, Transport
from bot.engine.engine import Engine
from bot.llm.completion import Call, Priority
from bot.llm.errors import ModelError
from bot.llm.model import Model, Turn
from bot.lookup.picks import READ_CHARACTERS, pick, says_something, worth
from bot.search.ranking import link_to
from bot.text.blocklist import is_blocked
from bot.text.names import plain_name
from bot.text.quoting import quoted
from bot.writer.catch_up import Point, catch_up_prompt, read_points

log = logging.getLogger(__name__)

FIRST_PAGE, MOST_MESSAGES = 100, 500
WAIT_S = 15
FINALISTS = 24  # whose cues are read, which is the slow part
ARRIVAL_S = 10 * MINUTE_S
KEY_LINKS = 3


@dataclass(frozen=True, slots=True)
class Absence:
    persona: str
    place: Place
    member: int
    name: str
    since: float | None  # None for since they last wrote
    said: Sequence[Message] = ()  # if they asked in the channel: its latest lines, up to the question


@dataclass(frozen=True, slots=True)
class CatchUp:
    engine: Engine
    transport: Transport
    model: Model
    reader: Reader

    async def tell(self, away: Absence, turn: Turn | None = None) -> tuple[str, tuple[Message, ...]]:
        """Returns a recap and the missed messages. Raises UserError if the channel may not be read."""
        history = await self._fetch(away)
        past = [each for each in history or away.said if not away.said or each.id <= away.said[-1].id]
        start = _start(past, away)
        missed = self._usable(past[start or 0 :], away)
        scores = await asyncio.to_thread(worth, missed, away.member)
        ranked = sorted(scores, key=lambda message: -scores[message])
        points = [] if self.model.small or not missed else await self._sum_up(ranked, away, turn)
        picks = [] if any(message for _, message in points) else await self._pick(ranked, scores, away)
        if len(self._usable(missed, away)) < len(missed):  # somebody opted out meanwhile
            return await self.tell(away, turn)
        if points:
            points += [(tr("From {name}:", name=plain_name(message.name)), message) for message in picks[:KEY_LINKS]]
        else:
            points = [(f"{plain_name(each.name)}: {each.text}", each) for each in sorted(picks, key=lambda m: m.id)]
        lines = [_heading(len(missed), away, start is not None, len(history) >= MOST_MESSAGES, bool(points))]
        lines += [f"- {quoted(text)} {link_to(said) if said and history else ''}".strip() for text, said in points]
        while len("\n".join(lines)) > MESSAGE_LIMIT:
            lines.pop()
        return "\n".join(lines), tuple(missed)

    async def _fetch(self, away: Absence) -> tuple[Message, ...]:
        place = away.place
        if self.engine.policy_of(place).mode is Mode.OFF:
            raise UserError(tr("I am switched off in this channel, so I read nothing here."))
        try:
            async with asyncio.timeout(WAIT_S):
                if not await self.transport.may_read_history(away.persona, place, away.member):
                    raise UserError(tr("You cannot read this channel's history, so I may not sum it up for you."))
                history = await self.transport.history(place, FIRST_PAGE)
                is_enough = len(history) < FIRST_PAGE or _start(history, away) is not None
                return history if is_enough else await self.transport.history(place, MOST_MESSAGES)
        except (SendError, TimeoutError) as error:
            log.info("Cannot catch up in %s: %s", place.label, str(error) or "it took too long")
            if isinstance(error, SendError) and error.fault is SendFault.FORBIDDEN:
                raise UserError(
                    tr("I may not read this channel's history. I need Read Message History here.")
                ) from None
            raise UserError(tr("I could not read this channel's history. Try again in a moment.")) from None

    def _usable(self, messages: Sequence[Message], away: Absence) -> list[Message]:
        """Filters to other members' messages that may be used. Personas' are dropped, as they may repeat anybody's."""
        wanted = {each.id: each for each in messages if each.text and not each.persona and each.author != away.member}
        lines = self.engine.usable_lines(each for each in wanted.values() if not self.engine.is_forgotten(each))
        return [wanted[line.id] for line in lines]

    async def _sum_up(self, ranked: Sequence[Message], away: Absence, turn: Turn | None) -> list[Point]:
        """Asks the model for the main points. Empty if it is small, fails or is refused by a cap."""
        writing = self.engine.policy_of(away.place).rules.writing
        call = Call(Priority.REPLY, away.place.server, away.member)

        async def work(held: Turn) -> list[Point]:
            usable = self._usable(ranked, away)  # as things stand after the wait
            prompt, shown = catch_up_prompt(usable, away.name, writing, held.model.context_tokens)
            return [] if held.model.small else read_points(await held.complete(prompt), shown, writing)

        try:
            return await (work(turn) if turn else self.model.with_turn(call, work))
        except ModelError as error:
            log.warning("Catching up without the model: %s", error)
            return []

    async def _pick(self, ranked: Sequence[Message], scores: dict[Message, float], away: Absence) -> list[Message]:
        writing = self.engine.policy_of(away.place).rules.writing
        finalists = [each for each in ranked[:FINALISTS] if not is_blocked(each.text, writing)]
        texts = [message.text[:READ_CHARACTERS] for message in finalists]
        cues = await self.reader.read(texts, self.engine.names_in(away.place.server), urgent=True)
        return pick(scores, dict(zip(finalists, cues or [frozenset()] * len(finalists), strict=True)))


def _start(past: Sequence[Message], away: Absence) -> int | None:
    """The index of the first missed message, or None if it is before `past`. Skips their "hi all" on returning."""
    if away.since is not None:
        return sum(message.at < away.since for message in past) or None
    arrived_at = away.said[-1].at - ARRIVAL_S if away.said else float("inf")
    has_missed = False
    for at, message in reversed(list(enumerate(past))):
        if away.said and message.id > away.said[-1].id:
            continue
        if message.author == away.member and (has_missed or message.at < arrived_at):
            return at + 1
        has_missed = has_missed or (message.author != away.member and not message.persona and says_something(message))
    return None


def _heading(count: int, away: Absence, has_start: bool, is_full: bool, has_points: bool) -> str:
    if not count:
        return tr("Nothing new here. To look further back, give a span: `/catchup span:2d`")
    if is_full and not has_start:
        heading = trn(
            "{count} message among the latest {most}, which is as far back as I read.",
            "{count} messages among the latest {most}, which is as far back as I read.",
            count,
            most=MOST_MESSAGES,
        )
    elif away.since is not None:
        heading = trn(
            "{count} message since {time}.", "{count} messages since {time}.", count, time=timestamp(away.since)
        )
    elif has_start:
        heading = trn("{count} message since you last wrote.", "{count} messages since you last wrote.", count)
    else:
        heading = trn("{count} message.", "{count} messages.", count)
    return heading if has_points else f"{heading} {tr('Nothing stands out.')}"
