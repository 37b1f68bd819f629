"""The `Transport` that prints the bot's messages to the terminal."""

import re
from collections.abc import Sequence
from itertools import count

from rich.console import Console
from rich.text import Text

from bot.config.bundle import Config
from bot.domain.notices import Button
from bot.domain.place import Place
from bot.domain.transport import Transport
from bot.explain import FormatTime

_TIMESTAMP = re.compile(r"<t:(\d{1,10})(?::\w)?>")
_RELATIVE_TIME = re.compile(r"(?<=>),? \(?<t:\d+:R>\)?")  # beside the time itself, it would say the same again
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Screen(Transport):
    def __init__(self, config: Config) -> None:
        self.last_sent = 0
        self.message_ids = count(1)
        self.typing = ""
        self.offer: tuple[str, Sequence[Button]] = "", ()  # the latest: its persona, and its buttons
        self.when: FormatTime = str
        self._names = {preset: persona.name for preset, persona in config.personas.items()}
        self._console = Console(soft_wrap=True, highlight=False)

    def say(self, name: str, text: str, style: str = "bold") -> None:
        self._console.print(Text.assemble((f"{name}: ", style), self._readable(text)))

    def note(self, text: str) -> None:
        self._console.print(Text(self._readable(text).replace("**", ""), style="dim"))

    def _readable(self, text: str) -> str:
        timed = _TIMESTAMP.sub(lambda found: self.when(int(found[1])), _RELATIVE_TIME.sub("", text))
        return _CONTROL_CODES.sub("", timed)

    async def show_typing(self, persona: str, place: Place) -> None:
        self.typing = self._names[persona]

    async def send(
        self,
        persona: str,
        place: Place,
        text: str,
        *,
        reply_to: int = 0,
        buttons: Sequence[Button] = (),
        pings: Sequence[int] = (),
    ) -> int:
        self.typing = ""
        self.say(f"{self._names[persona]}{' (DM)' if place.is_dm else ''}", text, "bold magenta")
        if buttons:
            self.offer = persona, buttons
            self.note("  ".join(f"[/press {number}: {button.label}]" for number, button in enumerate(buttons, 1)))
        self.last_sent = next(self.message_ids)
        return self.last_sent

    async def react(self, persona: str, place: Place, message: int, emoji: str) -> None:
        self.typing = ""
        self.note(f"{self._names[persona]} reacted with {emoji}")

    async def edit(self, persona: str, place: Place, message: int, text: str) -> None:
        self.note(f"{self._names[persona]} {f'changed a message to: {text}' if text else 'took a message down'}")
