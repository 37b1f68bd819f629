"""Serves /health and /metrics. The HTTP threads read the bot's state on the event loop, with a timeout."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import CancelledError
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from prometheus_client.core import Metric

from bot.base.tasks import Tasks
from bot.monitoring.endpoint import HttpResponse, listen
from bot.monitoring.health import NOT_OPEN, STUCK, WRITE_WAIT_S, Examiner, Gateways, Health
from bot.monitoring.metrics import Metrics, read
from bot.runtime.runner import Runner

LOOP_WAIT_S = WRITE_WAIT_S + 1
LAG_INTERVAL_S = 0.5

T = TypeVar("T")


class Monitor:
    def __init__(self, gateways: Callable[[], Gateways]) -> None:
        self._gateways = gateways
        self._loop = asyncio.get_running_loop()
        self._metrics = Metrics()
        self._runner: Runner | None = None
        self._examiner: Examiner | None = None

    def watch(self, runner: Runner) -> None:
        self._runner, self._examiner = runner, Examiner(runner)
        runner.observers.append(self._metrics.count)

    def unwatch(self) -> None:
        """Detaches from the runner. Call it before the database closes."""
        self._runner = self._examiner = None

    def health_page(self) -> HttpResponse:
        return self._on_the_loop(self._examine(), STUCK).page()

    def metrics_page(self) -> HttpResponse:
        return self._metrics.page(self._on_the_loop(self._read(), []))

    async def time_the_loop(self) -> None:
        while True:
            due = self._loop.time() + LAG_INTERVAL_S
            await asyncio.sleep(LAG_INTERVAL_S)
            self._metrics.lag.observe(max(0, self._loop.time() - due))

    async def _examine(self) -> Health:
        return await self._examiner.examine(self._gateways()) if self._examiner else NOT_OPEN

    async def _read(self) -> list[Metric]:
        return read(self._runner, self._gateways()) if self._runner else []

    def _on_the_loop(self, work: Coroutine[Any, Any, T], if_stuck: T) -> T:
        try:
            return asyncio.run_coroutine_threadsafe(work, self._loop).result(LOOP_WAIT_S)
        except (TimeoutError, CancelledError):
            return if_stuck


@asynccontextmanager
async def open_monitor(host: str, port: int, gateways: Callable[[], Gateways]) -> AsyncIterator[Monitor]:
    monitor, tasks = Monitor(gateways), Tasks()
    with listen(host, port, {"/health": monitor.health_page, "/metrics": monitor.metrics_page}):
        tasks.start("timing the event loop", monitor.time_the_loop())
        try:
            yield monitor
        finally:
            await tasks.cancel()
