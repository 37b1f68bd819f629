"""/stats"""

import io

import discord
from discord import app_commands

from cogs.commands.answers import fit, place_of, tell
from cogs.wiring import Wiring


def register(tree: app_commands.CommandTree, persona: str, wiring: Wiring) -> None:
    @tree.command(description="My week in this server, in figures and a chart")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def stats(interaction: discord.Interaction) -> None:
        place = place_of(interaction, persona, wiring)
        await interaction.response.defer(ephemeral=True)
        text, chart = await wiring.commands.stats(place.server)
        if chart is None:
            await tell(interaction, text)
            return
        file = discord.File(io.BytesIO(chart.png), "week.png", description=chart.alt_text)
        try:
            await interaction.followup.send(fit(text), file=file, ephemeral=True)
        except discord.HTTPException as refusal:
            if refusal.status not in (400, 403):  # uploads can also be switched off for a whole server
                raise
            await tell(interaction, f"{text}\n\nDiscord refused the chart. Check that I have Attach Files here.")
