"""Names the ids in the config that no persona can see: a wrong digit would otherwise do nothing, silently."""

import asyncio
import logging
from collections.abc import Iterator

import discord

from bot.config.settings import Settings
from cogs.access import own_permissions
from cogs.roster import Roster
from cogs.wiring import Wiring

log = logging.getLogger(__name__)

LOOK_EVERY_S = 1


async def report_unseen(wiring: Wiring) -> None:
    """Once the personas know their servers, and again after each reload."""
    checked = None
    while True:
        settings, clients = wiring.runner.config.settings, wiring.roster.clients.values()
        if settings is not checked and clients and all(client.is_ready() for client in clients):
            checked = settings
            for problem in unseen(settings, wiring.roster):
                log.warning("%s", problem)
        await asyncio.sleep(LOOK_EVERY_S)


def unseen(settings: Settings, roster: Roster) -> Iterator[str]:
    for server in sorted(settings.allowed_servers | settings.servers.keys()):
        guilds = [guild for _, guild in roster.guilds(server)]
        if not guilds:
            yield f"The config names server {server}, which the bot is not in. Check the id, or invite the bot there."
            continue
        for channel in settings.servers[server].channels if server in settings.servers else ():
            if not any(_sees(guild, channel) for guild in guilds):
                yield (
                    f"The config names channel {channel} in server {server}, which the bot cannot see. "
                    "Check the id, and that the bot has View Channel there."
                )


def _sees(guild: discord.Guild, channel: int) -> bool:
    return guild.get_thread(channel) is not None or own_permissions(guild, channel).view_channel
