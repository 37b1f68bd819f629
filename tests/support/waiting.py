"""Waiting on a condition, so that a slow machine makes a test slower and not wrong."""

import asyncio
import time


async def until(condition, what="the condition", *, timeout_s=30):
    """The first true result of `condition()`."""
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        await asyncio.sleep(0.01)
    return result
