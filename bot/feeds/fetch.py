"""Fetches a feed with a conditional GET, with limits on size, time and redirects."""

import asyncio
import ipaddress
import socket
import zlib
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from bot.base.durations import DAY_S
from bot.base.waits import retry_after_s

MOST_BYTES = 3_000_000
MOST_REDIRECTS = 5
TIMEOUT_S = 30
LONGEST_RETRY_AFTER_S = 7 * DAY_S

_HEADERS = {
    "User-Agent": "chimein (a Discord bot; feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
}
_CONDITIONS = {b"etag": b"If-None-Match", b"last-modified": b"If-Modified-Since"}
_INWARD = "it redirects from a public host to a private address"

Conditions = tuple[tuple[bytes, bytes], ...]

_tls = cache(httpx.create_ssl_context)


class FeedError(Exception):
    """A feed could not be fetched or parsed. The message is safe to log: it quotes neither URL nor response."""

    def __init__(self, cause: str, retry_after_s: float = 0, too_many: bool = False) -> None:
        super().__init__(cause)
        self.retry_after_s = min(retry_after_s, LONGEST_RETRY_AFTER_S)
        self.too_many = too_many


@dataclass(frozen=True, slots=True)
class Page:
    body: bytes
    content_type: str
    conditions: Conditions  # the headers with which to ask for it next time


async def fetch(address: str, conditions: Conditions = (), most_bytes: int = MOST_BYTES) -> Page | None:
    """Downloads a feed or docs, or returns None if it is not modified (HTTP 304). Raises FeedError."""
    verify = await asyncio.to_thread(_tls)
    try:
        async with asyncio.timeout(TIMEOUT_S), httpx.AsyncClient(headers=_HEADERS, verify=verify, timeout=None) as http:
            return await _follow(http, http.build_request("GET", address, headers=conditions), most_bytes)
    except TimeoutError:
        raise FeedError(f"it took over {TIMEOUT_S} seconds") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError, zlib.error) as error:
        raise FeedError(f"it could not be fetched ({type(error).__name__})") from None


async def _follow(http: httpx.AsyncClient, first: httpx.Request, most_bytes: int) -> Page | None:
    peers: list[bool] = []

    async def check_peer(event: str, info: dict[str, Any]) -> None:
        """Raises if a fetch that began at a public address is led to a private one, by a redirect or DNS."""
        if event == "connection.connect_tcp.complete":
            stream = info["return_value"]
            peers.append(is_public(stream.get_extra_info("server_addr")[0]))
            if any(peers) and not peers[-1]:
                await stream.aclose()
                raise FeedError(_INWARD)

    request = first
    request.extensions["trace"] = check_peer
    for _ in range(MOST_REDIRECTS + 1):
        response = await http.send(request, stream=True)
        try:
            if not response.next_request:
                return await _read(response, most_bytes)
        finally:
            await response.aclose()
        source, request = request.url.host, response.next_request
        if source != request.url.host and any(await _reach(source)) and not all(await _reach(request.url.host)):
            raise FeedError(_INWARD)
    raise FeedError(f"it redirects more than {MOST_REDIRECTS} times")


def is_public(ip: str) -> bool:
    address = ipaddress.ip_address(ip)
    return (getattr(address, "ipv4_mapped", None) or address).is_global


async def _reach(host: str) -> list[bool]:
    """For each address of the host, whether it is public."""
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [is_public(str(each[4][0])) for each in found]


async def _read(response: httpx.Response, most_bytes: int) -> Page | None:
    if response.status_code == httpx.codes.NOT_MODIFIED:
        return None
    if not response.is_success:
        raise FeedError(
            f"it answers with HTTP {response.status_code}",
            retry_after_s(response.headers.get("retry-after", "")),
            too_many=response.status_code == httpx.codes.TOO_MANY_REQUESTS,
        )
    # Unpacked here, because httpx would unpack each chunk whole, however large it turns out.
    packed = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += unpacker.decompress(chunk, most_bytes + 1 - len(body)) if packed else chunk
        if max(len(body), response.num_bytes_downloaded) > most_bytes:
            raise FeedError(f"it is over {most_bytes:,} bytes")
    headers = ((name.lower(), value) for name, value in response.headers.raw)
    conditions = tuple((_CONDITIONS[name], value) for name, value in headers if name in _CONDITIONS)
    return Page(bytes(body), response.headers.get("content-type", ""), conditions)
