"""A semaphore with a bounded queue. The most urgent waiter goes first, and among equals the servers take turns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.llm.errors import OverloadError

MOST_WAITING = 64
WAITING_PER_SLOT = 16  # where that makes more

Ticket = asyncio.Future[bool]  # whether it got a slot


class CallQueue:
    def __init__(self, count: int) -> None:
        self.waiting = 0
        self.free = count
        self._most_waiting = max(MOST_WAITING, count * WAITING_PER_SLOT)
        self._lines: dict[int, dict[int, list[Ticket]]] = {}  # by rank, then by server in the order of their turns

    @asynccontextmanager
    async def hold(self, rank: int, server: int, patience_s: float) -> AsyncIterator[None]:
        """Waits for a slot and holds it, lowest `rank` first. Raises OverloadError on a timeout or a full queue."""
        loop = asyncio.get_running_loop()
        ticket: Ticket = loop.create_future()
        self._lines.setdefault(rank, {}).setdefault(server, []).append(ticket)
        self.waiting += 1
        self._grant()
        if self.waiting > self._most_waiting:
            self._shed()
        staleness = loop.call_later(patience_s, self._answer, rank, server, ticket, False)
        try:
            # Shielded, so that a ticket is done only once it has left its line.
            if not await asyncio.shield(ticket):
                raise OverloadError(
                    "More is asked of the model than it can answer, so the least urgent and the stale calls are "
                    "dropped. Choose a faster model, make fewer channels active, or raise llm.timeout."
                )
            yield
        finally:
            staleness.cancel()
            self._answer(rank, server, ticket, False)
            if ticket.result():
                self.free += 1
                self._grant()

    def _grant(self) -> None:
        if self.free and self._lines:
            servers = self._lines[rank := min(self._lines)]
            server = next(iter(servers))
            servers[server] = line = servers.pop(server)  # to the back
            self.free -= 1
            self._answer(rank, server, line[0], True)

    def _shed(self) -> None:
        servers = self._lines[rank := max(self._lines)]
        server = max(servers, key=lambda each: len(servers[each]))
        self._answer(rank, server, servers[server][-1], False)

    def _answer(self, rank: int, server: int, ticket: Ticket, granted: bool) -> None:
        if ticket.done():
            return
        ticket.set_result(granted)
        self.waiting -= 1
        servers = self._lines[rank]
        servers[server].remove(ticket)
        if not servers[server]:
            del servers[server]
        if not servers:
            del self._lines[rank]
