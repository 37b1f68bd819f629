"""Turns finished conversations into memories, one at a time and in the background."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.base.tasks import Tasks
from bot.cues.screen import UnreadError
from bot.domain import requests
from bot.domain.brief import Line
from bot.domain.events import Event, Message, SendFault, Summarised, SummaryFailed
from bot.domain.place import channel_key, dm_persona
from bot.domain.requests import Erase, Summarise
from bot.domain.transport import SendError
from bot.engine.engine import Engine
from bot.llm.errors import OverloadError, PreemptedError
from bot.llm.spending import CapError
from bot.memory.memory import CHUNK_LINES
from bot.runtime.services import Services

log = logging.getLogger(__name__)

TRIES = 3  # in a row. Then it waits as after a failure, or deleting line by line would run up calls


@dataclass(slots=True)
class _Job:
    asked: Summarise
    withdrawn: set[int] = field(default_factory=set)  # messages, which a history on its way may still hold
    lines: list[Line] = field(default_factory=list)  # what the running step may send to the model
    step: asyncio.Task[None] | None = None

    def rests_on(self, erasure: Erase) -> bool:
        place = self.asked.place
        match erasure:
            case requests.ForgetMessages(_, ids):
                return any(line.id in ids for line in self.lines)
            case requests.EraseMemberData(member):
                return member == place.member or any(member in (line.author, *line.addressees) for line in self.lines)
            case requests.ForgetMemories(key):
                return key in (place.key, channel_key(place.parent))
            case requests.EraseServer(server):
                return server == place.server
            case requests.ForgetPhrases(persona, member):
                return (persona, member) == (dm_persona(place), place.member)
        return False


class Summarizer:
    def __init__(self, engine: Engine, services: Services, clock: Clock, report: Callable[[Event], None]) -> None:
        self.tasks = Tasks()
        self._engine = engine
        self._services = services
        self._clock = clock
        self._report = report
        self._turn = asyncio.Lock()
        self._job: _Job | None = None

    def summarise(self, asked: Summarise) -> None:
        self.tasks.start("summarising", self._try(asked))

    def withdraw(self, erasure: Erase) -> None:
        """Stop any summary whose prompt may hold what is being erased."""
        if not (job := self._job):
            return
        if isinstance(erasure, requests.ForgetMessages) and erasure.place.key == job.asked.place.key:
            job.withdrawn |= erasure.ids
        if job.step and job.rests_on(erasure):
            job.step.cancel()

    async def _try(self, asked: Summarise) -> None:
        result: Event = SummaryFailed(asked.place.key)
        try:
            async with self._turn:
                result = Summarised(asked.place.key, await self._summarise(asked))
        except (PreemptedError, OverloadError, CapError, UnreadError) as error:
            log.debug("A summary has to wait: %s", error)
        except (UserError, SendError) as error:
            log.warning("A summary will be tried again later: %s", error)
        except Exception:
            log.exception("A summary failed, and will be tried again later")
        self._report(result)

    async def _summarise(self, asked: Summarise) -> int:
        if not await self._services.reader.prepare():
            raise UnreadError  # before anything is fetched, so that waiting for the encoder costs nothing
        self._job = job = _Job(asked)
        place, now = asked.place, self._clock.now()

        async def take_notes() -> None:
            items = await self._services.memory.summarise(place, job.lines, now, asked.zone)
            await self._services.memory.keep(place, asked.personas, items, asked.expires)

        async def study() -> None:
            friend = self._engine.friends_of(place.member).get(dm_persona(place))
            if friend and friend.terms.language == asked.language:
                await self._services.practice.study(dm_persona(place), place.member, asked.language, job.lines, now)

        try:
            history = await self._history(asked)
            up_to = history[-1].id if history else asked.newest
            for work in (take_notes, study) if asked.language else (take_notes,):
                await self._on_present_lines(job, work, history, up_to)
        finally:
            self._job = None
        return up_to

    async def _on_present_lines(
        self, job: _Job, work: Callable[[], Coroutine[None, None, None]], history: tuple[Message, ...], up_to: int
    ) -> None:
        """Runs `work`, and retries it on the remaining lines, a few times, if `withdraw` cancels it."""
        for _ in range(TRIES):
            lines = self._engine.lines_to_summarise(job.asked, history, up_to)
            job.lines = [line for line in lines if line.id not in job.withdrawn]
            if not job.lines:
                return
            job.step = step = asyncio.create_task(work())
            await asyncio.gather(step, return_exceptions=True)  # which passes our own cancellation on to it
            if not step.cancelled():
                step.result()
                return
        raise PreemptedError("Its messages keep being withdrawn.")

    async def _history(self, asked: Summarise) -> tuple[Message, ...]:
        try:
            return await self._services.transport.history(asked.place, CHUNK_LINES, after=asked.after)
        except SendError as error:
            if error.fault is SendFault.TRANSIENT:
                raise
            return ()  # without Read Message History, the lines that are still in RAM have to do
