"""The base Discord client: shields requests from cancellation, adds root certificates and syncs the clock."""

import asyncio
import ssl
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from types import SimpleNamespace
from typing import Any

import aiohttp
import certifi
import discord

from bot.base.clock import SyncedClock
from cogs.internals import RestCall, wrap_requests

LONGEST_RATE_LIMIT_WAIT_S = 30  # the least that discord.py accepts; without one it waits for ever
ATTEMPT_TIMEOUT_S = 30  # an attempt that hangs holds up the later requests on its route


class AbandonedError(Exception):
    """Ends a request that nobody waits for, before its next attempt."""


class RestClient(discord.AutoShardedClient):
    """A client whose requests outlive a cancelled caller.

    On a global rate limit, discord.py holds back all requests until the one that met it has slept. If that one is
    cancelled, they are held back for good. So it runs on, but makes no further attempt: the caller has counted it as
    failed, and a message that went late could double the one sent in its place.
    """

    def __init__(self, intents: discord.Intents, clock: SyncedClock, **options: Any) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._before_attempt)
        trace.on_request_end.append(self._after_attempt)
        super().__init__(
            intents=intents,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT_WAIT_S,
            connector=aiohttp.TCPConnector(limit=0, ssl=_tls_context()),
            http_trace=trace,
            **options,
        )
        self.clock = clock
        self._requests: set[asyncio.Future[Any]] = set()
        self._abandoned: set[asyncio.Future[Any]] = set()
        wrap_requests(self, self._request)

    async def close(self) -> None:
        await super().close()
        for request in self._requests:
            request.cancel()
        await asyncio.gather(*self._requests, return_exceptions=True)

    async def _request(self, send: RestCall, *route: Any, **options: Any) -> Any:
        request = asyncio.ensure_future(send(*route, timeout=aiohttp.ClientTimeout(ATTEMPT_TIMEOUT_S), **options))
        self._requests.add(request)
        request.add_done_callback(self._finished)
        try:
            await asyncio.wait([request])
        finally:
            if not request.done():
                self._abandoned.add(request)
        if request.cancelled() or (self.is_closed() and request.exception()):
            raise ConnectionError("the client was closed")
        return request.result()

    def _finished(self, request: asyncio.Future[Any]) -> None:
        self._requests.discard(request)
        self._abandoned.discard(request)
        if not request.cancelled():
            request.exception()  # or asyncio would log that of an abandoned one

    async def _before_attempt(self, _: object, attempt: SimpleNamespace, __: object) -> None:
        if asyncio.current_task() in self._abandoned:
            raise AbandonedError
        attempt.began = time.monotonic()

    async def _after_attempt(self, _: object, attempt: SimpleNamespace, end: aiohttp.TraceRequestEndParams) -> None:
        """Syncs the clock from the Date header. Also runs on each gateway connection, before its first event."""
        with suppress(ValueError):
            date = parsedate_to_datetime(end.response.headers.get("Date", ""))
            self.clock.note_date(date.timestamp(), attempt.began)


@cache
def _tls_context() -> ssl.SSLContext:
    """A TLS context that trusts the host's root certificates and certifi's. python.org's macOS build has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
