"""Helpers for exponential backoff and sliding-window rate limits."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


def doubled(first_s: float, times: int, longest_s: float = math.inf) -> float:
    return min(first_s * 2.0 ** min(times, 64), longest_s)


def next_allowed(uses: Sequence[float], most: int, window_s: float) -> float:
    """The earliest time at which a limit of `most` uses per window allows another. `uses` are times, oldest first."""
    if not most:
        return math.inf
    return uses[-most] + window_s if len(uses) >= most else -math.inf


def within(uses: Sequence[float], now: float, window_s: float) -> list[float]:
    return [at for at in uses if now - at < window_s]


def retry_after_s(header: str) -> float:
    """Parses an HTTP Retry-After header, in seconds or as a date. 0 if it is neither."""
    if header.replace(".", "", 1).isdecimal():
        return float(header)
    try:
        return max(0.0, (parsedate_to_datetime(header).replace(tzinfo=UTC) - datetime.now(UTC)).total_seconds())
    except ValueError:
        return 0
