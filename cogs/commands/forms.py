"""The forms that a panel opens."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord
from discord import ui

from cogs.commands.answers import PANEL_LIFE_S, report, require_same_rights

LONGEST_TEXT = 4000  # Discord's limit


def text_box(label: str, hint: str, text: str, longest: int = 0, *, required: bool = False) -> ui.Label[Any]:
    """Builds a labelled text input for a modal: single-line if `longest` is given, otherwise multi-line."""
    style, longest = discord.TextStyle.short if longest else discord.TextStyle.long, longest or LONGEST_TEXT
    if len(text) > longest:
        hint = "Too long to show whole. If you change this box, the rest is dropped"
    box: ui.TextInput[Any] = ui.TextInput(
        default=text[:longest] or None, style=style, max_length=longest, required=required
    )
    return ui.Label(text=label, description=hint, component=box)


def file_box(label: str, hint: str, *, required: bool) -> ui.Label[Any]:
    return ui.Label(text=label, description=hint, component=ui.FileUpload(required=required, min_values=int(required)))


class Form(ui.Modal):
    """A modal that passes only the changed boxes to `submitted`, as another admin may have changed the rest."""

    def __init__(
        self,
        asked: discord.Interaction,
        title: str,
        boxes: Mapping[str, ui.Label[Any]],
        submitted: Callable[[discord.Interaction, dict[str, Any]], Awaitable[None]],
    ) -> None:
        super().__init__(title=title, timeout=PANEL_LIFE_S)
        self._asked = asked
        self._boxes = boxes
        self._submitted = submitted
        for box in boxes.values():
            self.add_item(box)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return require_same_rights(self._asked, interaction)

    async def on_submit(self, interaction: discord.Interaction, /) -> None:
        given: dict[str, Any] = {}
        for key, label in self._boxes.items():
            if isinstance(box := label.component, ui.FileUpload) and box.values:
                given[key] = box.values[0]
            elif isinstance(box, ui.TextInput) and box.value != (box.default or ""):
                given[key] = box.value.strip()
        await self._submitted(interaction, given)

    async def on_error(self, interaction: discord.Interaction, error: Exception, /) -> None:  # type: ignore[override]
        await report(interaction, error)
