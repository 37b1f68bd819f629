"""/setup: one panel, on which every choice takes effect at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, Self

import discord
from discord import app_commands, ui

from bot.base.errors import UserError
from bot.base.translation import mark, tr
from bot.config.settings import Banter, Mode
from bot.config.values import parse_hours, parse_zone
from bot.domain.events import Event, SetMode, SetServer, Talkativeness
from bot.domain.place import Place
from bot.engine.views import Rates
from bot.explain import counted
from cogs.access import Channel, missing_permissions
from cogs.commands.answers import MOST_CHOICES, PANEL_LIFE_S, Form, PrivateView, fit, for_managers, place_of, text_box
from cogs.shared import Shared

CHOOSABLE = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.category,
]

MOST_LISTED = 8


BANTER = {
    Banter.POLITE: (mark("Polite talk"), mark("Any jab makes me keep out for a while")),
    Banter.NORMAL: (mark("Normal talk"), mark("One mild jab is not a quarrel")),
    Banter.ROUGH: (mark("Rough talk"), mark("Friendly ribbing is normal, and I may tease back")),
}


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    @tree.command(description="Choose where, when and how much I speak up")
    @for_managers
    async def setup(interaction: discord.Interaction) -> None:
        panel = SetupPanel(shared, place_of(interaction, persona, shared).server, interaction)
        await interaction.response.defer(ephemeral=True)
        await panel.show(interaction)


class SetupPanel(PrivateView):
    def __init__(self, shared: Shared, server: int, interaction: discord.Interaction) -> None:
        super().__init__(interaction, PANEL_LIFE_S)
        self._shared = shared
        self._server = server
        self._ticked: dict[Mode, set[int]] = {}
        self._shows_more = False
        self.banter: ui.Select[Self] = ui.Select()  # a view is built with five rows at most, so this is added apart
        self.banter.callback = self._choose_banter  # type: ignore[method-assign]  # as discord.py intends

    async def _choose_banter(self, interaction: discord.Interaction) -> None:
        await self._apply(interaction, SetServer(self._server, banter=Banter(self.banter.values[0])))

    async def show(self, interaction: discord.Interaction) -> None:
        guild = interaction.guild
        assert guild is not None
        state = self._shared.runner.engine.server_view(self._server)
        for mode, menu in ((Mode.ACTIVE, self.channels), (Mode.CHAT, self.bot_channels)):
            chosen = [channel for channel in guild.channels if state.modes.get(channel.id) is mode]
            chosen = [channel for channel in chosen if channel.type in menu.channel_types][:MOST_CHOICES]
            self._ticked[mode] = {channel.id for channel in chosen}
            menu.default_values = chosen
        rates = self._shared.runner.engine.rates(self._server, self._shared.runner.clock.now())
        self.talkativeness.options = [
            discord.SelectOption(
                label=level.capitalize(),
                value=level.value,
                description=f"Speaks up {how_often(per_day)}",
                default=level == state.talkativeness,
            )
            for level, per_day in rates.per_day.items()
        ]
        alerts = guild.get_channel(state.alerts_channel)
        self.alerts.default_values = [alerts] if alerts else []
        self.banter.options = [
            discord.SelectOption(label=tr(label), value=level, description=tr(hint), default=level == state.banter)
            for level, (label, hint) in BANTER.items()
        ]
        self.banter.placeholder = tr("How rough the talk is")
        self.more.label = tr("Back") if self._shows_more else tr("More settings")
        first: list[ui.Item[Self]] = [self.channels, self.bot_channels, self.talkativeness, self.alerts, self.hours]
        second: list[ui.Item[Self]] = [self.banter]
        self.clear_items()
        for item in (*(second if self._shows_more else first), self.more):
            self.add_item(item)
        self._latest = interaction
        await interaction.edit_original_response(content=fit(summarise(guild, self._shared, rates)), view=self)

    async def _apply(self, interaction: discord.Interaction, event: Event) -> None:
        await interaction.response.defer()
        await self._shared.runner.apply(event)
        await self.show(interaction)

    @ui.select(
        cls=ui.ChannelSelect,
        placeholder="Channels or categories to speak up in",
        channel_types=CHOOSABLE,
        min_values=0,
        max_values=MOST_CHOICES,
    )
    async def channels(self, interaction: discord.Interaction, select: ui.ChannelSelect[Self]) -> None:
        await self._choose(interaction, select, Mode.ACTIVE)

    @ui.select(
        cls=ui.ChannelSelect,
        placeholder="Bot channels, where every message is for me",
        channel_types=[discord.ChannelType.text, discord.ChannelType.forum],
        min_values=0,
        max_values=MOST_CHOICES,
    )
    async def bot_channels(self, interaction: discord.Interaction, select: ui.ChannelSelect[Self]) -> None:
        await self._choose(interaction, select, Mode.CHAT)

    async def _choose(self, interaction: discord.Interaction, select: ui.ChannelSelect[Self], mode: Mode) -> None:
        runner, chosen = self._shared.runner, {channel.id for channel in select.values}
        # Only the difference: channels that the menu had no room for stay as they are.
        added, removed = chosen - self._ticked[mode], self._ticked[mode] - chosen
        await interaction.response.defer()
        for channel in removed:
            await runner.apply(SetMode(self._server, channel, None))
            if runner.engine.server_view(self._server).modes.get(channel) is mode:  # by config.yaml
                await runner.apply(SetMode(self._server, channel, Mode.MENTIONS))
        for channel in added:
            await runner.apply(SetMode(self._server, channel, mode, self._greet_in(interaction, channel)))
        await self.show(interaction)

    @ui.select(cls=ui.Select[Any], placeholder="How talkative")
    async def talkativeness(self, interaction: discord.Interaction, select: ui.Select[Self]) -> None:
        await self._apply(interaction, SetServer(self._server, talkativeness=Talkativeness(select.values[0])))

    @ui.select(
        cls=ui.ChannelSelect, placeholder="A channel for alerts", channel_types=[discord.ChannelType.text], min_values=0
    )
    async def alerts(self, interaction: discord.Interaction, select: ui.ChannelSelect[Self]) -> None:
        channel = select.values[0].id if select.values else 0
        await self._apply(interaction, SetServer(self._server, alerts_channel=channel))

    @ui.button(label="Time zone and waking hours")
    async def hours(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        state = self._shared.runner.engine.server_view(self._server)
        shown_zone, shown_hours = str(state.timezone), str(state.waking_hours)

        async def change(sent: discord.Interaction, typed: dict[str, str]) -> None:
            try:
                zone, hours = parse_zone(typed.get("zone", shown_zone)), parse_hours(typed.get("hours", shown_hours))
            except ValueError as problem:
                raise UserError(f"Nothing was changed: {problem}") from None
            # What was left as it stood goes on following config.yaml.
            event = SetServer(
                self._server,
                timezone=zone if str(zone) != shown_zone else None,
                waking_hours=hours if str(hours) != shown_hours else None,
            )
            await self._apply(sent, event)

        boxes = {
            "zone": text_box("Time zone", "Such as Europe/Berlin, or Chicago", shown_zone, 64, required=True),
            "hours": text_box("Waking hours", "Such as 09:00-21:00", shown_hours, 32, required=True),
        }
        await interaction.response.send_modal(Form(interaction, "Time zone and waking hours", boxes, change))

    @ui.button()
    async def more(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        self._shows_more = not self._shows_more
        await interaction.response.defer()
        await self.show(interaction)

    def _greet_in(self, interaction: discord.Interaction, chosen: int) -> Place | None:
        """A category gets one hello, in the first of its channels that the choice reaches."""
        channel = interaction.guild.get_channel(chosen) if interaction.guild else None
        if isinstance(channel, discord.CategoryChannel):
            children = map(self._shared.places.of, channel.text_channels)
            return next((place for place in children if place.personas and not place.private), None)
        place = self._shared.places.of(channel) if channel else None
        return place if place and place.personas else None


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
        tr("Banter: {level}", level=tr(BANTER[state.banter][0])),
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
