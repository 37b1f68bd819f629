"""Clocks: the host's wall clock, and one synchronised with Discord's time."""

import asyncio
import time

DATE_TOLERANCE_S = 1  # the machines that stamp dates and ids differ a little, and must not pull the clock to and fro


class Clock:
    """The wall clock, which the terminal may wind forward."""

    def __init__(self) -> None:
        self._ahead_s = 0.0

    def now(self) -> float:
        return self._read() + self._ahead_s

    async def sleep(self, seconds: float) -> None:
        """Sleeps for a cosmetic delay, such as typing time."""
        await asyncio.sleep(seconds)

    def skip_to(self, at: float) -> None:
        self._ahead_s += max(0.0, at - self.now())

    def _read(self) -> float:
        return time.time()


class SyncedClock(Clock):
    """A clock synchronised with the platform and advanced by the monotonic clock, so host clock changes cannot move it.

    The monotonic clock may stop while the host is suspended. This one is then behind until it is next synchronised,
    which delays things but loses nothing.
    """

    def __init__(self) -> None:
        super().__init__()
        self._offset_s = time.time() - time.monotonic()  # kept if the platform agrees, as it is finer than a date
        self.synced = asyncio.Event()

    @property
    def skew_s(self) -> float:
        """How far the host's wall clock is ahead."""
        return time.time() - self._read()

    def note_date(self, date: float, asked_at: float) -> None:
        """Synchronises with a response's date, in whole seconds. `asked_at` is the request's monotonic time."""
        if self._offset_s > date + 1 + DATE_TOLERANCE_S - asked_at:
            self._offset_s = date - time.monotonic()
        self.note_past(date)
        self.synced.set()

    def note_past(self, at: float) -> None:
        """Moves the clock forward to `at`, the time of a past event, if it is behind that."""
        if (offset_s := at - time.monotonic()) > self._offset_s:
            self._offset_s = offset_s

    def _read(self) -> float:
        return time.monotonic() + self._offset_s
