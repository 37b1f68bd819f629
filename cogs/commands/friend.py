"""/friend: a private panel on which a member invites this persona to text first."""

import re
from typing import Any, Self

import discord
from discord import app_commands, ui

from bot.base.errors import UserError
from cogs.commands.answers import ShortText, fit, place_of, report, suggest_zones
from cogs.commands.friend_controls import ID_PATTERN, ControlKind, TermsDraft
from cogs.commands.friend_panel import FriendPanel, PanelPage, offered
from cogs.shared import Shared


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    def panel_for(interaction: discord.Interaction) -> FriendPanel:
        return FriendPanel(shared, persona, place_of(interaction, persona, shared), interaction.user.id)

    async def show(interaction: discord.Interaction, page: PanelPage) -> None:
        text, controls = page
        view = ui.View(timeout=None)  # a view that times out unregisters its kind of item, for every member
        for control in controls:
            view.add_item(Control(control))
        await interaction.edit_original_response(content=fit(text), view=view)

    class Control(ui.DynamicItem[ui.Item[Any]], template=ID_PATTERN):
        @classmethod
        async def from_custom_id(cls, _: discord.Interaction, item: ui.Item[Any], __: re.Match[str], /) -> Self:
            return cls(item)

        async def callback(self, interaction: discord.Interaction) -> None:
            _, member, action, relationship, where = self.custom_id.split(":")
            value = "".join(self.item.values) if isinstance(self.item, ui.Select) else ""
            try:
                if int(member) != interaction.user.id:
                    raise UserError("This panel is someone else's. Use `/friend` for your own.")
                panel, draft = panel_for(interaction), TermsDraft(interaction.user.id, relationship, where)
                await interaction.response.defer()
                await show(interaction, await panel.choose(draft, offered(action, ControlKind), value))
            except Exception as error:  # discord.py has no error hook for these items
                await report(interaction, error)

    tree.client.add_dynamic_items(Control)

    @tree.command(description="Invite me to text you first now and then, or change or end that")
    @app_commands.describe(timezone="Your time zone, if the menu lacks it: type a city")
    async def friend(interaction: discord.Interaction, timezone: ShortText | None = None) -> None:
        panel = panel_for(interaction)
        await interaction.response.defer(ephemeral=True)
        await show(interaction, await panel.open(timezone))

    @friend.autocomplete("timezone")
    async def zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggest_zones(typed)
