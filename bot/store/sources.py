"""Checks that the source messages of stored memories and phrases have not been deleted or edited.

Discord reports no deletions or edits during a gap: a stop, or a new gateway session. So after one, the platform is
asked about each message before the first use of anything made from it.
"""

import asyncio
import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from bot.base.clock import Clock
from bot.base.durations import MINUTE_S
from bot.base.tasks import Tasks
from bot.domain.place import Place
from bot.domain.transport import SendError, Transport

log = logging.getLogger(__name__)

MOST_CHECKS = 5  # begun for one message of ours
PATIENCE_S = 2  # then it is written without; the answer serves the next
REST_S = MINUTE_S  # for a room after a refusal, as Discord bans an address that keeps making refused calls
MOST_KNOWN = 50_000
USUAL_DELAY_S = 15 * MINUTE_S  # from a message to its summary, for rows that do not say when it was read


@dataclass(frozen=True, slots=True)
class Claim:
    """The source of a note, fact or phrase: its place, messages and time of reading. A fact has no messages."""

    place: Place
    messages: frozenset[int]
    read_at: float

    @classmethod
    def of(cls, place: Place, messages: Iterable[int], said_at: float, read_at: float | None) -> Self:
        return cls(place, frozenset(messages), read_at or said_at + USUAL_DELAY_S)


@dataclass(slots=True)
class _Known:
    """A cache of what has been checked since the last stop or new gateway session."""

    edited_at: dict[int, float] = field(default_factory=dict)  # by message
    exists: dict[str, bool] = field(default_factory=dict)  # by room
    refused_at: dict[str, float] = field(default_factory=dict)
    asking: dict[tuple[str, frozenset[int]], asyncio.Task[None]] = field(default_factory=dict)


class Sources:
    def __init__(self, transport: Transport, clock: Clock) -> None:
        self._transport = transport
        self._clock = clock
        self._known = _Known()
        self._tasks = Tasks()

    def doubt_all(self) -> None:
        self._known = _Known()  # an answer that is on its way lands in the old one

    def just_read(self, messages: Iterable[int]) -> None:
        self._make_room()
        self._known.edited_at.update(dict.fromkeys(messages, 0))

    async def check(self, claims: Iterable[Claim], destination: Place) -> None:
        """Asks the platform about the first few unverified claims, and waits briefly for the answers."""
        self._make_room()
        known, now = self._known, self._clock.now()
        questions = {
            (claim.place.key, claim.messages.difference(known.edited_at)): claim.place
            for claim in claims
            if not (self.stands(claim, destination) or self.outdated(claim) or self.is_gone(claim.place))
            and abs(now - known.refused_at.get(claim.place.key, -math.inf)) > REST_S
        }
        asked = list(questions)[:MOST_CHECKS]
        for question in asked:
            if question not in known.asking:
                asking = self._ask(known, questions[question], question[1])
                known.asking[question] = self._tasks.start("checking sources", asking)
        if asked:
            await asyncio.wait([known.asking[question] for question in asked], timeout=PATIENCE_S)

    def stands(self, claim: Claim, destination: Place) -> bool:
        known = self._known
        exists = known.exists.get(claim.place.key, bool(claim.messages) or claim.place.key == destination.key)
        return exists and all(known.edited_at.get(message, math.inf) <= claim.read_at for message in claim.messages)

    def outdated(self, claim: Claim) -> set[int]:
        """The claim's messages that are known to have been deleted, or edited since they were read."""
        return {message for message in claim.messages if self._known.edited_at.get(message, 0) > claim.read_at}

    def is_gone(self, place: Place) -> bool:
        return not self._known.exists.get(place.key, True)

    async def close(self) -> None:
        await self._tasks.cancel()

    def _make_room(self) -> None:
        if len(self._known.edited_at) > MOST_KNOWN:
            self.doubt_all()

    async def _ask(self, known: _Known, place: Place, messages: frozenset[int]) -> None:
        try:
            changes = await self._transport.changes(place, messages)
        except SendError as error:
            known.refused_at[place.key] = self._clock.now()
            log.info("Memories from %s are left out, as their messages cannot be checked: %s", place.label, error)
        else:
            known.exists[place.key] = changes is not None
            known.edited_at.update(changes or {})
        finally:
            del known.asking[place.key, messages]
