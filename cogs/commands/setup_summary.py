"""The text of the /setup panel: the present settings, and any missing permissions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

import discord

from bot.config.settings import Mode
from bot.engine.views import Rates
from bot.explain import counted
from cogs.access import Channel, missing_permissions
from cogs.shared import Shared

MOST_LISTED = 8


def summarise(guild: discord.Guild, shared: Shared, rates: Rates) -> str:
    engine = shared.runner.engine
    state = engine.server_view(guild.id)
    channels: list[Channel] = [*guild.text_channels, *guild.forums]
    only_if_chosen: list[Channel] = [*guild.voice_channels, *guild.threads]
    channels += [channel for channel in only_if_chosen if channel.id in state.modes]
    by_mode: defaultdict[Mode, list[Channel]] = defaultdict(list)
    left_out = []
    for channel in channels:
        place = shared.places.of(channel)
        mode = engine.policy_of(place).mode
        by_mode[mode].append(channel)
        if place.private and channel.id not in state.modes and state.modes.get(place.category, Mode.OFF).takes_part:
            left_out.append(channel)
    alerts = guild.get_channel(state.alerts_channel)
    where = "With this week's" if rates.counted else "In a channel with"
    levels = ", ".join(f"{how_often(per_day)} if {level}" for level, per_day in rates.per_day.items())
    lines = [
        "**Setup.** Each choice below takes effect at once, and overrides config.yaml.",
        f"Speaks up in: {_listed(by_mode[Mode.ACTIVE]) or 'nowhere yet; choose channels below'}",
        *([f"Answers every message in: {_listed(by_mode[Mode.CHAT])}"] if by_mode[Mode.CHAT] else []),
        *(f"{mode.capitalize()}: {_listed(by_mode[mode])}" for mode in (Mode.SHADOW, Mode.OFF) if by_mode[mode]),
        *(["Elsewhere it answers when addressed."] if by_mode[Mode.MENTIONS] else []),
        *([f"Private, so not covered by their category: {_listed(left_out)}"] if left_out else []),
        f"Time zone: {state.timezone} (now {datetime.fromtimestamp(shared.runner.clock.now(), state.timezone):%H:%M})",
        f"Waking hours: {state.waking_hours}",
        f"Talkativeness: {state.talkativeness}",
        f"{where} {rates.messages:,.0f} messages a day, it would speak up {levels}. A small model says less.",
        f"Alerts: {alerts.mention if alerts else 'only in the log'}",
    ]
    # A channel hidden from the bot is a fault only where an admin wants it to speak.
    wanted = [*by_mode[Mode.ACTIVE], *by_mode[Mode.CHAT], *by_mode[Mode.SHADOW], *([alerts] if alerts else [])]
    return "\n".join([*lines, *(list(_obstacles(guild.id, wanted, shared)) or ["No permission is missing."])])


def how_often(per_day: float) -> str:
    times, span = (round(per_day), "day") if per_day >= 1.5 else (round(7 * per_day), "week")
    return f"about {counted(times, 'time')} a {span}" if times else "hardly ever"


def _obstacles(server: int, channels: Sequence[Channel], shared: Shared) -> Iterator[str]:
    for persona, guild in shared.roster.guilds(server):
        name = shared.roster.name(persona, guild.id)
        lacking: defaultdict[str, list[Channel]] = defaultdict(list)
        for channel in dict.fromkeys(channels):
            if missing := missing_permissions(guild, channel):
                lacking[", ".join(missing)].append(channel)
        if guild.me.is_timed_out():
            yield f"⚠️ {name} is timed out."
        else:
            yield from (f"⚠️ {name} lacks {what} in {_listed(where)}" for what, where in lacking.items())


def _listed(channels: Sequence[Channel]) -> str:
    more = f" and {len(channels) - MOST_LISTED} more" if len(channels) > MOST_LISTED else ""
    return ", ".join(channel.mention for channel in channels[:MOST_LISTED]) + more
