"""/setup: one panel, on which every choice takes effect at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any, Self, TypeVar

import discord
from discord import app_commands, ui

from bot.base.translation import ENGLISH, current_language, labelled, language_name, languages, mark, tr, trn
from bot.config.settings import Banter, Mode
from bot.config.values import parse_zone
from bot.domain.events import SetMode, SetServer, Talkativeness
from bot.domain.place import Place
from bot.engine.views import Rates
from bot.text.times.other_languages import read_hours
from cogs.access import Channel, missing_permissions
from cogs.commands.answers import (
    MOST_CHOICES,
    PANEL_LIFE_S,
    Form,
    PrivateView,
    fit,
    for_managers,
    offered,
    place_of,
    text_box,
    unchanged,
)
from cogs.shared import Shared

T = TypeVar("T", bound=str)

TEXT_OR_FORUM = [discord.ChannelType.text, discord.ChannelType.forum]
CHOOSABLE = [*TEXT_OR_FORUM, discord.ChannelType.news, discord.ChannelType.category]
MOST_LISTED = 8


LEVELS = {
    Talkativeness.QUIET: mark("Quiet"),
    Talkativeness.NORMAL: mark("Normal"),
    Talkativeness.CHATTY: mark("Chatty"),
}
LISTED_MODES = {
    Mode.ACTIVE: mark("Speaks up in: {channels}"),
    Mode.CHAT: mark("Answers every message in: {channels}"),
    Mode.HELP: mark("Help desk in: {channels}"),
    Mode.SHADOW: mark("Shadow mode in: {channels}"),
    Mode.OFF: mark("Switched off in: {channels}"),
}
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
        self._shows_more = False

    async def show(self, interaction: discord.Interaction) -> None:
        guild, runner = interaction.guild, self._shared.runner
        assert guild is not None
        state, rates = runner.engine.server_view(self._server), runner.engine.rates(self._server, runner.clock.now())
        self.clear_items()
        if self._shows_more:
            self._add_channels(guild, Mode.HELP, tr("Help channels, where I answer from the docs"), TEXT_OR_FORUM)
            levels = {level: (tr(label), tr(hint)) for level, (label, hint) in BANTER.items()}
            names = {language: (language_name(language).capitalize(), "") for language in languages()}
            self._add_menu(tr("The language that I post in"), "language", names, state.language or "")
            self._add_menu(tr("How rough the talk is"), "banter", levels, state.banter)
        else:
            self._add_channels(guild, Mode.ACTIVE, tr("Channels or categories to speak up in"), CHOOSABLE)
            self._add_channels(guild, Mode.CHAT, tr("Bot channels, where every message is for me"), TEXT_OR_FORUM)
            dial = {level: (tr(LEVELS[level]), how_often(per_day)) for level, per_day in rates.per_day.items()}
            self._add_menu(tr("How talkative"), "talkativeness", dial, state.talkativeness)
            self._add_alerts(guild.get_channel(state.alerts_channel))
            self.add(ui.Button(label=tr("Time zone and waking hours")), self._ask_for_hours)
        if not state.language and (guess := current_language.get()) != ENGLISH:
            label = tr("Post in {language}", language=language_name(guess))
            self.add(ui.Button(label=label, style=discord.ButtonStyle.primary), partial(self._apply, language=guess))
        self.add(ui.Button(label=tr("Back") if self._shows_more else tr("More settings")), self._turn_page)
        self._latest = interaction
        await interaction.edit_original_response(content=fit(summarise(guild, self._shared, rates)), view=self)

    async def _apply(self, interaction: discord.Interaction, **changes: Any) -> None:
        await interaction.response.defer()
        await self._shared.runner.apply(SetServer(self._server, **changes))
        await self.show(interaction)

    def _add_menu(self, placeholder: str, setting: str, labels: Mapping[T, tuple[str, str]], chosen: T) -> None:
        options = [
            discord.SelectOption(label=label, value=value, description=hint or None, default=value == chosen)
            for value, (label, hint) in labels.items()
        ]
        menu: ui.Select[Self] = ui.Select(placeholder=placeholder, options=options)
        self.add(menu, lambda used: self._apply(used, **{setting: offered(menu.values[0], labels)}))

    def _add_alerts(self, chosen: Channel | None) -> None:
        menu: ui.ChannelSelect[Self] = ui.ChannelSelect(
            placeholder=tr("A channel for alerts"),
            channel_types=[discord.ChannelType.text],
            min_values=0,
            default_values=[chosen] if chosen else [],
        )
        self.add(menu, lambda used: self._apply(used, alerts_channel=menu.values[0].id if menu.values else 0))

    def _add_channels(
        self, guild: discord.Guild, mode: Mode, placeholder: str, kinds: list[discord.ChannelType]
    ) -> None:
        runner = self._shared.runner
        modes = runner.engine.server_view(self._server).modes
        shown = [each for each in guild.channels if modes.get(each.id) is mode and each.type in kinds][:MOST_CHOICES]
        menu: ui.ChannelSelect[Self] = ui.ChannelSelect(
            placeholder=placeholder, channel_types=kinds, min_values=0, max_values=MOST_CHOICES, default_values=shown
        )

        async def choose(interaction: discord.Interaction) -> None:
            # Only the difference: channels that the menu had no room for stay as they are.
            chosen, ticked = {each.id for each in menu.values}, {each.id for each in shown}
            await interaction.response.defer()
            # On a first setup, the hello that follows should be in the admin's language.
            if not (modes or runner.engine.server_view(self._server).language or current_language.get() == ENGLISH):
                await runner.apply(SetServer(self._server, language=current_language.get()))
            for channel in ticked - chosen:
                await runner.apply(SetMode(self._server, channel, None))
                if runner.engine.server_view(self._server).modes.get(channel) is mode:  # by config.yaml
                    await runner.apply(SetMode(self._server, channel, Mode.MENTIONS))
            for channel in chosen - ticked:
                await runner.apply(SetMode(self._server, channel, mode, self._greet_in(guild.get_channel(channel))))
            await self.show(interaction)

        self.add(menu, choose)

    async def _ask_for_hours(self, interaction: discord.Interaction) -> None:
        state = self._shared.runner.engine.server_view(self._server)
        shown_zone, shown_hours = str(state.timezone), str(state.waking_hours)

        async def change(sent: discord.Interaction, typed: dict[str, str]) -> None:
            with unchanged(ValueError):
                zone, hours = parse_zone(typed.get("zone", shown_zone)), read_hours(typed.get("hours", shown_hours))
            # What was left as it stood goes on following config.yaml.
            await self._apply(
                sent,
                timezone=zone if str(zone) != shown_zone else None,
                waking_hours=hours if str(hours) != shown_hours else None,
            )

        boxes = {
            "zone": text_box(tr("Time zone"), tr("Such as Europe/Berlin, or Chicago"), shown_zone, 64, required=True),
            "hours": text_box(tr("Waking hours"), tr("Such as 09:00-21:00"), shown_hours, 32, required=True),
        }
        await interaction.response.send_modal(Form(interaction, tr("Time zone and waking hours"), boxes, change))

    async def _turn_page(self, interaction: discord.Interaction) -> None:
        self._shows_more = not self._shows_more
        await interaction.response.defer()
        await self.show(interaction)

    def _greet_in(self, channel: Channel | None) -> Place | None:
        """A category gets one hello, in the first of its channels that the choice reaches."""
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
    local = datetime.fromtimestamp(shared.runner.clock.now(), state.timezone)
    basis = (
        tr("With this week's {messages} messages a day:", messages=round(rates.messages))
        if rates.counted
        else tr("In a channel with {messages} messages a day:", messages=round(rates.messages))
    )
    lines = [
        tr("**Setup.** Each choice below takes effect at once, and overrides config.yaml."),
        "" if by_mode[Mode.ACTIVE] else tr("Speaks up in: nowhere yet; choose channels below"),
        *(tr(text, channels=_listed(by_mode[mode])) for mode, text in LISTED_MODES.items() if by_mode[mode]),
        tr("Elsewhere it answers when addressed.") if by_mode[Mode.MENTIONS] else "",
        tr("Private, so not covered by their category: {channels}", channels=_listed(left_out)) if left_out else "",
        tr("Time zone: {zone} (now {time})", zone=state.timezone, time=f"{local:%H:%M}"),
        tr("Waking hours: {hours}", hours=state.waking_hours),
        tr("Language: {language}", language=language_name(state.language or ENGLISH)),
        tr("Banter: {level}", level=tr(BANTER[state.banter][0])),
        tr("Alerts: {channel}", channel=alerts.mention) if alerts else tr("Alerts: only in the log"),
        tr("Talkativeness: {level}", level=tr(LEVELS[state.talkativeness])),
        basis,
        *(labelled(f"- **{tr(LEVELS[level])}**", how_often(per_day)) for level, per_day in rates.per_day.items()),
        tr("A small model says less."),
    ]
    # A channel hidden from the bot is a fault only where an admin wants it to speak.
    wanted = [channel for mode in LISTED_MODES if mode is not Mode.OFF for channel in by_mode[mode]]
    obstacles = list(_obstacles(guild.id, [*wanted, alerts] if alerts else wanted, shared))
    return "\n".join(filter(None, [*lines, *(obstacles or [tr("No permission is missing.")])]))


def how_often(per_day: float) -> str:
    if per_day >= 1.5:
        return trn("Speaks up about {count} time a day", "Speaks up about {count} times a day", round(per_day))
    if per_week := round(7 * per_day):
        return trn("Speaks up about {count} time a week", "Speaks up about {count} times a week", per_week)
    return tr("Hardly ever speaks up")


def _obstacles(server: int, channels: Sequence[Channel], shared: Shared) -> Iterator[str]:
    for persona, guild in shared.roster.guilds(server):
        name = shared.roster.name(persona, guild.id)
        lacking: defaultdict[str, list[Channel]] = defaultdict(list)
        for channel in dict.fromkeys(channels):
            if missing := missing_permissions(guild, channel):
                lacking[", ".join(map(tr, missing))].append(channel)
        if guild.me.is_timed_out():
            yield tr("⚠️ {name} is timed out.", name=name)
        else:
            for what, where in lacking.items():
                yield tr(
                    "⚠️ {name} lacks {permissions} in {channels}", name=name, permissions=what, channels=_listed(where)
                )


def _listed(channels: Sequence[Channel]) -> str:
    first, more = ", ".join(channel.mention for channel in channels[:MOST_LISTED]), len(channels) - MOST_LISTED
    return tr("{channels} and {count} more", channels=first, count=more) if more > 0 else first
