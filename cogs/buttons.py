"""An offer's buttons as Discord's components. Each id holds the whole button, so nothing is stored."""

import re
from collections.abc import Sequence

from discord import ui

from bot.domain.offer import Button, Choice

ID_PATTERN = rf"offer:(?P<choice>{'|'.join(Choice)}):(?P<member>\d+):(?P<target>\d+)"


def view_of(buttons: Sequence[Button]) -> ui.View:
    view = ui.View(timeout=None)
    for button in buttons:
        view.add_item(ui.Button(label=button.label, custom_id=f"offer:{button.choice}:{button.member}:{button.target}"))
    view.stop()  # or discord.py would keep it for ever; presses are handled by their id
    return view


def button_of(id_: re.Match[str]) -> Button:
    return Button("", Choice(id_["choice"]), int(id_["member"]), int(id_["target"]))
