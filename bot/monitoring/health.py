"""The health check of each part of the bot. Only faults that a restart could mend count as unhealthy."""

import asyncio
import json
import math
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from http import HTTPStatus

from bot.domain.requests import Record
from bot.monitoring.endpoint import HttpResponse
from bot.runtime.runner import Runner
from bot.store.errors import StoreError
from bot.store.state import StateStore

OK, UNKNOWN = "ok", "unknown"
WRITE_WAIT_S = 2
TRUSTED_FOR_S = 2  # so that eager checkers cannot keep the disk busy
# An empty tally of no server: harmless, should a crash leave it behind.
_TRIAL = Record("tally", "0", 0, 0, {"server": 0})

Gateways = Mapping[str, float | None]  # by persona: its latency, or None while it is not connected


@dataclass(frozen=True, slots=True)
class Health:
    loop: str = OK
    discord: str = UNKNOWN
    database: str = UNKNOWN
    model: str = UNKNOWN
    personas: Mapping[str, str] = field(default_factory=dict)

    def page(self) -> HttpResponse:
        healthy = self.loop == self.discord == self.database == OK
        body = json.dumps({"healthy": healthy, **asdict(self)}) + "\n"
        return HttpResponse(
            HTTPStatus.OK if healthy else HTTPStatus.SERVICE_UNAVAILABLE, body.encode(), "application/json"
        )


NOT_OPEN = Health(database="not open")  # while it starts or stops, and until Discord first answers
STUCK = Health(loop="not responding")


class Examiner:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._trial: asyncio.Task[str] | None = None
        self._tried_at = -math.inf

    async def examine(self, gateways: Gateways) -> Health:
        personas = {
            persona: "disconnected" if latency is None else "connected" for persona, latency in gateways.items()
        }
        discord = OK if "connected" in personas.values() else "no persona is connected"
        return Health(OK, discord, await self._database(), self._model(), personas)

    async def _database(self) -> str:
        if self._trial is None or (self._trial.done() and time.monotonic() - self._tried_at > TRUSTED_FOR_S):
            self._trial = asyncio.create_task(_try_a_write(self._runner.services.state), name="trying a write")
            self._tried_at = time.monotonic()
        trial = self._trial
        await asyncio.wait([trial], timeout=WRITE_WAIT_S)
        return trial.result() if trial.done() else "a write is still waiting"

    def _model(self) -> str:
        model, standing = self._runner.services.model, self._runner.services.spending.overall()
        if standing.used.calls >= standing.cap.calls or standing.used.tokens >= standing.cap.tokens:
            return "the daily cap is reached"
        if model.fallback_in_use and not model.failing:
            return "on a fallback"
        return "failing" if model.failing else OK if model.requests else "not called yet"


async def _try_a_write(state: StateStore) -> str:
    """Tests the database by saving and deleting a dummy record. An empty write would succeed even on a full disk."""
    try:
        await state.save([_TRIAL])
        await state.save([replace(_TRIAL, data=None)])
    except StoreError:
        return "takes no writes"
    return OK
