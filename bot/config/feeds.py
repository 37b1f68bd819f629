"""Validates feed URLs. A URL may hold a secret, so no error message quotes it."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator

MOST_FEEDS = 20
LONGEST_ADDRESS = 2000


def _check_address(typed: str) -> str:
    address = typed.strip()
    if len(address) > LONGEST_ADDRESS:
        raise ValueError(f"this address is too long; {LONGEST_ADDRESS:,} characters is the most")
    if len(address.split()) > 1 or ",http" in address:
        raise ValueError("give one address on each dashed line, with no spaces in it")
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError("this is not a web address; write it in full, like https://example.org/feed.xml")
    return address


def _check_count(addresses: tuple[str, ...]) -> tuple[str, ...]:
    if len(addresses) > MOST_FEEDS:
        raise ValueError(f"this list has {len(addresses)} feeds; {MOST_FEEDS} is the most")
    return addresses


FeedAddresses = Annotated[tuple[Annotated[str, AfterValidator(_check_address)], ...], AfterValidator(_check_count)]
