"""Chooses what to ask a friend about."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

import numpy as np

from bot.base.durations import DAY_S
from bot.memory.items import (
    KEPT_COLUMNS,
    OF_PERSONA,
    PLACE_COLUMNS,
    StoredItem,
    Visibility,
    dated,
    is_over,
    kept_from,
    place_from,
    scope_of,
)
from bot.memory.vectors import SCALE, cosines, unpack
from bot.store.connection import Database
from bot.text.times.days import without_dates
from bot.text.words import stems

NEWEST = 200
REVISIT_S = 7 * DAY_S
DUE_DAYS = 7  # for this long after its day, an event goes first
SAME_MATTER = 0.55  # a cosine
FRESH_DAYS = 30  # older news is no longer something to open with


async def best_thread(
    db: Database, visibility: Visibility, persona: str, member: int, now: float, zone: ZoneInfo
) -> StoredItem | None:
    rows = await db.fetch(
        f"""SELECT p.picked_up, p.picked_at, m.vector, {PLACE_COLUMNS}, {KEPT_COLUMNS} FROM {OF_PERSONA}
        WHERE m.subject = :member AND m.scope = :scope AND coalesce(m.expires > :now, TRUE)
        ORDER BY m.at DESC, m.id DESC LIMIT {NEWEST}""",
        {"persona": persona, "member": member, "scope": scope_of(visibility.destination), "now": now},
    )
    said = [dated(kept_from(row[10:]), zone) for row in rows]
    local = datetime.fromtimestamp(now, zone)
    ranked = [
        (not row[0], rank, -at)
        for at, (kept, row) in enumerate(zip(said, rows, strict=True))
        if _is_open(kept, row[0], now - row[1])
        and visibility.covers(place_from(row[3:10]))
        and (rank := _rank(kept, local, zone))
    ]
    vectors, matter = unpack([row[2] for row in rows]), cache(_matter)

    def alike(at: int) -> list[StoredItem]:
        ours, likeness = matter(said[at]), cosines(vectors, vectors[at] / np.float32(SCALE))
        return [
            other
            for other, cosine in zip(said, likeness, strict=True)
            if cosine >= SAME_MATTER or 2 * len(ours & matter(other)) > max(len(ours), 2)
        ]

    best_first = (-at for *_, at in sorted(ranked, reverse=True))
    return next((said[at] for at in best_first if not _is_overtaken(said[at], alike(at), zone)), None)


def _is_open(kept: StoredItem, times_picked: int, since_s: float) -> bool:
    """Whether an item may still be asked about: an event once, and an undated item once more after a week."""
    return not times_picked or (times_picked == 1 and not kept.days and since_s >= REVISIT_S)


def _rank(kept: StoredItem, local: datetime, zone: ZoneInfo) -> tuple[int, int] | None:
    today, said_on = local.date(), datetime.fromtimestamp(kept.at, zone).date()
    if kept.days and kept.days.last >= said_on:
        since = (today - kept.days.last).days
        if not is_over(kept.days, kept.text, local):  # it is asked about once, so that waits until there is an answer
            return None
        if since <= DUE_DAYS:
            return 3, -since
    age = (today - max(said_on, kept.days.last if kept.days else said_on)).days
    if kept.is_fact:
        return 1, -age
    return (2, -age) if age <= FRESH_DAYS else None


def _is_overtaken(kept: StoredItem, alike: Sequence[StoredItem], zone: ZoneInfo) -> bool:
    """Whether a similar item supersedes this one, such as news that the exam was moved, or how it went."""

    def is_before_the_day(remark: StoredItem, event: StoredItem) -> bool:
        said_on = datetime.fromtimestamp(remark.at, zone).date()
        return not remark.days and event.days is not None and said_on < event.days.first

    return any(
        is_before_the_day(kept, other) or (other.at > kept.at and not is_before_the_day(other, kept)) for other in alike
    )


def _matter(kept: StoredItem) -> set[str]:
    return stems(without_dates(kept.text)) - stems(f"{kept.name} mentioned")
