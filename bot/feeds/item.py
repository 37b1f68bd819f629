"""Feed items, with their cleaned links and deduplication keys."""

import hashlib
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, urljoin, urlsplit, urlunsplit

LONGEST_LINK = 500
_LONGEST_TRACKED_LINK = 4000

_HOST = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)+(?::\d{1,5})?")
_TRACKING = re.compile(
    r"(?:(?:utm|at|mc|mtm|pk|ns)_\w+|(?:fb|g|d|ms)clid|igshid|ref|ref_src|cmp|cmpid|ocid|smid|xtor|si)(?:=|$)",
    re.IGNORECASE,
)
# An @ stays only where it opens a path segment, as in Mastodon's links, and cannot be read as a call to the room.
_UNSAFE_AT = re.compile(r"(?<!/)@|@(?=everyone|here)")

MOST_TITLES_OF_ONE_STORY = 2  # sites repeat a story under a corrected headline
_SHORTEST_SECRET = 20
_MAYBE_SECRET = re.compile(r"[\w-]{16}")


@dataclass(frozen=True, slots=True)
class FeedItem:
    key: str
    title: str
    summary: str
    link: str
    former_key: str = ""  # that of a page which it shares with other items, and under which it may have been posted

    @property
    def text(self) -> str:
        return f"{self.title}. {self.summary}" if self.summary else self.title


def plain_link(link: str) -> str | None:
    """Strips tracking from an http(s) URL, and escapes anything like a Discord ping or markup. None if unusable."""
    if len(link) > _LONGEST_TRACKED_LINK:
        return None
    try:
        parts = urlsplit(link.strip())
        host = parts.netloc.encode("idna").decode().lower()
        query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
        fragment = "" if "=" in parts.fragment else parts.fragment
        rest = [_escape(part) for part in (parts.path, query, fragment)]
    except ValueError:
        return None
    plain = urlunsplit((parts.scheme, host, *rest))
    usable = parts.scheme in ("http", "https") and _HOST.fullmatch(host) and len(plain) <= LONGEST_LINK
    return plain if usable else None


def story_key(link: str) -> str:
    """A deduplication key: the hash of a normalised `plain_link`. Not the GUID, which varies over time and by feed."""
    parts = urlsplit(link)
    entry = parts.fragment if re.search(r"\d", parts.fragment) else ""  # a changelog's #v1.2, but not #comments
    return digest(parts.netloc.removeprefix("www."), parts.path.rstrip("/"), *sorted(parts.query.split("&")), entry)


def digest(*parts: str) -> str:
    return hashlib.blake2b(" ".join(parts).encode(errors="replace"), digest_size=8).hexdigest()


def _escape(part: str) -> str:
    return _UNSAFE_AT.sub("%40", quote(part, safe="/%:=&?+,;!$@"))


class Target(NamedTuple):
    link: str
    key: str
    former_key: str = ""


class Links:
    def __init__(self, feed: Any, address: str) -> None:
        self._address = address
        self._site = self._usable(feed.feed.get("link", ""))
        parts = urlsplit(address)
        # A paid podcast's audio addresses are as personal as its feed's, and need not share any text with it.
        self._private = bool(
            parts.username or parts.query or _MAYBE_SECRET.search(parts.path) or feed.feed.get("itunes_block")
        )
        self._guids = Counter(entry.get("id") for entry in feed.entries)
        titles, recordings = defaultdict(set), defaultdict(set)
        for entry in feed.entries:
            if page := self._usable(entry.get("link", "")):
                titles[story_key(page)].add(entry.get("title") or entry.get("summary"))
                recordings[story_key(page)].add(_recording(entry).partition("?")[0])
        self._common = {story_key(self._site)} if self._site else set()
        self._common |= {key for key, found in titles.items() if len(found) > MOST_TITLES_OF_ONE_STORY}
        self._common |= {key for key, found in recordings.items() if len(found - {""}) > 1}

    def target(self, entry: Any) -> Target | None:
        """Picks an entry's link and key: its own page, else its media enclosure, else a page shared with others."""
        page, recording = self._usable(entry.get("link", "")), _recording(entry)
        if page and story_key(page) not in self._common:
            return Target(page, story_key(page))
        link = (None if self._private else self._usable(recording)) or page or (self._site if recording else None)
        if not link:
            return None
        guid = entry.get("id") if self._guids[entry.get("id")] == 1 else None
        name = guid or entry.get("title") or entry.get("summary", "")
        return Target(link, digest(story_key(self._site or self._address), name), story_key(page) if page else "")

    def _usable(self, link: str) -> str | None:
        """Makes a link absolute and cleans it. None if it is unusable, or holds a secret from the feed URL's query."""
        feed = urlsplit(self._address)
        if any(len(value) >= _SHORTEST_SECRET and value in link for _, value in parse_qsl(feed.query)):
            return None
        if link.startswith("//"):
            link = f"{feed.scheme}:{link}"
        elif link.startswith("/"):
            link = urljoin(f"{feed.scheme}://{feed.netloc.rpartition('@')[2]}", link)
        return plain_link(link)


def _recording(entry: Any) -> str:
    files = (each for each in entry.get("links", ()) if each.get("rel") == "enclosure")
    return next((each.get("href", "") for each in files if not each.get("type", "").startswith("image/")), "")
