"""Lists what the bot said lately and how it was received, for /review and the weekly post."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.base.durations import DAY_S
from bot.base.translation import mark, tr, trn
from bot.delivery import MESSAGE_LIMIT
from bot.domain.notices import timestamp
from bot.domain.place import MESSAGE_LINK, Place
from bot.domain.transport import Archive, SendError
from bot.engine.engine import Engine
from bot.engine.state.reception import Fate, Post
from bot.text.quoting import quoted

SPAN_S = 7 * DAY_S
MOST_POSTS, MOST_QUESTIONS = 6, 4
QUOTED_CHARACTERS = 60
FETCH_WAIT_S = 0.5  # then a message is listed by its link alone

_FATES = {
    Fate.DELETED: mark("Deleted by a moderator."),
    Fate.TAKEN_DOWN: mark("Taken down."),
    Fate.CORRECTED: mark("Corrected."),
    Fate.SOLVED: mark("It solved the problem."),
    Fate.NOT_IT: mark("The asker said that it did not help."),
}

Listed = tuple[Place, Post]


async def review(
    engine: Engine, archive: Archive, server: int, now: float, may_read: Callable[[Place], bool], page: int = 1
) -> str:
    """Lists the week's messages, the worst received first, and the questions that it could not answer."""
    readable = (reception for reception in engine.receptions_in(server) if may_read(reception.place))
    week = [(each.place, post) for each in readable for post in reversed(each.posts) if now - post.at <= SPAN_S]
    posts = sorted((each for each in week if each[1].ids), key=lambda each: _badness(each[1]), reverse=True)
    questions = sorted((each for each in week if each[1].unanswered), key=lambda each: -each[1].at)
    if not (posts or questions):
        return tr("I have said nothing in the last 7 days in the channels that you can read.")
    said, asked = await asyncio.gather(
        asyncio.gather(*(_describe(engine, archive, *each) for each in _page(posts, page, MOST_POSTS))),
        asyncio.gather(
            *(_quote(engine, archive, at, post.about) for at, post in _page(questions, page, MOST_QUESTIONS))
        ),
    )
    lines = [
        trn("**{count} message in 7 days**", "**{count} messages in 7 days**, the worst received first", len(posts))
    ]
    lines += [f"- {line}" for line in said]
    if questions:
        lines.append(trn("**{count} unanswered question**", "**{count} unanswered questions**", len(questions)))
        lines += [f"- {line}" for line in asked]
    ending = [tr("-# To put a message right, open its menu and choose Apps > Correct this.")]
    if len(posts) > page * MOST_POSTS or len(questions) > page * MOST_QUESTIONS:
        ending.append(tr("-# `/review page:{page}` shows more.", page=page + 1))
    while len("\n".join(lines + ending)) > MESSAGE_LIMIT:
        lines.pop()
    return "\n".join(lines + ending)


def _page(items: Sequence[Listed], page: int, size: int) -> Sequence[Listed]:
    return items[(page - 1) * size : page * size]


def _badness(post: Post) -> tuple[bool, int, float]:
    """A sort key. What still needs a moderator comes before what has been dealt with."""
    against = max(0, post.dislikes + post.flags - post.likes) + post.rejected
    return bool(against) and post.fate is Fate.STANDS, against, post.at


async def _describe(engine: Engine, archive: Archive, place: Place, post: Post) -> str:
    counts = {"👎": post.dislikes, "👍": post.likes}
    parts = [f"{emoji} {count}" for emoji, count in counts.items() if count]
    if post.flags:
        parts.append(trn("{count} member says it is wrong.", "{count} members say it is wrong.", post.flags))
    if post.fate in _FATES:
        parts.append(tr(_FATES[post.fate]))
    is_gone = post.fate in (Fate.DELETED, Fate.TAKEN_DOWN, Fate.NOT_IT)
    where = f"<#{place.channel}>" if is_gone else await _quote(engine, archive, place, post.ids[0])
    return " ".join([*parts, where, timestamp(post.at, "R")])


async def _quote(engine: Engine, archive: Archive, place: Place, message: int) -> str:
    """A message's link, after its first words if they can be fetched in time and may be repeated."""
    link = f"{MESSAGE_LINK}{place.server}/{place.channel}/{message}"
    with suppress(SendError, TimeoutError):
        async with asyncio.timeout(FETCH_WAIT_S):
            if (fetched := await archive.message(place, message)) and engine.usable_lines([fetched.message]):
                return f"“{quoted(fetched.message.text, QUOTED_CHARACTERS)}” {link}"
    return link
