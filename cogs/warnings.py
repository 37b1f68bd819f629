"""Warns the host of what would otherwise go unnoticed: a wrong clock, and ids in the config that match nothing."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import suppress

import discord

from bot.base.clock import SyncedClock
from bot.base.durations import DAY_S, HOUR_S, MINUTE_S
from bot.config.settings import Settings
from cogs.access import own_permissions
from cogs.application import UNREACHABLE
from cogs.roster import Roster
from cogs.shared import Shared

log = logging.getLogger(__name__)

NOTABLE_S = 5
LOOK_EVERY_S = 1
RETRY_WAIT_S = 30
_UNITS = (("days", DAY_S), ("hours", HOUR_S), ("minutes", MINUTE_S))


def describe_skew(skew_s: float) -> str | None:
    """Returns a warning about the host's clock skew from Discord, or None if it is negligible."""
    if abs(skew_s) < NOTABLE_S:
        return None
    unit, unit_s = next((each for each in _UNITS if abs(skew_s) >= 2 * each[1]), ("seconds", 1))
    return (
        f"this host's clock is {abs(skew_s) / unit_s:.0f} {unit} {'ahead of' if skew_s > 0 else 'behind'} Discord's. "
        "The bot goes by Discord's, but its log and backups do not. Switch on the host's time synchronisation (NTP)."
    )


async def watch_skew(clock: SyncedClock, roster: Roster) -> None:
    """Resyncs with Discord's clock hourly and whenever the host's jumps, as after a suspend. Logs changes in skew."""
    reported_s = 0.0
    while True:
        checked_s, ask_at = clock.skew_s, time.monotonic() + HOUR_S  # the steady clock drifts too
        if abs(checked_s - reported_s) >= NOTABLE_S:
            reported_s = checked_s
            log.warning("Clock: %s", describe_skew(checked_s) or "this host's agrees with Discord's again.")
        while abs(clock.skew_s - checked_s) < NOTABLE_S and time.monotonic() < ask_at:  # noqa: ASYNC110
            await asyncio.sleep(LOOK_EVERY_S)
        while not await _ask_the_time(roster):  # noqa: ASYNC110
            await asyncio.sleep(RETRY_WAIT_S)


async def _ask_the_time(roster: Roster) -> bool:
    """Syncs the clock by making a request, as any response sets it. Returns whether one succeeded."""
    for client in [client for client in roster.clients.values() if client.user]:
        with suppress(*UNREACHABLE):
            await client.application_info()
            return True
    return False


async def report_unseen(shared: Shared) -> None:
    """Logs the config's servers and channels that the bot cannot see, once connected and after each reload."""
    checked = None
    while True:
        settings, clients = shared.runner.config.settings, shared.roster.clients.values()
        if settings is not checked and clients and all(client.is_ready() for client in clients):
            checked = settings
            for problem in unseen(settings, shared.roster):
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
