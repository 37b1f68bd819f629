"""The time that the engine is told."""

import time


class Clock:
    """The wall clock, which the terminal may wind forward."""

    def __init__(self) -> None:
        self._ahead_s = 0.0

    def now(self) -> float:
        return time.time() + self._ahead_s

    def skip_to(self, at: float) -> None:
        self._ahead_s += max(0.0, at - self.now())
