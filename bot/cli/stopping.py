"""Graceful shutdown: turns SIGTERM and Ctrl-C into one cancellation of the main task."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

log = logging.getLogger(__name__)


def run_until_signalled(work: Coroutine[Any, Any, None]) -> None:
    with suppress(KeyboardInterrupt):  # on Windows, where asyncio has already cancelled and awaited the work
        asyncio.run(_supervise(work))


async def _supervise(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work, name="serve")

    def stop() -> None:
        if not task.cancelling():  # cancelling again would cut the clean-up short
            log.info("Stopping. Press Ctrl-C again to quit at once.")
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            task.cancel()

    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await task
    log.info("Stopped.")
