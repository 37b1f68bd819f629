"""Background tasks that are held, named, logged when they fail and cancelled on close."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __bool__(self) -> bool:
        return bool(self._running)

    def start(self, name: str, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, name=name, context=Context())  # or it would inherit a member's language
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def finish(self, within_s: float | None = None) -> None:
        """Wait for the tasks running now, and cancel those that take longer."""
        if self._running:
            _, late = await asyncio.wait(self._running, timeout=within_s)
            await _cancel(late)

    async def cancel(self) -> None:
        await _cancel(set(self._running))

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("%s failed", task.get_name(), exc_info=error)


async def _cancel(tasks: set[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
