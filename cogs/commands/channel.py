"""/channel"""

import discord
from discord import app_commands

from cogs.commands.answers import answer, place_of
from cogs.wiring import Wiring

MODES = {
    "active": "also speak up unprompted",
    "mentions": "answer when addressed",
    "shadow": "answer when addressed, and note when I would have spoken up",
    "off": "read nothing",
    "default": "follow the category and config.yaml",
}


def register(tree: app_commands.CommandTree, persona: str, wiring: Wiring) -> None:
    @tree.command(description="Show or set what I do in this channel")
    @app_commands.describe(mode="Leave out to see the present one")
    @app_commands.choices(
        mode=[app_commands.Choice(name=f"{mode}: {does}", value=mode) for mode, does in MODES.items()]
    )
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def channel(interaction: discord.Interaction, mode: str | None = None) -> None:
        place = place_of(interaction, persona, wiring)
        await answer(interaction, lambda: wiring.commands.channel(place, mode))
