"""How the model has been doing since the start, for metrics."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from bot.llm.caps import CapError
from bot.llm.errors import ModelError, OverloadError, PreemptedError

RECENT_CALLS = 256


def is_failure(error: ModelError | None) -> bool:
    """Whether the model is at fault. The other errors are the door's own doing."""
    return error is not None and not isinstance(error, CapError | OverloadError | PreemptedError)


class Counters:
    def __init__(self) -> None:
        self.calls = 0  # completions asked for, whatever came of them
        self.requests = 0  # HTTP attempts, which are what the caps count
        self.tokens = 0
        self.failures = 0
        self.capped = 0
        self.dropped = 0  # shed from a full queue, or stale
        self.failing = False  # the latest call that was put to the model failed
        self.durations_s: deque[float] = deque(maxlen=RECENT_CALLS)  # with retries, without the queue

    def _count(self, error: ModelError | None) -> None:
        self.capped += isinstance(error, CapError)
        self.dropped += isinstance(error, OverloadError)
        if error is None or is_failure(error):
            self.failing = error is not None
            self.failures += self.failing

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self.durations_s.append(time.monotonic() - began)
