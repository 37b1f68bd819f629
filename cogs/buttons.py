"""Converts an offer's buttons to and from Discord components. Each id encodes its button, so nothing is stored."""

import re
from collections.abc import Sequence

import discord
from discord import ui

from bot.domain.notices import Button, Choice, reminder_in

ID_PATTERN = rf"offer:(?P<choice>{'|'.join(Choice)}):(?P<member>\d+):(?P<target>\d+)"


def view_of(buttons: Sequence[Button]) -> ui.View:
    view = ui.View(timeout=None)
    for button in buttons:
        view.add_item(ui.Button(label=button.label, custom_id=f"offer:{button.choice}:{button.member}:{button.target}"))
    view.stop()  # or discord.py would keep it for ever; presses are handled by their id
    return view


def button_of(id_: re.Match[str]) -> Button:
    return Button("", Choice(id_["choice"]), int(id_["member"]), int(id_["target"]))


def reminder_shown_in(message: discord.Message) -> int:
    """The id of the reminder whose buttons a message bears, or 0."""
    rows = getattr(message, "components", ())  # discord.py sets none where the payload has none
    ids = (getattr(item, "custom_id", None) for row in rows for item in getattr(row, "children", ()))
    return reminder_in(button_of(found) for id_ in ids if (found := re.fullmatch(ID_PATTERN, id_ or "")))
