"""A question before something that cannot be undone."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self

import discord
from discord import ui

from cogs.commands.answers import fit, report

QUESTION_LIFE_S = 5 * 60
UNCHANGED = "Nothing was erased."


async def confirm(interaction: discord.Interaction, question: str, work: Callable[[], Awaitable[str]]) -> None:
    """Only the member who asked sees the buttons, so nobody else can press them."""
    await interaction.response.send_message(question, view=Confirmation(interaction, work), ephemeral=True)


class Confirmation(ui.View):
    def __init__(self, asked: discord.Interaction, work: Callable[[], Awaitable[str]]) -> None:
        super().__init__(timeout=QUESTION_LIFE_S)
        self._asked = asked
        self._work = work

    @ui.button(label="Erase", style=discord.ButtonStyle.danger)
    async def erase(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        self.stop()
        await interaction.response.defer()
        await interaction.edit_original_response(content=fit(await self._work()), view=None)

    @ui.button(label="Cancel")
    async def cancel(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        self.stop()
        await interaction.response.edit_message(content=UNCHANGED, view=None)

    async def on_timeout(self) -> None:
        with suppress(discord.HTTPException):  # the member has dismissed it
            await self._asked.edit_original_response(content=UNCHANGED, view=None)

    async def on_error(self, interaction: discord.Interaction, error: Exception, _: ui.Item[Any], /) -> None:
        await report(interaction, error)
