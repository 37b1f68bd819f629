"""Handles a press on one of the buttons that the bot posts."""

import re
from dataclasses import replace
from typing import Any, Self

import discord
from discord import app_commands, ui

from bot.base.errors import UserError
from bot.base.translation import current_language, in_language, tr
from bot.commands.offers import press, require_owner
from bot.domain.member import Asker
from bot.domain.notices import Button, Choice
from cogs.buttons import ID_PATTERN, button_of, view_of
from cogs.commands.answers import Form, fit, place_of, report, text_box
from cogs.commands.remind import TIME_HINT, controls
from cogs.commands.review import ask_for_correction
from cogs.shared import Shared

LONGEST_TIME = 64


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    async def carry_out(interaction: discord.Interaction, button: Button, time: str = "", text: str = "") -> None:
        await interaction.response.defer()
        place, user = place_of(interaction, persona, shared), interaction.user
        asker = Asker(persona, place, user.id, user.display_name, interaction.message.id if interaction.message else 0)
        is_private = button.choice.answers_privately or (interaction.message and interaction.message.flags.ephemeral)
        language = current_language.get()
        with in_language(language if is_private or place.is_dm else shared.runner.engine.policy_of(place).language):
            outcome = await press(shared.runner, replace(asker, language=language), button, time, text)
        if button.choice is Choice.SOLVED:
            await interaction.edit_original_response(view=None)
        if outcome.question or button.choice.answers_privately:
            await interaction.followup.send(
                fit(outcome.text), view=controls(interaction, outcome, shared), ephemeral=True
            )
        else:
            await interaction.edit_original_response(content=fit(outcome.text), view=view_of(outcome.buttons))

    class Pressed(ui.DynamicItem[ui.Item[Any]], template=ID_PATTERN):
        button: Button

        @classmethod
        async def from_custom_id(cls, _: discord.Interaction, item: ui.Item[Any], id_: re.Match[str], /) -> Self:
            pressed = cls(item)
            pressed.button = button_of(id_)
            return pressed

        async def callback(self, interaction: discord.Interaction) -> None:
            try:
                require_owner(self.button, interaction.user.id)
                if self.button.choice is Choice.CORRECT:
                    if not interaction.permissions.manage_messages:
                        raise UserError(tr("That is for those who can manage messages here."))
                    await ask_for_correction(interaction, persona, shared, self.button.target)
                elif self.button.choice.asks_for_a_time:
                    boxes = {"time": text_box(tr("When?"), tr(TIME_HINT), "", LONGEST_TIME, required=True)}
                    if self.button.choice is Choice.OPEN_FORM:
                        boxes["text"] = text_box(tr("Of what?"), tr("Leave empty for a link to your message"), "", 500)
                    await interaction.response.send_modal(Form(interaction, tr("Reminder"), boxes, self._submitted))
                else:
                    await carry_out(interaction, self.button)
            except Exception as error:  # discord.py has no error hook for these items
                await report(interaction, error)

        async def _submitted(self, interaction: discord.Interaction, given: dict[str, Any]) -> None:
            await carry_out(interaction, self.button, given.get("time", ""), given.get("text", ""))

    tree.client.add_dynamic_items(Pressed)
