"""Loads what is otherwise loaded on first use, which would hold up the first answers by a tenth of a second."""

import asyncio
from importlib import import_module

from bot.config.settings import Writing
from bot.engine.reading.sentiment import sentiment
from bot.writer.blocklist import is_blocked

DELAY_S = 2  # logging in comes first


async def warm_up(writing: Writing) -> None:
    await asyncio.sleep(DELAY_S)
    await asyncio.to_thread(_use_once, writing)


def _use_once(writing: Writing) -> None:
    import_module("anyio._backends._asyncio")  # for httpx
    import_module("numpy.ma")  # for np.isin
    sentiment(["hello"])
    is_blocked("hello", writing)
