"""Fetches what the talk points at: a message that is replied to, linked or forwarded, a file, a thread's start.

Nothing is kept from one message to the next, so an edit or a deletion applies by itself. Only the writer sees any of
it, so it cannot become a note, a cue or a request.
"""

import asyncio
import re
import textwrap
from dataclasses import dataclass, field, replace

from bot.base.durations import MINUTE_S
from bot.config.settings import Mode
from bot.domain.brief import Brief, Excerpt, Line
from bot.domain.events import Message
from bot.domain.transport import FILE_LABEL, FORWARD_LABEL, POLL_LABEL, Fetched, MessageLink, TextFile, Transport
from bot.engine.engine import Engine
from bot.lookup.reach import Deadline, Reach
from bot.search.terms import stems_of
from bot.text.asking import is_asked
from bot.text.names import plain_name

MOST_MESSAGES = 2  # of each kind: replied to, with a file or a forward, and linked
MOST_FILES = 2
FILE_BYTES = 6000
JUST_BEFORE_S = 10 * MINUTE_S
OPENING_PART, MOST_PARTS = 500, 4  # characters; each excerpt gets an equal share of the prompt

# The same for every cause, so that it gives away neither an opt-out nor what a hidden channel holds.
UNREADABLE = Excerpt("a message that was forwarded or linked", "You cannot read it. Its words would have to be pasted.")

