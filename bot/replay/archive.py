"""Serves a chat log in place of Discord's message history, for lookups during a replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.transport import SEARCH_PAGE, Archive
from bot.replay.player import ID_STEP, Player
from bot.replay.records import Entry
from bot.text.words import fold
from bot.text.words import words as split


@dataclass(slots=True)
class LogArchive(Archive):
    entries: Sequence[Entry]
    player: Player
    known: int = 0  # entries; those after them had not been written yet

    def message_at(self, id_: int) -> Message:
        return self.player.message(self.entries[id_ // ID_STEP - 1], id_)

    async def search(self, persona: str, within: Sequence[Place], words: str, before: int) -> tuple[Message, ...]:
        wanted = set(split(fold(words)))
        earlier = range(min(before // ID_STEP - 1, self.known), 0, -1)
        hits = (number for number in earlier if wanted.issubset(split(fold(self.entries[number - 1].text))))
        return tuple(self.message_at(number * ID_STEP) for number in islice(hits, SEARCH_PAGE))

    async def around(self, place: Place, message: int, limit: int) -> tuple[Message, ...]:
        middle = message // ID_STEP
        numbers = range(max(middle - limit // 2, 1), min(middle + limit // 2, self.known) + 1)
        return tuple(self.message_at(number * ID_STEP) for number in numbers)

    def places(self, persona: str, server: int) -> list[Place]:
        return [self.player.place]
