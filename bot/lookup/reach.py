"""How much of a channel's past the member who is answered may read."""

from dataclasses import dataclass

from bot.domain.brief import Line
from bot.domain.place import Place
from bot.domain.requests import Write
from bot.domain.transport import Archive
from bot.lookup.deadline import Deadline


@dataclass(frozen=True, slots=True)
class Reach:
    place: Place
    asker: int  # 0 where it answers nobody
    reads_history: bool

    def covers(self, line: Line) -> bool:
        """Whether the asker may read a line. Without Read Message History, only their own and the bot's to them."""
        return self.reads_history or self.asker in (line.addressees if line.persona else (line.author,))


async def reach_of(archive: Archive, write: Write, deadline: Deadline) -> Reach:
    """Checks whether the asker, or else the hook's author, may read the channel's history. A failed check means no."""
    asker = write.member or next((line.author for line in reversed(write.brief.focus) if not line.persona), 0)
    if write.place.is_dm or not asker:
        return Reach(write.place, asker, reads_history=True)
    request = archive.may_read_history(write.brief.preset, write.place, asker)
    return Reach(write.place, asker, bool(await deadline.fetch("the channel's history", request)))
