"""Follows the feeds that the settings name, and offers the item that best fits a room."""

import asyncio
from collections.abc import Callable, Collection, Sequence

from bot.base.clock import Clock
from bot.base.durations import DAY_S
from bot.config.settings import Settings
from bot.feeds.item import FeedItem
from bot.feeds.source import FeedSource, Host, host_name
from bot.llm.encoder import Encoder
from bot.search.query import Query
from bot.search.ranking import Passage, rank
from bot.text.words import letter_pairs, spaced_words

__all__ = ["FeedItem", "Feeds"]

FRESH_S = 2 * DAY_S
MOST_CANDIDATES = 300
MOST_AT_ONCE = 4
TICK_S = 1
LONGEST_CHOICE_S = 30  # the room is held meanwhile, so a first download of the embedding model is not waited for

LEAST_LIKENESS = 0.38  # docs/internals/figures.md says how it was set
MOST_LINES = 40
STRETCH_LINES = 8
LEAST_STRETCH_WORDS = 6


class Feeds:
    def __init__(self, encoder: Encoder, clock: Clock) -> None:
        self._encoder = encoder
        self._clock = clock
        self._sources: dict[str, FeedSource] = {}
        self._hosts: dict[str, Host] = {}
        self._looked_at = 0.0

    async def follow(self, settings: Callable[[], Settings]) -> None:
        """Polls each configured feed when it is due, and picks up changes to the settings. Runs until cancelled."""
        turns = asyncio.Semaphore(MOST_AT_ONCE)
        followed: Settings | None = None
        polls: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                if (present := settings()) is not followed:
                    followed = present
                    self._take_up(present)
                polls = {address: task for address, task in polls.items() if not task.done()}
                for address in polls.keys() - self._sources.keys():
                    polls[address].cancel()
                for source, host in self._due(polls):
                    polls[source.address] = group.create_task(self._poll(source, host, turns), name="poll a feed")
                await asyncio.sleep(TICK_S)

    async def best(self, addresses: Sequence[str], talk: Sequence[str], shared: Collection[str]) -> FeedItem | None:
        """A fresh item of those feeds that fits `talk` (latest last), and whose key is not in `shared`."""
        held = [each for address in addresses if address in self._sources for each in self._sources[address].items]
        # A headline that was shared is the same story, also where another feed gives it another link.
        told = {item.title.casefold() for _, item in held if item.key in shared or item.former_key in shared}
        oldest = self._clock.now() - FRESH_S
        stale = {item.key for at, item in held if 0 < at < oldest}
        fresh = {
            item.key: item
            for at, item in sorted(held, key=lambda each: -each[0])
            if at >= oldest and item.key not in stale and item.title.casefold() not in told
        }
        try:
            async with asyncio.timeout(LONGEST_CHOICE_S):
                return await best_item(list(fresh.values())[:MOST_CANDIDATES], talk, self._encoder) if fresh else None
        except TimeoutError:
            return None

    def _take_up(self, settings: Settings) -> None:
        known, self._sources = self._sources, {}
        for position, address in enumerate(settings.all_feeds(), 1):
            self._sources[address] = known.get(address) or FeedSource(address)
            self._sources[address].position = position

    def _due(self, polling: Collection[str]) -> list[tuple[FeedSource, Host]]:
        """The feeds to poll now: the most overdue one of each host that is neither busy nor rate-limited."""
        now = self._clock.now()
        set_back_s, self._looked_at = max(0, self._looked_at - now), now
        for host in self._hosts.values():
            host.free_at -= set_back_s
        busy, due = set(map(host_name, polling)), []
        for source in sorted(self._sources.values(), key=lambda each: each.due_at):
            source.due_at -= set_back_s
            if source.due_at <= now and (name := host_name(source.address)) not in busy:
                busy.add(name)
                if (host := self._hosts.setdefault(name, Host(name))).free_at <= now:
                    due.append((source, host))
        return due

    async def _poll(self, source: FeedSource, host: Host, turns: asyncio.Semaphore) -> None:
        async with turns:
            error = await source.poll(self._clock.now())
        host.note_request(self._clock.now(), error)


async def best_item(items: Sequence[FeedItem], talk: Sequence[str], encoder: Encoder) -> FeedItem | None:
    """Searches the items with each stretch of the talk, and returns the best match. Of equals, the first."""
    if not (stretches := _stretches(talk)) or await encoder.embed([]) is None:
        return None
    passages = {Passage("", item.text): item for item in items}
    # With no terms, only meaning counts: a headline that merely shares a word with the talk is the usual mistake.
    rankings = [await rank(Query(stretch, stretch), list(passages), encoder) for stretch in stretches]
    scores = {item: max(ranking[passage] for ranking in rankings) for passage, item in passages.items()}
    return max((item for item in items if scores[item] >= LEAST_LIKENESS), key=scores.__getitem__, default=None)


def _stretches(talk: Sequence[str]) -> list[str]:
    """Joins recent lines, except very short ones, into overlapping windows. One line alone would match on wording."""
    lines = [line for line in talk if _weight(line) >= 2][-MOST_LINES:]
    step = STRETCH_LINES // 2
    runs = (" ".join(lines[at : at + STRETCH_LINES]) for at in range(0, max(1, len(lines) - step), step))
    return [run for run in runs if _weight(run) >= LEAST_STRETCH_WORDS]


def _weight(text: str) -> int:
    return len(spaced_words(text)) + len(letter_pairs(text)) // 2
