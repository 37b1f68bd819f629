"""What the runner needs from a front end."""

from typing import Protocol

from bot.engine.events import Message, SendFault
from bot.engine.place import Place


class SendError(Exception):
    def __init__(self, fault: SendFault, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


class Transport(Protocol):
    """Each call raises `SendError` when the platform refuses it or cannot be reached."""

    async def show_typing(self, persona: str, place: Place) -> None:
        """Show the indicator once; it fades by itself after about ten seconds."""

    async def send(self, persona: str, place: Place, text: str, *, reply_to: int = 0) -> int:
        """Post one message that pings nobody, and return its id."""

    async def react(self, persona: str, place: Place, message: int, emoji: str) -> None: ...

    async def history(self, place: Place, limit: int) -> tuple[Message, ...]:
        """The latest chat messages, oldest first."""
