"""The list of slash commands."""

import discord
from discord import app_commands

from cogs.commands import catchup, friend, lore, offers, privacy, remind, server, setup
from cogs.commands import persona as persona_panel
from cogs.commands.answers import report
from cogs.shared import Shared


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error)


def build_tree(client: discord.Client, persona: str, shared: Shared) -> Tree:
    # Not as a user's own app: it would offer commands in places that the bot cannot see.
    tree = Tree(client, allowed_installs=app_commands.AppInstallationType(guild=True, user=False))
    for module in (setup, persona_panel, server, lore, catchup, privacy, friend, remind, offers):
        module.register(tree, persona, shared)
    return tree
