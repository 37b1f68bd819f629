"""/mood"""

import discord
from discord import app_commands

from cogs.commands.answers import ShortText, answer, place_of, suggest
from cogs.wiring import Wiring


def register(tree: app_commands.CommandTree, persona: str, wiring: Wiring) -> None:
    @tree.command(description="Show or pin my mood in this server")
    @app_commands.describe(name="A mood, or auto to let it drift", duration="How long to keep it, such as 30m or 2h")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def mood(
        interaction: discord.Interaction, name: ShortText | None = None, duration: ShortText | None = None
    ) -> None:
        place = place_of(interaction, persona, wiring)
        await answer(interaction, lambda: wiring.commands.mood(place, persona, name, duration))

    @mood.autocomplete("name")
    async def moods(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggest(wiring.commands.mood_names(), typed)
