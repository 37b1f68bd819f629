"""/snooze"""

import discord
from discord import app_commands

from cogs.commands.answers import ShortText, answer, place_of
from cogs.wiring import Wiring


def register(tree: app_commands.CommandTree, persona: str, wiring: Wiring) -> None:
    @tree.command(description="Stop me speaking up for a while")
    @app_commands.describe(
        duration="How long, such as 30m or 2h; off ends it",
        server_wide="In the whole server, not only this channel",
        do_not_disturb="Do not answer mentions either",
    )
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def snooze(
        interaction: discord.Interaction,
        duration: ShortText | None = None,
        server_wide: bool = False,
        do_not_disturb: bool = False,
    ) -> None:
        place = place_of(interaction, persona, wiring)
        await answer(interaction, lambda: wiring.commands.snooze(place, duration, server_wide, do_not_disturb))
