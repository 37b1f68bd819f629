"""/mood, /channel, /snooze, /stats, /why and /help."""

import io

import discord
from discord import app_commands

from bot.base.translation import tr
from bot.explain import mood_name
from cogs.commands.answers import ShortText, answer, fit, for_managers, place_of, roles_of, suggest, tell
from cogs.shared import Shared

MODES = {
    "active": "also speak up unprompted",
    "chat": "answer every message, as in a bot channel",
    "help": "answer each new post or question once, from the docs",
    "mentions": "answer when addressed",
    "shadow": "answer when addressed, and note when I would have spoken up",
    "off": "read nothing",
    "default": "follow the category and config.yaml",
}


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    @tree.command(description="Show or pin my mood in this server")
    @app_commands.describe(name="A mood, or auto to let it drift", duration="How long to keep it, such as 30m or 2h")
    @for_managers
    async def mood(
        interaction: discord.Interaction, name: ShortText | None = None, duration: ShortText | None = None
    ) -> None:
        place = place_of(interaction, persona, shared)
        await answer(interaction, lambda: shared.commands.mood(place, persona, name, duration))

    @mood.autocomplete("name")
    async def moods(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggest(shared.commands.mood_names(), typed, mood_name)

    @tree.command(description="Show or set what I do in this channel")
    @app_commands.describe(mode="Leave out to see the present one")
    @app_commands.choices(
        mode=[app_commands.Choice(name=f"{mode}: {does}", value=mode) for mode, does in MODES.items()]
    )
    @for_managers
    async def channel(interaction: discord.Interaction, mode: str | None = None) -> None:
        place = place_of(interaction, persona, shared)
        await answer(interaction, lambda: shared.commands.channel(place, mode))

    @tree.command(description="Stop me speaking up for a while")
    @app_commands.describe(
        duration="How long, such as 30m or 2h; off ends it",
        server_wide="In the whole server, not only this channel",
        do_not_disturb="Do not answer mentions either",
    )
    @for_managers
    async def snooze(
        interaction: discord.Interaction,
        duration: ShortText | None = None,
        server_wide: bool = False,
        do_not_disturb: bool = False,
    ) -> None:
        place = place_of(interaction, persona, shared)
        await answer(interaction, lambda: shared.commands.snooze(place, duration, server_wide, do_not_disturb))

    @tree.command(description="My week in this server, in figures and a chart")
    @for_managers
    async def stats(interaction: discord.Interaction) -> None:
        place = place_of(interaction, persona, shared)
        await interaction.response.defer(ephemeral=True)
        text, chart = await shared.commands.stats(place.server)
        if chart is None:
            await tell(interaction, text)
            return
        file = discord.File(io.BytesIO(chart.png), "week.png", description=chart.alt_text)
        try:
            await interaction.followup.send(fit(text), file=file, ephemeral=True)
        except discord.HTTPException as refusal:
            if refusal.status not in (400, 403):  # uploads can also be switched off for a whole server
                raise
            await tell(
                interaction, text + "\n\n" + tr("Discord refused the chart. Check that I have Attach Files here.")
            )

    @tree.command(description="Why I last spoke or kept quiet here, and when I may next")
    async def why(interaction: discord.Interaction) -> None:
        await tell(interaction, shared.commands.why(place_of(interaction, persona, shared), *_asker(interaction)))

    @tree.command(name="help", description="What I can do here")
    async def help_(interaction: discord.Interaction) -> None:
        for_admins = {
            command.name: getattr(command, "description", "")
            for command in tree.get_commands()
            if command.default_permissions and command.default_permissions <= interaction.permissions
        }
        place = place_of(interaction, persona, shared)
        await tell(interaction, shared.commands.help(place, persona, *_asker(interaction), for_admins))


def _asker(interaction: discord.Interaction) -> tuple[int, frozenset[int]]:
    return interaction.user.id, roles_of(interaction)
