"""Parses an RSS or Atom document into plain-text items."""

import calendar
import codecs
import io
import re
import textwrap
from dataclasses import dataclass
from typing import Any

import feedparser
from feedparser.encodings import convert_to_utf8

from bot.feeds.fetch import FeedError
from bot.feeds.item import FeedItem, Links
from bot.feeds.markup import is_behind_warning, plain_text

MOST_ITEMS = 100
LONGEST_TITLE = 200
LONGEST_SUMMARY = 400


@dataclass(frozen=True, slots=True)
class FeedEntry:
    item: FeedItem
    published_at: float | None


def parse(body: bytes, content_type: str, address: str) -> list[FeedEntry]:
    """Parses a feed into its newest entries that have text, a usable link and no content warning. A blocking call."""
    # feedparser searches the whole first line for an encoding, in quadratic time, and many feeds are one line.
    body = body.replace(b"?>", b"?>\n", 1) if body.lstrip(codecs.BOM_UTF8).startswith(b"<?") else body
    # Entities that a feed declares for itself could grow without limit as they are expanded.
    body = convert_to_utf8({"content-type": content_type}, body, {}).replace(b"<!ENTITY", b"&lt;!ENTITY")
    body = re.sub(rb"\n\s+", b"\n", body)  # feedparser is also quadratic in the blank lines before the first tag
    # A stream, because feedparser would try plain bytes as the name of a file.
    feed = feedparser.parse(
        io.BytesIO(body),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.entries and (feed.bozo or not feed.get("version")):
        raise FeedError("it is not an RSS or Atom feed; give the feed's own address, not the site's")
    newest = sorted(feed.entries, key=lambda entry: -(_published_at(entry) or 0))[:MOST_ITEMS]
    links = Links(feed, address)
    return [FeedEntry(item, _published_at(entry)) for entry in newest if (item := _item(entry, links))]


def _published_at(entry: Any) -> float | None:
    date = entry.get("published_parsed") or dict.get(entry, "updated_parsed")  # its own get() warns about this key
    return calendar.timegm(date) if date and 1970 < date.tm_year < 9999 else None


def _item(entry: Any, links: Links) -> FeedItem | None:
    title = _text(entry.get("title", ""), entry.get("title_detail", {}))
    summary = _text(entry.get("summary", ""), entry.get("summary_detail") or entry.get("content", [{}])[0])
    if is_behind_warning(entry, title, summary):
        return None
    if not title:  # a post on Mastodon or Bluesky
        title, summary = summary, summary if len(summary) > LONGEST_TITLE else ""
    if not (title and (target := links.target(entry))):
        return None
    title, summary = _cut(title, LONGEST_TITLE), _cut(summary, LONGEST_SUMMARY)
    return FeedItem(target.key, title, summary, target.link, target.former_key)


def _text(value: str, detail: Any) -> str:
    return plain_text(value, declared_plain=detail.get("type") == "text/plain")


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else textwrap.wrap(text[: most + 1], most - 1)[0] + "…"
