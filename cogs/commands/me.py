"""/me. All but `show` need no place, so a member's rights do not depend on the server's settings."""

from io import BytesIO

import discord
from discord import app_commands

from cogs.commands.answers import answer, place_of
from cogs.commands.confirm import confirm
from cogs.wiring import Wiring

EXPORT_NAME = "chimein-export.json"


def register(tree: app_commands.CommandTree, persona: str, wiring: Wiring) -> None:
    me = app_commands.Group(name="me", description="What I keep about you, and your choices")
    tree.add_command(me)

    @me.command(description="What I keep about you, the privacy notice, and how to report a problem")
    async def show(interaction: discord.Interaction) -> None:
        place = place_of(interaction, persona, wiring)
        await answer(interaction, lambda: wiring.commands.privacy.show(place, interaction.user.id))

    @me.command(description="Get a file with all that I keep about you")
    async def export(interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True)
        file = discord.File(BytesIO(await wiring.commands.privacy.export(interaction.user.id)), EXPORT_NAME)
        await interaction.followup.send("This is all that I keep about you.", file=file, ephemeral=True)

    @me.command(description="Erase all that I keep about you, in every server and DM")
    async def erase(interaction: discord.Interaction) -> None:
        question = "Erase all that I keep about you, in every server and DM? This cannot be undone."
        await confirm(interaction, question, lambda: wiring.commands.privacy.erase(interaction.user.id))

    @me.command(description="Stop me reading your messages, everywhere")
    async def optout(interaction: discord.Interaction) -> None:
        await answer(interaction, lambda: wiring.commands.privacy.opt_out(interaction.user.id))

    @me.command(description="Let me read your messages again")
    async def optin(interaction: discord.Interaction) -> None:
        await answer(interaction, lambda: wiring.commands.privacy.opt_in(interaction.user.id))
