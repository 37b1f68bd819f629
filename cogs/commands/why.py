"""/why"""

import discord
from discord import app_commands

from cogs.commands.answers import place_of, tell
from cogs.wiring import Wiring


def register(tree: app_commands.CommandTree, persona: str, wiring: Wiring) -> None:
    @tree.command(description="Why I last spoke or kept quiet here, and when I may next")
    async def why(interaction: discord.Interaction) -> None:
        await tell(interaction, wiring.commands.why(place_of(interaction, persona, wiring)))
