"""Where something happens: a channel, a thread or a DM."""

from dataclasses import dataclass, replace

MESSAGE_LINK = "https://discord.com/channels/"  # then the server, the channel and the message


@dataclass(frozen=True, slots=True)
class Place:
    key: str  # unique, and stable over restarts
    personas: frozenset[str]  # those who may send here now
    server: int = 0  # 0 in a DM
    channel: int = 0  # 0 in a DM, which is known by its persona and member instead
    member: int = 0  # the other side of a DM
    parent: int = 0  # the channel or forum of a thread
    category: int = 0
    private: bool = False  # ordinary members cannot read the channel (for a thread: its parent)
    private_thread: bool = False
    slowmode_s: int = 0
    server_size: int = 0
    is_forum: bool = False

    @property
    def is_dm(self) -> bool:
        return not self.server

    @property
    def lineage(self) -> tuple[int, ...]:
        """The ids whose settings apply here, nearest first."""
        return tuple(filter(None, (self.channel, self.parent, self.category)))

    @property
    def label(self) -> str:
        """The place's name for logs. Hides a DM's key, which holds the member's id."""
        return "a DM" if self.is_dm else f"channel {self.channel}"

    def closed(self) -> "Place":
        return replace(self, personas=frozenset())


def channel_key(channel: int) -> str:
    return str(channel)


def dm_place(persona: str, member: int) -> Place:
    return Place(key=f"dm:{persona}:{member}", personas=frozenset({persona}), member=member)


def dm_persona(place: Place) -> str:
    return next(iter(place.personas), "")
