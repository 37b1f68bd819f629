"""Notes and facts: their fields and rows, where each may be used, and their wording for a prompt."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.domain.brief import Recollection, Timing
from bot.domain.place import Place
from bot.store.connection import Row, Transaction
from bot.text.times.days import Days, with_dates, without_dates
from bot.text.words import letter_pairs

PLACE_COLUMNS = "m.room, m.server, m.channel, m.parent, m.category, m.private, m.private_thread"
KEPT_COLUMNS = """m.id, m.server, m.channel, m.at, m.text, m.subject, m.first_day, m.last_day, m.expires,
    (SELECT name FROM memory_members WHERE memory = m.id AND member = m.subject)"""
NOT_ERASED = "m.id NOT IN memory_erased"
OF_PERSONA = f"memories m CROSS JOIN memory_personas p ON p.memory = m.id AND p.persona = :persona AND {NOT_ERASED}"

CanQuote = Callable[[Place, Place], bool]  # from a source, into a destination

DAYTIME_END = 17  # by this hour, what was to happen today has happened
_ATTRIBUTION = re.compile(r"^(?:said:?|mentioned) ")
_EVERY_YEAR = re.compile(r"\b(?:birthday|bday|born|anniversary|every)\b", re.IGNORECASE)
_IN_THE_EVENING = re.compile(
    r"\b(?:night|nite|evening|dinner|party|concert|gig|(?:[5-9]|1[01])(?::\d\d)? ?pm|at (?:[5-9]|1[01])(?![\d:]* ?am)"
    r"|(?:1[7-9]|2\d):\d\d)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Item:
    """A note or a fact to be stored: one sentence that says who. A note's days are absolute dates."""

    text: str = field(repr=False)
    at: float  # when it was said
    sources: frozenset[int]  # the messages that it draws on
    speakers: Mapping[int, str] = field(repr=False)  # their authors, and the names that those went by
    subject: int = 0  # the speaker who said it of themselves
    named: frozenset[int] = frozenset()  # other members whom it concerns
    days: Days | None = None  # when the thing itself happens
    read_at: float | None = field(default=None, compare=False)  # when its sources were read


@dataclass(frozen=True, slots=True)
class StoredItem:
    """An item or a fact, as it is stored."""

    id: int
    server: int  # 0 in a DM
    channel: int
    at: float
    text: str = field(repr=False)
    name: str = field(repr=False)  # its subject's
    subject: int
    days: Days | None
    expires: float | None

    @property
    def is_fact(self) -> bool:
        return self.expires is None


@dataclass(frozen=True, slots=True)
class Thread:
    """A memory to open a conversation with. Not a Discord thread."""

    id: int
    recollection: Recollection = field(repr=False)


def scope_of(place: Place) -> str:
    """The search key of a place's server or DM. It ends in a digit, so the index's stemmer leaves it alone."""
    return f"dm{place.key.encode().hex()}x0" if place.is_dm else server_scope(place.server)


def server_scope(server: int) -> str:
    return f"server{server}"


def place_from(row: Row) -> Place:
    key, server, channel, parent, category, private, private_thread = row
    return Place(key, frozenset(), server, channel, 0, parent, category, bool(private), bool(private_thread))


def kept_from(row: Row) -> StoredItem:
    id, server, channel, at, text, subject, first_day, last_day, expires, name = row
    days = Days(date.fromordinal(first_day), date.fromordinal(last_day)) if first_day else None
    return StoredItem(id, server, channel, at, text, name or "", subject, days, expires)


async def insert(tx: Transaction, place: Place, item: Item, expires: float | None, vector: bytes | None) -> int:
    days = (item.days.first.toordinal(), item.days.last.toordinal()) if item.days else (None, None)
    where = (place.key, place.server, place.channel, place.parent, place.category, place.private, place.private_thread)
    pairs = " ".join(letter_pairs(item.text))
    [(memory,)] = await tx.fetch(
        "INSERT INTO memories VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (scope_of(place), *where, item.subject, item.text, pairs, item.at, *days, expires, vector, item.read_at),
    )
    members = {**dict.fromkeys(item.named | {place.member} - {0}), **item.speakers}
    await tx.execute_many("INSERT INTO memory_members VALUES (?, ?, ?)", ((memory, *pair) for pair in members.items()))
    await tx.execute_many("INSERT INTO memory_sources VALUES (?, ?)", ((memory, source) for source in item.sources))
    return int(memory)


