"""Carries out the choice on an offer's button."""

from bot.base.errors import UserError
from bot.commands.friends import Friends
from bot.commands.privacy import Privacy
from bot.domain.offer import Button, Choice
from bot.runtime.runner import Runner


async def press(runner: Runner, persona: str, member: int, button: Button) -> str:
    """Returns the text that replaces the offer. Raises UserError, and the offer then stays."""
    if member != button.member:
        raise UserError("That button is for somebody else.")
    match button.choice:
        case Choice.END_FRIENDSHIP:
            return await Friends(runner).end(persona, member)
        case Choice.RESUME_CHECK_INS:
            return await Friends(runner).resume(persona, member)
        case Choice.FORGET_ITEM:
            await Privacy(runner).forget_item(member, f"#{button.target}")
            return "Done, I've forgotten that one."  # others may be reading, so it is not quoted
        case Choice.DISMISS:
            return "Okay, I've erased nothing."