_LINK = re.compile(r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/channels/(?:@me|(\d{1,20}))/(\d{1,20})/(\d{1,20})")
_WHAT = "a message that it refers to"


@dataclass(slots=True)
class Referents:
    engine: Engine
    transport: Transport
    brief: Brief
    reach: Reach
    deadline: Deadline
    small: bool
    _title: Message | None = None
    _targets: list[Message] = field(default_factory=list)
    _files: list[tuple[Message, Excerpt]] = field(default_factory=list)
    _subjects: list[tuple[Message, Excerpt]] = field(default_factory=list)  # what else the member points at
    _background: list[tuple[Message, Excerpt]] = field(default_factory=list)  # what they may mean
    _followed: set[MessageLink] = field(default_factory=set)
    _has_unreadable: bool = False

    async def fetch(self) -> None:
        brief = self.brief
        shown = {line.id: line for line in (*brief.lines, *brief.focus)}
        replied_to = [line.reply_to for line in brief.focus if line.reply_to][-MOST_MESSAGES:]
        meant = [*(shown[id_] for id_ in replied_to if id_ in shown), *brief.focus]
        unseen = {id_ for id_ in replied_to if id_ not in shown}
        labelled = [line.id for line in meant if FILE_LABEL in line.text or POLL_LABEL in line.text]
        pointing = [line for line in (*just_before(brief), *meant) if not line.persona]
        labelled += [line.id for line in pointing if FORWARD_LABEL in line.text]
        wanted = {*unseen, *labelled[-MOST_MESSAGES:]}
        await asyncio.gather(
            *(self._fetch(id_, id_ in unseen) for id_ in wanted),
            *(self._follow(link) for line in reversed(pointing) for link in links_in(line.text)),
            *(self._fetch_poll(line.id) for line in self._latest_poll() if line.id not in wanted),
            *([self._fetch_title(), self._fetch_opening(wanted)] if self.reach.place.parent else []),
        )

    def add_to(self, brief: Brief) -> Brief:
        """Returns the brief with what was fetched. Opt-outs are checked again, as one may have come meanwhile."""
        setting = brief.setting
        if self._title and self._is_usable(self._title):
            setting = replace(setting, channel=f"{setting.channel} > {self._title.text}")
        targets = self.engine.usable_lines(sorted(self._targets, key=lambda message: message.id))
        excerpts = [*self._usable(self._files)[:MOST_FILES], *self._usable(self._subjects)]
        excerpts += [UNREADABLE] if self._has_unreadable else []
        return replace(brief, setting=setting, replied_to=tuple(targets), excerpts=tuple(excerpts))

    def background(self) -> list[Excerpt]:
        """A thread's opening message and the latest poll's votes."""
        return self._usable(self._background)

    def used(self) -> tuple[Message, ...]:
        excerpted = (message for message, _ in (*self._files, *self._subjects, *self._background))
        return tuple(filter(self._is_usable, filter(None, (self._title, *self._targets, *excerpted))))

    def _latest_poll(self) -> list[Line]:
        """Returns the latest poll's line, if any, for a reply. A small model gets only a poll that is asked about."""
        asked = stems_of(" ".join(line.text for line in self.brief.focus))
        polls = [line for line in self.brief.lines if POLL_LABEL in line.text and not self.brief.unprompted]
        return [line for line in polls if not self.small or asked & stems_of(f"{line.text} vote winning")][-1:]

    async def _fetch_title(self) -> None:
        self._title = await self.deadline.fetch("the thread's title", self.transport.thread_title(self.reach.place))

    async def _fetch_opening(self, wanted: set[int]) -> None:
        brief, place = self.brief, self.reach.place
        in_view = wanted | {line.id for line in (*brief.focus, *(() if self.small else brief.lines))}
        if place.channel in in_view or (self.small and (brief.unprompted or not is_asked(brief))):
            return
        request = self.transport.thread_opening(place)
        fetched = await self._admit(await self.deadline.fetch("the thread's opening message", request))
        if fetched and not self.engine.is_forgotten(replace(fetched.message, place=place)):
            parts = textwrap.wrap(_whole_text(fetched), OPENING_PART, replace_whitespace=False)[:MOST_PARTS]
            for number, part in enumerate(parts, 1):
                which = f", part {number}" if len(parts) > 1 else ""
                source = f"the message by {plain_name(fetched.message.name)} that opened this thread{which}"
                self._background.append((fetched.message, Excerpt(source, part)))

    async def _fetch_poll(self, id_: int) -> None:
        if fetched := await self._read_here(id_):
            self._background.append((fetched.message, Excerpt("the latest poll here", fetched.details)))

    async def _fetch(self, id_: int, is_target: bool) -> None:
        if not (fetched := await self._read_here(id_)):
            return
        if is_target:
            self._targets.append(fetched.message)
        if fetched.details:
            source = f"what the message by {plain_name(fetched.message.name)} shows"
            self._subjects.append((fetched.message, Excerpt(source, fetched.details)))
        links = links_in(fetched.message.text) if is_target and not fetched.message.persona else []
        await asyncio.gather(self._fetch_files(fetched), *map(self._follow, filter(None, [fetched.forwards, *links])))

    async def _follow(self, link: MessageLink) -> None:
        """Fetches a linked or forwarded message. A forward is read from its original, as the copy has no author."""
        if self.brief.unprompted or link in self._followed or len(self._followed) >= MOST_MESSAGES:
            return
        self._followed.add(link)
        if fetched := await self._admit(await self._read_linked(link)):
            source = f"the message by {plain_name(fetched.message.name)} that was forwarded or linked"
            self._subjects.append((fetched.message, Excerpt(source, _whole_text(fetched))))
            await asyncio.gather(self._fetch_files(fetched), *map(self._follow, filter(None, [fetched.forwards])))
        else:
            self._has_unreadable = True

    async def _read_here(self, id_: int) -> Fetched | None:
        return await self._admit(await self.deadline.fetch(_WHAT, self.transport.message(self.reach.place, id_)))

    async def _read_linked(self, link: MessageLink) -> Fetched | None:
        persona, reach, fetch = self.brief.preset, self.reach, self.deadline.fetch
        source = await fetch(_WHAT, self.transport.quotable_source(persona, link, reach.place))
        if not source or self.engine.policy_of(source).mode is Mode.OFF:
            return None
        is_here = source.key == reach.place.key
        if is_here or await fetch(_WHAT, self.transport.may_read_history(persona, source, reach.asker)):
            return await fetch(_WHAT, self.transport.message(source, link.message))
        return None

    async def _admit(self, fetched: Fetched | None) -> Fetched | None:
        """Returns the message if the asker may read it and its author allows that, with its bot flag cleared."""
        if not fetched or self.engine.policy_of(fetched.message.place).mode is Mode.OFF:
            return None
        if fetched.message.bot and (self.brief.unprompted or await self._may_quote_the_unreadable(fetched)):
            return None
        message = replace(fetched.message, bot=False)
        lines = self.engine.usable_lines([message])
        is_here = message.place.channel in (self.reach.place.channel, self.reach.place.parent)
        return fetched._replace(message=message) if lines and (not is_here or self.reach.covers(lines[0])) else None

    async def _may_quote_the_unreadable(self, card: Fetched) -> bool:
        """Whether a bot's message, such as a starboard card, refers to a member or message that is off limits."""
        if not all(self._is_usable(replace(card.message, author=each, bot=False)) for each in card.message.addressees):
            return True
        links = links_in(_whole_text(card))[:MOST_MESSAGES]
        quoted = await asyncio.gather(*map(self._read_linked, links))
        return not all(each and self._is_usable(each.message) for each in quoted)

    async def _fetch_files(self, fetched: Fetched) -> None:
        await asyncio.gather(*(self._fetch_file(fetched.message, file) for file in fetched.files[:MOST_FILES]))

    async def _fetch_file(self, message: Message, file: TextFile) -> None:
        if text := await self.deadline.fetch("an attachment", self.transport.read_file(file, FILE_BYTES)):
            part = "the start of " if file.size > FILE_BYTES else ""
            self._files.append((message, Excerpt(f"{part}the file {file.name} from {message.name}", text)))

    def _usable(self, excerpts: list[tuple[Message, Excerpt]]) -> list[Excerpt]:
        return [excerpt for message, excerpt in excerpts if excerpt.text and self._is_usable(message)]

    def _is_usable(self, message: Message) -> bool:
        return bool(self.engine.usable_lines([message]))


def just_before(brief: Brief) -> list[Line]:
    """Returns the line before the focus, if recent. A question about a forward comes as a separate message."""
    earlier = [line for first in brief.focus[:1] for line in brief.lines if line.id < first.id]
    return [line for line in earlier[-1:] if brief.focus[0].at - line.at <= JUST_BEFORE_S]


def links_in(text: str) -> list[MessageLink]:
    return [MessageLink(*(int(id_ or 0) for id_ in ids)) for ids in _LINK.findall(text)]


def _whole_text(fetched: Fetched) -> str:
    return f"{fetched.message.text}\n{fetched.details}".strip()
