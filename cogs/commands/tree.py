"""The list of slash commands."""

import discord
from discord import app_commands

from cogs.commands import catchup, friend, lore, offers, privacy, remind, server, setup
from cogs.commands.answers import report
from cogs.commands.persona import register as register_persona
from cogs.shared import Shared

COMMANDS = (
    setup.register,
    register_persona,
    server.register_mood,
    server.register_channel,
    server.register_snooze,
    server.register_stats,
    server.register_why,
    server.register_help,
    lore.register,
    catchup.register,
    privacy.register_me,
    privacy.register_memory,
    friend.register,
    remind.register,
    offers.register,
)


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error)


def build_tree(client: discord.Client, persona: str, shared: Shared) -> Tree:
    # Not as a user's own app: it would offer commands in places that the bot cannot see.
    tree = Tree(client, allowed_installs=app_commands.AppInstallationType(guild=True, user=False))
    for register in COMMANDS:
        register(tree, persona, shared)
    return tree
