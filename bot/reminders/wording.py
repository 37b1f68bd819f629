"""All that is said about reminders. It is fixed text: no model writes any of it."""

from bot.reminders.reminder import Reminder


def delivery(reminder: Reminder, *, late: bool, rerouted: bool) -> str:
    """The due time in it tells this delivery from any other in a channel's history."""
    notes = ["sorry, this is late"] * late + [f"I couldn't reach you in <#{reminder.channel}>"] * rerouted
    aside = f" ({'; '.join(notes)})" if notes else ""
    return f"⏰ Your reminder for <t:{reminder.due}:{'f' if late else 't'}>{aside}: {reminder.text}"
