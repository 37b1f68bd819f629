"""Turns pins and scheduled events into passages. Both are fetched whole, with no search."""

from dataclasses import replace
from datetime import datetime

from bot.base.translation import local_date, tr
from bot.domain.requests import Write
from bot.domain.transport import Archive, ScheduledEvent
from bot.search.query import Query
from bot.search.ranking import Passage, best_part, passage_of
from bot.text.times.days import with_dates

MOST_CHANGES = 3
_SATURDAY = 5


async def pins(archive: Archive, write: Write, query: Query) -> list[Passage]:
    found = ((passage_of(message, query, write.zone), at) for message, at in await archive.pins(write.place))
    return [replace(each, source=f"a pin by {each.source}", keywords="pinned", pinned_at=at) for each, at in found]


async def events(archive: Archive, write: Write, query: Query) -> list[Passage]:
    scheduled = await archive.events(write.brief.preset, write.place)
    return [_describe(event, write, query) for event in scheduled]


def _describe(event: ScheduledEvent, write: Write, query: Query) -> Passage:
    def local(at: float) -> datetime:
        return datetime.fromtimestamp(at, write.zone)

    def when(at: float) -> str:
        return f"{local_date(local(at), 'yMMMMEEEEd')}, {local(at):%H:%M %Z}"

    sentences = [f"{event.name}: {when(event.starts[0])}{f' ({event.where})' if event.where else ''}.", event.repeats]
    for planned_at, moved_to in event.changes[:MOST_CHANGES]:
        sentences.append(
            tr("The one on {time} is moved to {new_time}.", time=when(planned_at), new_time=when(moved_to))
            if moved_to
            else tr("The one on {time} is cancelled.", time=when(planned_at))
        )
    text = " ".join(filter(None, [*sentences, best_part(event.description.text, query)]))
    part_of_week = "weekend" if local(event.starts[0]).weekday() >= _SATURDAY else "week"
    keywords = f"event scheduled planned upcoming happening {part_of_week}"
    _, days = with_dates(query.said, write.brief.now) if write.brief.now else ("", [])
    times = (*event.starts, *(change.planned_at for change in event.changes))
    if any(span.first <= local(at).date() <= span.last for span in days for at in times):
        keywords += f" {query.text}"  # it asks about one of its days, in whatever words
    return Passage("an event on this server's calendar", text, (event.description,), keywords=keywords)
