"""The list of slash commands."""

import discord
from discord import app_commands

from cogs.commands import channel, friend, me, memory, mood, remind, setup, snooze, stats, why
from cogs.commands.answers import report
from cogs.wiring import Wiring


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error)


def build_tree(client: discord.Client, persona: str, wiring: Wiring) -> Tree:
    # Not as a user's own app: it would offer commands in places that the bot cannot see.
    tree = Tree(client, allowed_installs=app_commands.AppInstallationType(guild=True, user=False))
    for command in (setup, mood, channel, snooze, stats, why, me, memory, friend, remind):
        command.register(tree, persona, wiring)
    return tree
