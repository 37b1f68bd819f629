"""Finds the channels and threads that were deleted while a persona was not listening."""

import asyncio
import logging

import discord

from bot.base.tasks import Tasks
from bot.domain.place import Place
from cogs.access import is_hidden
from cogs.application import UNREACHABLE, describe_failure
from cogs.refusals import UNKNOWN_CHANNEL
from cogs.shared import Shared

log = logging.getLogger(__name__)

PAUSE_S = 0.2  # before each request, as a server can have thousands of archived threads
RETRY_WAIT_S = 30


class MissedDeletions:
    """Finds missed deletions by fetching each known channel that is no longer listed, as it may only be archived."""

    def __init__(self, persona: str, shared: Shared) -> None:
        self._persona = persona
        self._shared = shared
        self._waiting: dict[int, dict[int, Place]] = {}  # by server, then channel
        self._tasks = Tasks()
        self._looking: asyncio.Task[None] | None = None

    def look_in(self, server: int) -> None:
        self._waiting.setdefault(server, {}).update(self._shared.places.in_use(server))
        if self._looking is None or self._looking.done():
            self._looking = self._tasks.start("looking for deleted channels", self._look())

    async def close(self) -> None:
        await self._tasks.cancel()

    async def _look(self) -> None:
        while self._waiting:
            await asyncio.sleep(PAUSE_S)  # servers arrive in a burst
            batch, self._waiting = self._waiting, {}
            for server, known in batch.items():
                known |= {place.channel: place for place in self._shared.runner.engine.places_in(server)}
            places = [place for known in batch.values() for place in known.values()]
            for place in sorted(places, key=lambda place: bool(place.parent)):  # channels before threads
                await self._check(place)

    async def _check(self, place: Place) -> None:
        guild = self._shared.roster.guild(self._persona, place.server)
        if guild is None or guild.get_channel_or_thread(place.channel):
            return
        if (parent := guild.get_channel(place.parent)) and is_hidden(parent):
            return  # it would be refused, and Discord bans an address for many refusals
        await asyncio.sleep(PAUSE_S)
        try:
            await guild.fetch_channel(place.channel)
        except (discord.NotFound, discord.Forbidden) as refusal:
            if refusal.code == UNKNOWN_CHANNEL:
                self._shared.places.close(place.server, place.channel, deleted=True)
        except UNREACHABLE as error:
            log.warning("Cannot tell yet whether %s was deleted (%s)", place.label, describe_failure(error))
            self._waiting.setdefault(place.server, {})[place.channel] = place
            await asyncio.sleep(RETRY_WAIT_S)