async def share(tx: Transaction, memories: Iterable[int], personas: Collection[str]) -> None:
    await tx.execute_many(
        "INSERT OR IGNORE INTO memory_personas (memory, persona) VALUES (?, ?)",
        ((memory, persona) for memory in memories for persona in personas),
    )


class Visibility:
    """Caches which places may be quoted in one destination. Make one per query, as permissions change."""

    def __init__(self, destination: Place, can_quote: CanQuote) -> None:
        self.destination = destination
        self._can_quote = can_quote
        self._known = {destination.key: True}

    def covers(self, source: Place) -> bool:
        if source.key not in self._known:
            same_server = not source.is_dm and source.server == self.destination.server
            self._known[source.key] = same_server and self._can_quote(source, self.destination)
        return self._known[source.key]


def dated(kept: StoredItem, zone: ZoneInfo) -> StoredItem:
    """Resolves a fact's relative days, such as "tomorrow", to dates. Notes already have theirs."""
    if not kept.is_fact:
        return kept
    text, days = with_dates(kept.text, datetime.fromtimestamp(kept.at, zone))
    # "My birthday is on 3 May" stays true as it is, and has no one day.
    if _EVERY_YEAR.search(kept.text) and re.search(r"\d", kept.text):
        return kept
    return replace(kept, text=text, days=days[-1] if days else None)


def recollect(kept: StoredItem, now: float, zone: ZoneInfo) -> Recollection:
    local = datetime.fromtimestamp(now, zone)
    said = _from_today(datetime.fromtimestamp(kept.at, zone).date(), local.date())
    text = f'{kept.name} asked you to remember "{kept.text}"' if kept.is_fact else kept.text
    told = Recollection(text, kept.name, matter_of(kept), said)
    if not (days := kept.days):
        return told
    timing = Timing.PAST if is_over(days, kept.text, local) else Timing.AHEAD
    is_near = days.first == days.last and abs((days.first - local.date()).days) <= 1
    day = _from_today(days.first, local.date()) if is_near else ""
    return replace(told, standing=_standing(days, kept.text, local), timing=timing, day=day)


def matter_of(kept: StoredItem) -> str:
    told = kept.text if kept.is_fact else kept.text.removeprefix(f"{kept.name} ")
    return without_dates(_ATTRIBUTION.sub("", told)).replace('"', " ")


def as_told(kept: StoredItem) -> str:
    """An item's text as its subject would say it: the note "ana lives in Leeds" becomes "I lives in Leeds"."""
    if kept.is_fact or not (name := re.match(rf"{re.escape(kept.name)} ", kept.text, re.IGNORECASE)):
        return kept.text
    told, attributed = _ATTRIBUTION.subn("", kept.text[name.end() :])
    return told if attributed else f"I {told}"


def is_over(days: Days, text: str, local: datetime) -> bool:
    if days.first == days.last == local.date():
        return local.hour >= DAYTIME_END and not _IN_THE_EVENING.search(text)
    return days.last < local.date()


def _standing(days: Days, text: str, local: datetime) -> str:
    today = local.date()
    about = "" if days.first == days.last else "about "
    if days.first > today:
        return f"that is still to come, {_from_today(days.first, today)}{' or later' if about else ''}"
    if days.last < today:
        return f"that was {about}{_from_today(days.last, today)}"
    if about:
        return "that is around now, and may be still to come"
    return "that was today" if is_over(days, text, local) else "that is today, and may be still to come"


def _from_today(day: date, today: date) -> str:
    ahead = (day - today).days
    if abs(ahead) <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    size, unit = (1, "days") if abs(ahead) < 14 else (7, "weeks") if abs(ahead) < 60 else (30, "months")
    span = f"{round(abs(ahead) / size)} {unit}"
    return f"in {span}" if ahead > 0 else f"{span} ago"
