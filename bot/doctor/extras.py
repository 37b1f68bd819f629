"""What the bot can run without: the embedding model and the feeds."""

import asyncio
from collections.abc import AsyncIterator

from bot.config.settings import Settings
from bot.doctor.finding import Finding, failure, ok, warning
from bot.feeds.fetch import FeedError, fetch
from bot.feeds.parse import parse
from bot.feeds.source import Source
from bot.memory.embedder import REPOSITORY, UnavailableError, encode, open_model


async def check_embeddings() -> AsyncIterator[Finding]:
    try:
        encode(open_model(), ["hello"])
    except UnavailableError as error:
        yield failure("embeddings", f"{error} Until then, memories and repeats are matched by their words alone.")
    else:
        yield ok("embeddings", f"{REPOSITORY} loads and runs")


async def check_feeds(settings: Settings) -> AsyncIterator[Finding]:
    sources = [Source(address, position) for position, address in enumerate(settings.all_feeds(), 1)]
    for finding in await asyncio.gather(*map(_check_feed, sources)):
        yield finding


async def _check_feed(source: Source) -> Finding:
    remedy = "Open its address in a browser, then correct it or take it out of `feeds`."
    try:
        page = await fetch(source.address)
        entries = parse(page.body, page.content_type, source.address) if page else []
    except FeedError as error:
        return failure(source.name, f"{error}. {remedy}")
    except Exception as error:  # feedparser lets many kinds through, and their text may quote the address
        return failure(source.name, f"it could not be read ({type(error).__name__}). {remedy}")
    if not entries:
        return warning(source.name, f"it has no item with a title and a link. {remedy}")
    return ok(source.name, f"items: {len(entries)}")
