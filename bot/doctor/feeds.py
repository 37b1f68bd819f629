"""Fetches each feed once, at a pace that its host allows."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator

from bot.config.settings import Settings
from bot.doctor.finding import Finding, failure, ok, warning
from bot.feeds.fetch import FeedError
from bot.feeds.source import FeedSource, Host, host_name

LONGEST_WAIT_S = 5
_REMEDY = "Open its address in a browser, then correct it or take it out of `feeds`."
_PACED = "not checked, as its host allows few requests. The bot spaces them out, and logs a feed that fails."


async def check_feeds(settings: Settings) -> AsyncIterator[Finding]:
    by_host: dict[str, list[FeedSource]] = defaultdict(list)
    for position, address in enumerate(settings.all_feeds(), 1):
        by_host[host_name(address)].append(FeedSource(address, position))
    for findings in await asyncio.gather(*(_check_host(Host(name), each) for name, each in by_host.items())):
        for finding in findings:
            yield finding


async def _check_host(host: Host, sources: list[FeedSource]) -> list[Finding]:
    findings = []
    for source in sources:
        if host.free_at > LONGEST_WAIT_S:
            findings.append(warning(source.name, _PACED))
            continue
        await asyncio.sleep(host.free_at)
        error = await source.read(0)
        host.note_request(0, error)  # so that `free_at` counts from now
        findings.append(_finding(source, error))
    return findings


def _finding(source: FeedSource, error: FeedError | None) -> Finding:
    if error:
        return warning(source.name, _PACED) if error.too_many else failure(source.name, f"{error}. {_REMEDY}")
    if not source.items:
        return warning(source.name, f"it has no item with a title and a link. {_REMEDY}")
    return ok(source.name, f"items: {len(source.items)}")
