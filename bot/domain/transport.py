"""The interface that a front end implements for the runner."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.domain.brief import ChannelInfo
from bot.domain.events import Message, SendFault
from bot.domain.notices import Button
from bot.domain.place import Place

SEARCH_PAGE = 25
FILE_LABEL = "[file"  # in the text of a message with an upload that may be a text file
FORWARD_LABEL = "[forwarded message]"
POLL_LABEL = "[poll"


class TextFile(NamedTuple):
    name: str
    url: str
    size: int


class MessageLink(NamedTuple):
    server: int  # 0 for a DM
    channel: int
    message: int


class Fetched(NamedTuple):
    message: Message
    files: tuple[TextFile, ...] = ()
    details: str = ""  # what it shows besides its text: a bot's embeds, a poll's votes
    forwards: MessageLink | None = None


class Pin(NamedTuple):
    message: Message
    pinned_at: float


class ForumPost(NamedTuple):
    place: Place
    title: str
    tags: tuple[str, ...]


class EventChange(NamedTuple):
    """One date of a repeating event that is cancelled or moved."""

    planned_at: float
    moved_to: float | None  # None if it is cancelled


class ScheduledEvent(NamedTuple):
    name: str
    starts: Sequence[float]  # the next first; several if it repeats
    where: str
    description: Message  # by the member who made the event
    repeats: str = ""  # "It repeats every week."
    changes: Sequence[EventChange] = ()


class SendError(Exception):
    def __init__(self, fault: SendFault, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


class Archive:
    """What a front end can look up. By default it finds nothing. Calls raise `SendError` if refused or unreachable."""

    def setting(self, persona: str, place: Place) -> ChannelInfo:
        return ChannelInfo()

    async def pins(self, place: Place) -> tuple[Pin, ...]:
        return ()

    async def events(self, persona: str, place: Place) -> list[ScheduledEvent]:
        """Returns the scheduled events that are not over and that everyone here can see, the soonest first."""
        return []

    def member_names(self, persona: str, place: Place) -> list[str]:
        """Returns members' display names. Empty in a server so large that any word may be somebody's name."""
        return []

    def places(self, persona: str, server: int) -> list[Place]:
        """Returns the places that the persona can search, the most recently active first."""
        return []

    async def posts(self, persona: str, forum: Place) -> list[ForumPost]:
        """Lists a forum's open posts, and the latest of those that are archived."""
        return []

    async def search(self, persona: str, within: Sequence[Place], words: str, before: int) -> tuple[Message, ...]:
        """Finds up to `SEARCH_PAGE` of people's messages with all the words, in those places or their threads."""
        return ()

    async def around(self, place: Place, message: int, limit: int) -> tuple[Message, ...]:
        """Fetches the messages before and after a message."""
        return ()

    async def history(self, place: Place, limit: int, after: int = 0) -> tuple[Message, ...]:
        """Fetches chat messages, oldest first: the latest, or with `after` the first that follow that id."""
        return ()

    async def message(self, place: Place, message: int) -> Fetched | None:
        """Fetches the current version of a message. None if it is deleted, or is a system notice."""
        return None

    async def changes(self, place: Place, messages: Collection[int]) -> dict[int, float] | None:
        """Fetches each message's last edit time: 0 for never, infinity if deleted. None if the place is deleted.

        It makes a few requests at most, and leaves out the messages that those do not reach.
        """
        return dict.fromkeys(messages, 0)

    async def thread_title(self, place: Place) -> Message | None:
        """Fetches a thread's title, as a message by the member who opened the thread."""
        return None

    async def thread_opening(self, place: Place) -> Fetched | None:
        """Fetches the message that a thread was made from, or the first of a forum's post."""
        return None

    async def read_file(self, file: TextFile, most_bytes: int) -> str:
        """Downloads up to `most_bytes` of a text file. Empty if it turns out not to be text."""
        return ""

    async def quotable_source(self, persona: str, link: MessageLink, destination: Place) -> Place | None:
        """Resolves a link to its place, if that may be quoted in `destination`."""
        return None

    async def may_read_history(self, persona: str, place: Place, member: int) -> bool:
        return True

    def can_quote(self, source: Place, destination: Place) -> bool:
        """Whether everyone who can now read `destination` can also read `source`. False when in doubt."""
        return source.key == destination.key


class Transport(Archive, ABC):
    """A front end's interface for posting."""

    @abstractmethod
    async def show_typing(self, persona: str, place: Place) -> None:
        """Shows the typing indicator once; it fades by itself after about ten seconds."""

    @abstractmethod
    async def send(
        self,
        persona: str,
        place: Place,
        text: str,
        *,
        reply_to: int = 0,
        buttons: Sequence[Button] = (),
        pings: Sequence[int] = (),
    ) -> int:
        """Posts one message and returns its id. It pings only the members in `pings`, whom it names on a last line."""

    @abstractmethod
    async def react(self, persona: str, place: Place, message: int, emoji: str) -> None:
        """Adds a reaction to a message. An equivalent custom emoji of the server's may be used instead."""

    @abstractmethod
    async def edit(self, persona: str, place: Place, message: int, text: str) -> None:
        """Replaces the text of a persona's own message. An empty text deletes the message."""

    def messenger(self, persona: str, place: Place, *, anyone: bool) -> str | None:
        """Chooses who delivers a persona's reminder, or None to wait for it. With `anyone`, another may stand in."""
        return persona

    async def ping(
        self, persona: str, place: Place, member: int, text: str, nonce: str, buttons: Sequence[Button]
    ) -> None:
        """Posts a message that pings only this member. A recently used nonce posts nothing, so a retry is safe."""
        await self.send(persona, place, text, buttons=buttons)

    async def has_pinged(self, persona: str, place: Place, member: int, texts: set[str], since: float) -> bool:
        """Whether the history shows that `ping` posted one of these texts, at that time or after."""
        return False
