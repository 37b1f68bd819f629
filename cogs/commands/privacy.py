"""/me, /remember and /forget.

All of /me but `show` needs no place, so a member's rights do not depend on the server's settings.
"""

from io import BytesIO

import discord
from discord import app_commands

from bot.base.translation import tr
from cogs.buttons import view_of
from cogs.commands.answers import MOST_CHOICES, answer, confirm, for_managers, place_of
from cogs.shared import Shared

EXPORT_NAME = "chimein-export.json"
LONGEST_LABEL = 100


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    me = app_commands.Group(name="me", description="What I keep about you, and your choices")
    tree.add_command(me)

    @me.command(description="What I keep about you, the privacy notice, and how to report a problem")
    async def show(interaction: discord.Interaction) -> None:
        place = place_of(interaction, persona, shared)
        await answer(interaction, lambda: shared.commands.privacy.show(place, interaction.user.id))

    @me.command(description="Get a file with all that I keep about you")
    async def export(interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True)
        file = discord.File(BytesIO(await shared.commands.privacy.export(interaction.user.id)), EXPORT_NAME)
        await interaction.followup.send(tr("This is all that I keep about you."), file=file, ephemeral=True)

    @me.command(description="Erase one thing that I remember about you")
    @app_commands.describe(item="Pick one, or type a word from it")
    async def forget(interaction: discord.Interaction, item: app_commands.Range[str, 1, 100]) -> None:
        await answer(interaction, lambda: shared.commands.privacy.forget_item(interaction.user.id, item))

    @forget.autocomplete("item")
    async def own(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        labels = list((await shared.commands.privacy.labels(interaction.user.id, typed)).items())[:MOST_CHOICES]
        return [app_commands.Choice(name=label[:LONGEST_LABEL], value=which) for which, label in labels]

    @me.command(description="Erase all that I keep about you, in every server and DM")
    async def erase(interaction: discord.Interaction) -> None:
        question = tr("Erase all that I keep about you, in every server and DM? This cannot be undone.")
        await confirm(interaction, question, lambda: shared.commands.privacy.erase(interaction.user.id))

    @me.command(description="Stop me reading your messages, everywhere")
    async def optout(interaction: discord.Interaction) -> None:
        await answer(interaction, lambda: shared.commands.privacy.opt_out(interaction.user.id))

    @me.command(description="Let me read your messages again")
    async def optin(interaction: discord.Interaction) -> None:
        await answer(interaction, lambda: shared.commands.privacy.opt_in(interaction.user.id))

    @tree.command(description="Ask me to keep one fact about you. I may bring it up with those who can read this place")
    @app_commands.describe(fact="Such as: I'm vegetarian")
    async def remember(interaction: discord.Interaction, fact: str) -> None:
        place, user = place_of(interaction, persona, shared), interaction.user
        await interaction.response.defer(ephemeral=True)
        kept = await shared.commands.privacy.remember(place, user.id, user.display_name, fact)
        await interaction.edit_original_response(content=kept.text, view=view_of(kept.buttons))

    @tree.command(name="forget", description="Erase my memories of this channel")
    @for_managers
    async def forget_channel(interaction: discord.Interaction) -> None:
        place = place_of(interaction, persona, shared)
        question = tr(
            "Erase all my memories of {channel}, for every member? This cannot be undone.",
            channel=f"<#{place.channel}>",
        )
        await confirm(interaction, question, lambda: shared.commands.privacy.forget(place))
