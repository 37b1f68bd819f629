"""Handles a press on an offer's button."""

import re
from typing import Any, Self

import discord
from discord import app_commands, ui

from bot.commands.offers import press
from bot.domain.offer import Button
from cogs.buttons import ID_PATTERN, button_of
from cogs.commands.answers import report
from cogs.shared import Shared


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    class Pressed(ui.DynamicItem[ui.Item[Any]], template=ID_PATTERN):
        button: Button

        @classmethod
        async def from_custom_id(cls, _: discord.Interaction, item: ui.Item[Any], id_: re.Match[str], /) -> Self:
            pressed = cls(item)
            pressed.button = button_of(id_)
            return pressed

        async def callback(self, interaction: discord.Interaction) -> None:
            try:
                await interaction.response.defer()
                outcome = await press(shared.runner, persona, interaction.user.id, self.button)
                await interaction.edit_original_response(content=outcome, view=None)
            except Exception as error:  # discord.py has no error hook for these items
                await report(interaction, error)

    tree.client.add_dynamic_items(Pressed)
