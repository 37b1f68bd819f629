"""Parses an RSS or Atom document into plain-text items, leaving out those behind a content warning."""

import calendar
import codecs
import html
import io
import re
import textwrap
import unicodedata
from dataclasses import dataclass
from typing import Any

import feedparser
from feedparser.encodings import convert_to_utf8

from bot.feeds.fetch import FeedError
from bot.feeds.item import FeedItem, Links

MOST_ITEMS = 100
LONGEST_TITLE = 200
LONGEST_SUMMARY = 400

MOST_MARKUP = 20_000

_BREAKS = frozenset(("p", "br", "hr", "div", "li", "td", "tr", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6"))
_NEEDS_NO_END = ("p", "br", "hr", "li")
# Not html.parser, which takes quadratic time over tags that never close, and drops the text after "a<b".
_TAG = re.compile(r'<(/?)([a-z][a-z0-9:-]*+)((?:[\s/](?:[^<>"]|"[^"]*+")*+)?)>', re.IGNORECASE)
_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)", re.IGNORECASE | re.DOTALL)
_CUT_TAG = re.compile(r"<[^<>]*+\Z")
_ENTITY = re.compile(r"&#?\w{1,32};")
_LINK_OR_PING = re.compile(r"(?:https?://|www\.|discord\.gg/)\S+|<(?:@[!&]?|#)\d+>", re.IGNORECASE)
_CALL_TO_ALL = re.compile(r"(?<!@)@++(?=everyone|here)")
# What Reddit and Bluesky add to each post.
_BOILERPLATE = re.compile(
    r"submitted by /u/.{0,100}\[link\] \[comments\]|\[contains quote post or other embedded content\]"
)

# Mastodon words the label in the post's language, so only its shape can be relied on.
_MASTODON = re.compile(r"<p>\s*<strong>[^<]*+</strong>(?:(?!</p>).)*+</p>\s*<hr\b|<details\b", re.DOTALL)
_MISSKEY_TITLE = "New note by "
_GOTOSOCIAL = re.compile(r'@[^\s@]+@\S+ (?:made a new post|posted \S+ attachments?)(?:: "(.*))?', re.DOTALL)
_LABEL = r"(?:cw|tw|cn|nsfw|nsfl|spoilers?|(?:content|trigger) (?:warning|note)s?)"
_LABELLED = re.compile(rf"\W*+{_LABEL} ?(?::|//|“)|[\[(]{_LABEL}[\])]|[\[(](?:cw|tw) ", re.IGNORECASE)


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


def plain_text(value: str, declared_plain: bool) -> str:
    """Strips markup, links and pings from a feed's text."""
    text = value[:MOST_MARKUP]
    if _is_html(text, declared_plain):
        text = _CUT_TAG.sub("", text) if len(value) > MOST_MARKUP else text
        text = _unescape(_TAG.sub(lambda tag: " " if tag[2].lower() in _BREAKS else "", _UNSEEN.sub("", text)))
    elif not declared_plain:
        text = _unescape(text)
    text = "".join(each for each in " ".join(text.split()) if unicodedata.category(each) not in ("Cc", "Cf", "Cs"))
    text = _BOILERPLATE.sub("", _LINK_OR_PING.sub("", text))
    return " ".join(_CALL_TO_ALL.sub("", text).split())


def _is_html(text: str, declared_plain: bool) -> bool:
    """Guesses whether the text is HTML. RSS cannot declare that, and Atom feeds often declare it wrongly."""
    tags = [(slash, name.lower(), rest) for slash, name, rest in _TAG.findall(text)]
    paired = {name for slash, name, _ in tags if slash} & {name for slash, name, _ in tags if not slash}
    if declared_plain:
        return bool(paired) and text.startswith("<") and text.endswith(">")
    with_attribute = any('="' in rest or "='" in rest for _, _, rest in tags)
    with_break = any(name in _NEEDS_NO_END and not rest.strip(" /") for _, name, rest in tags)
    return bool(paired) or with_attribute or with_break or text.startswith(("<!--", "<img ", "<style"))


def _unescape(text: str) -> str:
    """Decodes only HTML entities that end in a semicolon: `html.unescape` alone would also change "salt&notes"."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def is_behind_warning(entry: Any, title: str, summary: str) -> bool:
    """Whether an entry has a content warning or an NSFW label. `title` and `summary` are its own, as plain text."""
    raw_title, raw_summary = entry.get("title", ""), entry.get("summary", "")[:MOST_MARKUP]
    if not title and _MASTODON.match(raw_summary):
        return True
    # Misskey gives a note a description only to hold its warning.
    if title.startswith(_MISSKEY_TITLE) and "summary_detail" in entry and summary:
        return True
    # GoToSocial's title is the warning, or else the start of the text that its description quotes.
    if (post := _GOTOSOCIAL.match(raw_summary)) and not (post[1] or "").lstrip().startswith(raw_title[:40]):
        return True
    return (
        entry.get("media_rating", {}).get("content") == "adult"
        or any((tag.get("term") or "").lower() in ("nsfw", "nsfl") for tag in entry.get("tags", ()))
        or any(_LABELLED.match(text) for text in (title, summary))
    )
