"""/remember and /forget"""

import discord
from discord import app_commands

from cogs.commands.answers import answer, place_of
from cogs.commands.confirm import confirm
from cogs.wiring import Wiring


def register(tree: app_commands.CommandTree, persona: str, wiring: Wiring) -> None:
    @tree.command(description="Ask me to keep one fact about you. I may bring it up with those who can read this place")
    @app_commands.describe(fact="Such as: I'm vegetarian")
    async def remember(interaction: discord.Interaction, fact: str) -> None:
        place, user = place_of(interaction, persona, wiring), interaction.user
        await answer(interaction, lambda: wiring.commands.privacy.remember(place, user.id, user.display_name, fact))

    @tree.command(description="Erase my memories of this channel")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def forget(interaction: discord.Interaction) -> None:
        place = place_of(interaction, persona, wiring)
        question = f"Erase all my memories of <#{place.channel}>, for every member? This cannot be undone."
        await confirm(interaction, question, lambda: wiring.commands.privacy.forget(place))
