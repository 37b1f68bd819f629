"""Carries out the choice on a button."""

from contextlib import suppress
from dataclasses import replace

from bot.base.errors import UserError
from bot.base.translation import tr
from bot.commands.friends import Friends
from bot.commands.privacy import Privacy
from bot.domain.events import HelpRated
from bot.domain.member import Asker, CancelReminder, ChangeReminder, JoinReminder
from bot.domain.notices import Button, Choice, Notice
from bot.domain.transport import SendError
from bot.runtime.runner import Runner
from bot.text.times.changes import as_change
from bot.text.times.requests import reminder_from_fields


def require_owner(button: Button, member: int) -> None:
    if button.member not in (0, member):
        raise UserError(tr("That button is for somebody else."))


async def press(runner: Runner, asker: Asker, button: Button, time: str = "", text: str = "") -> Notice:
    """Carries out a button press. `time` and `text` are what the member typed into its form. Raises UserError."""
    require_owner(button, asker.member)
    match button.choice:
        case Choice.END_FRIENDSHIP:
            return Notice(await Friends(runner).end(asker.persona, asker.member))
        case Choice.RESUME_CHECK_INS:
            return Notice(await Friends(runner).resume(asker.persona, asker.member))
        case Choice.FORGET_ITEM:
            await Privacy(runner).forget_item(asker.member, f"#{button.target}")
            return Notice(tr("Done, I've forgotten that one."))  # others may be reading, so it is not quoted
        case Choice.DISMISS | Choice.CORRECT:  # the front end opens a form for the latter
            return Notice(tr("Okay, I've erased nothing."))
        case Choice.OPEN_FORM:
            day, asker = runner.engine.day_of(asker.place, asker.member), replace(asker, reply_to=button.target)
            return await runner.favours.handle(reminder_from_fields(asker, day, time, text))
        case Choice.SOLVED:
            await runner.apply(HelpRated(asker.place, asker.message, solved=True))
            return Notice(tr("Glad that it helped."))
        case Choice.NOT_IT:
            await runner.apply(HelpRated(asker.place, asker.message, solved=False))
            with suppress(SendError):
                await runner.services.transport.edit(asker.persona, asker.place, asker.message, "")
            return Notice(tr("Sorry. The moderators will see your question among those that I could not answer."))
        case Choice.JOIN_REMINDER:
            return await runner.favours.handle(JoinReminder(asker, button.target))
        case Choice.CANCEL_REMINDER | Choice.STOP_REMINDER:
            return await runner.favours.handle(CancelReminder(asker, f"#{button.target}", anywhere=True))
        case Choice.CHANGE_REMINDER | Choice.SNOOZE_REMINDER | Choice.POSTPONE_REMINDER:
            change = as_change(time, snoozes=button.choice is not Choice.CHANGE_REMINDER)
            day = runner.engine.day_of(asker.place, asker.member)
            return await runner.favours.handle(ChangeReminder(asker, change, day, True, button.target))
