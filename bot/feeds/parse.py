"""A feed's bytes as items of plain text."""

import calendar
import io
import re
import textwrap
import unicodedata
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import Any
from urllib.parse import parse_qsl, urljoin, urlsplit

import feedparser
from feedparser.encodings import convert_to_utf8

from bot.feeds.fetch import FeedError
from bot.feeds.item import FeedItem, plain_link, story_key

MOST_ITEMS = 100
LONGEST_TITLE = 200
LONGEST_SUMMARY = 400
_MOST_MARKUP = 20_000
_SHORTEST_SECRET = 20

_BREAKS = frozenset(("p", "br", "div", "li", "td", "tr", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6"))
_UNSEEN = ("script", "style")
_LINK_OR_TAG = re.compile(r"(?:https?://|www\.|discord\.gg/)\S+|<(?:@[!&]?|#)\d+>", re.IGNORECASE)
# What Reddit and Bluesky add to each post.
_BOILERPLATE = re.compile(r"submitted by /u/.*\[link\] \[comments\]|\[contains quote post or other embedded content\]")


@dataclass(frozen=True, slots=True)
class Entry:
    item: FeedItem
    published_at: float | None


def parse(body: bytes, content_type: str, address: str) -> list[Entry]:
    """Blocks. The newest entries that have both words and a usable link."""
    # Entities that a feed declares for itself could grow without limit as they are expanded.
    body = convert_to_utf8({"content-type": content_type}, body, {}).replace(b"<!ENTITY", b"&lt;!ENTITY")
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
    return [Entry(item, _published_at(entry)) for entry in newest if (item := _item(entry, address))]


def _published_at(entry: Any) -> float | None:
    date = entry.get("published_parsed") or dict.get(entry, "updated_parsed")  # its own get() warns about this key
    return calendar.timegm(date) if date and 1970 < date.tm_year < 9999 else None


def _item(entry: Any, address: str) -> FeedItem | None:
    link = _link(entry.get("link", ""), address)
    title = _text(entry.get("title", ""), entry.get("title_detail", {}).get("type") != "text/plain")
    summary = _text(entry.get("summary", ""), is_html=True)
    if not title:  # a post on Mastodon or Bluesky
        title, summary = summary, summary if len(summary) > LONGEST_TITLE else ""
    if not (link and title):
        return None
    return FeedItem(story_key(link), _cut(title, LONGEST_TITLE), _cut(summary, LONGEST_SUMMARY), link)


def _link(link: str, address: str) -> str | None:
    """A private feed's address is a secret, so no part of it but the host may reach a link."""
    feed = urlsplit(address)
    if any(len(value) >= _SHORTEST_SECRET and value in link for _, value in parse_qsl(feed.query)):
        return None
    if link.startswith("//"):
        link = f"{feed.scheme}:{link}"
    elif link.startswith("/"):
        link = urljoin(f"{feed.scheme}://{feed.netloc.rpartition('@')[2]}", link)
    return plain_link(link)


def _text(value: str, is_html: bool) -> str:
    text = value[:_MOST_MARKUP]
    if is_html:
        reader = _Words()
        reader.feed(text + " ")
        text = "".join(reader.parts)
    text = "".join(each for each in " ".join(text.split()) if unicodedata.category(each) not in ("Cc", "Cf", "Cs"))
    text = _BOILERPLATE.sub("", _LINK_OR_TAG.sub("", text))
    return " ".join(re.sub(r"@+(?=everyone|here)", "", text).split())


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else textwrap.wrap(text[: most + 1], most - 1)[0] + "…"


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._hidden = tag in _UNSEEN

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag in _BREAKS:
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(data)
