"""What the runner needs from a front end."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from bot.domain.brief import Setting
from bot.domain.events import Message, SendFault
from bot.domain.offer import Button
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


class EventChange(NamedTuple):
    """One date of a repeating event that is cancelled or moved."""

    planned_at: float
    moved_to: float | None  # None if it is cancelled


class ScheduledEvent(NamedTuple):
    name: str
    starts: Sequence[float]  # the next first; several if it repeats
    where: str
    description: Message  # by the member who made the event
    repeats: str = ""  # "every week"
    changes: Sequence[EventChange] = ()


class SendError(Exception):
    def __init__(self, fault: SendFault, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


class Archive(Protocol):
    """What can be looked up."""

    async def pins(self, place: Place) -> tuple[Pin, ...]: ...

    async def events(self, persona: str, place: Place) -> list[ScheduledEvent]:
        """Those that are not over and that everyone here can see, the soonest first."""

    def member_names(self, persona: str, place: Place) -> list[str]:
        """None in a server so large that any word may be somebody's name."""

    def places(self, persona: str, server: int) -> list[Place]:
        """Those that it can search, the latest to be written in first."""

    async def search(self, persona: str, within: Sequence[Place], words: str, before: int) -> tuple[Message, ...]:
        """Up to `SEARCH_PAGE` of people's messages that have all the words. Some may be from those places' threads."""

    async def around(self, place: Place, message: int, limit: int) -> tuple[Message, ...]:
        """The chat on both sides of a message."""

    async def may_read_history(self, persona: str, place: Place, member: int) -> bool: ...

    def can_quote(self, source: Place, destination: Place) -> bool:
        """Whether everyone who can read `destination` can read `source`, as things stand now. No when in doubt."""


class Transport(Archive, Protocol):
    """Each call raises `SendError` when the platform refuses it or cannot be reached."""

    async def show_typing(self, persona: str, place: Place) -> None:
        """Show the indicator once; it fades by itself after about ten seconds."""

    async def send(
        self, persona: str, place: Place, text: str, *, reply_to: int = 0, buttons: Sequence[Button] = ()
    ) -> int:
        """Post one message that pings nobody, and return its id."""

    async def react(self, persona: str, place: Place, message: int, emoji: str) -> None:
        """It may use one of the server's own emoji that means the same."""

    def setting(self, persona: str, place: Place) -> Setting: ...

    async def thread_title(self, place: Place) -> Message | None:
        """As a message by the member who opened the thread."""

    async def thread_opening(self, place: Place) -> Fetched | None:
        """The message that a thread was made from, or the first of a forum's post."""

    async def quotable_source(self, persona: str, link: MessageLink, destination: Place) -> Place | None:
        """Where a link leads, if that may be repeated in `destination`. For a DM, check its member's rights too."""

    async def message(self, place: Place, message: int) -> Fetched | None:
        """As it stands now. None if it is deleted, or is a notice."""

    async def read_file(self, file: TextFile, most_bytes: int) -> str:
        """Its start. Empty if it turns out not to be text."""

    async def history(self, place: Place, limit: int, after: int = 0) -> tuple[Message, ...]:
        """Chat messages, oldest first: the latest, or with `after` the first that follow that id."""

    async def changes(self, place: Place, messages: Collection[int]) -> dict[int, float] | None:
        """When each was last edited: 0 for never, infinity if it is deleted. None if the place itself is.

        It makes a few requests at most, and leaves out the messages that those do not reach.
        """

    def messenger(self, persona: str, place: Place, *, anyone: bool) -> str | None:
        """Who delivers that persona's reminder, or None to wait. With `anyone`, it is not waited for."""

    async def ping(self, persona: str, place: Place, member: int, text: str, nonce: str) -> None:
        """Post a message that pings this member and nobody else. A nonce seen a moment ago posts nothing."""

    async def has_pinged(self, persona: str, place: Place, member: int, texts: set[str], since: float) -> bool:
        """Whether the history shows that `ping` posted one of these texts, at that time or after."""
