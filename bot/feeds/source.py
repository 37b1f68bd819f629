"""Polls one feed, with backoff on failure and a rate limit for each host."""

import asyncio
import logging
import random
import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from bot.base.durations import DAY_S, HOUR_S, MINUTE_S
from bot.base.waits import doubled
from bot.feeds.fetch import Conditions, FeedError, fetch
from bot.feeds.item import FeedItem

if TYPE_CHECKING:
    from bot.feeds.parse import FeedEntry

SPACING_S = 1.0
SLOW_SPACING_S = MINUTE_S
SLOW_HOSTS = ("reddit.com",)

POLL_S = 30 * MINUTE_S
LONGEST_BACKOFF_S = DAY_S
MOST_SIGHTINGS = 1000
_CLOCK_SKEW_S = HOUR_S
_BACKLOG = float("-inf")

log = logging.getLogger(__name__)


def host_name(address: str) -> str:
    """The rate-limit key of a URL: its host, without a www., old., new. or m. prefix."""
    return re.sub(r"^(?:www|old|new|m)\.", "", urlsplit(address).netloc.rpartition("@")[2].lower())


class Host:
    def __init__(self, name: str) -> None:
        self.slow = name in SLOW_HOSTS
        self.free_at = 0.0

    def note_request(self, ended_at: float, error: FeedError | None) -> None:
        """Sets when the host may next be asked. After one HTTP 429 it keeps the slow spacing."""
        self.slow |= bool(error and error.too_many)
        spacing_s = (SLOW_SPACING_S if self.slow else SPACING_S) * random.uniform(1.05, 1.3)
        self.free_at = ended_at + max(spacing_s, error.retry_after_s if error else 0)


@dataclass(slots=True)
class FeedSource:
    address: str = field(repr=False)
    position: int = 0
    due_at: float = 0
    items: list[tuple[float, FeedItem]] = field(default_factory=list)  # each with the time from which it ages
    _sightings: dict[str, float] = field(default_factory=dict)
    _fetched: bool = False
    _conditions: Conditions = ()
    _failures: int = 0
    _cause: str = ""

    @property
    def name(self) -> str:
        """A label for logs, with only the feed's number and host. The rest of the URL may be a secret."""
        return f"Feed {self.position} ({urlsplit(self.address).hostname})"

    async def poll(self, now: float) -> FeedError | None:
        """Reads the feed, logs a change in its health, and sets when it is next due."""

        if error := await self.read(now):
            self._fail(error, now)
        else:
            if self._failures:
                log.info("%s works again.", self.name)
            self._failures, self._cause = 0, ""
            self.due_at = now + POLL_S * random.uniform(0.9, 1.1)
        return error

    async def read(self, now: float) -> FeedError | None:
        """Brings `items` up to date, or returns why it could not."""
        from bot.feeds.parse import parse  # and with it feedparser, which a bot without feeds never needs

        try:
            if page := await fetch(self.address, self._conditions):
                self._take(await asyncio.to_thread(parse, page.body, page.content_type, self.address), now)
                self._conditions = page.conditions
        except FeedError as error:
            return error
        except Exception as error:  # feedparser lets many kinds through, and their text may quote the address
            return FeedError(f"it could not be read ({type(error).__name__})")
        return None

    def _take(self, entries: list["FeedEntry"], now: float) -> None:
        held = {(key, item.title) for _, item in self.items for key in (item.key, item.former_key)}
        self.items = []
        for entry in entries:
            item, dated_at = entry.item, entry.published_at
            if self._fetched and (item.former_key, item.title) not in held:
                item = replace(item, former_key="")  # it is new, so whatever was posted under that key was another
            seen_at = self._sightings.pop(item.key, now if self._fetched else _BACKLOG)
            self._sightings[item.key] = seen_at
            self.items.append((dated_at if dated_at and dated_at < now + _CLOCK_SKEW_S else seen_at, item))
        self._sightings = dict(list(self._sightings.items())[-MOST_SIGHTINGS:])
        self._fetched = True

    def _fail(self, error: FeedError, now: float) -> None:
        if str(error) != self._cause:
            log.warning("%s is failing: %s. It will be tried less and less often.", self.name, error)
        self._cause = str(error)
        first_wait_s = SLOW_SPACING_S if error.too_many else POLL_S  # being one too many is no fault of this feed
        backoff_s = doubled(first_wait_s, self._failures, LONGEST_BACKOFF_S)
        self._failures += 1
        self.due_at = now + max(backoff_s, error.retry_after_s)
