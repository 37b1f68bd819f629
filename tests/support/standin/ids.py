"""Snowflakes and timestamps."""

import itertools
import time
from datetime import UTC, datetime

EPOCH_MS = 1420070400000


class Snowflakes:
    def __init__(self):
        self._count = itertools.count()
        self.ahead_s = 0  # a process started after this is raised has its clock moved on too

    def new(self, age_s=0):
        return (int((time.time() + self.ahead_s - age_s) * 1000) - EPOCH_MS) << 22 | next(self._count) % (1 << 22)


def iso(at=None):
    return datetime.fromtimestamp(time.time() if at is None else at, UTC).isoformat()


def time_of(snowflake):
    return ((snowflake >> 22) + EPOCH_MS) / 1000
