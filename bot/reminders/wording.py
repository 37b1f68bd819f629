"""The fixed texts and buttons for reminders. No model writes any of them."""

import calendar
import re
from collections.abc import Callable
from datetime import datetime

from bot.delivery import MESSAGE_LIMIT
from bot.domain.notices import Button, Choice, Notice, code_span
from bot.domain.place import MESSAGE_LINK, Place
from bot.domain.when import EVERY_DAY
from bot.reminders.schedule import Reminder
from bot.text.quoting import clipped
from bot.text.words import LINK

LONGEST_LABEL = 100
_MARKUP = re.compile(r"<[^<>]*>")
_REPEATS = {EVERY_DAY: "day", "01234": "weekday"}


def delivery(reminder: Reminder, *, late: bool, rerouted: bool) -> str:
    """Returns the text that delivers a reminder. Its due time identifies this delivery in a channel's history."""
    notes = ["sorry, this is late"] * late + [f"I couldn't reach you in <#{reminder.channel}>"] * rerouted
    aside = f" ({'; '.join(notes)})" if notes else ""
    # Links stay clickable, but none can hide behind other words in a message that bears the bot's name.
    text = reminder.text.replace("](", "] (")
    if not reminder.pings:  # such a message is sent with previews on
        text = LINK.sub(r"<\g<0>>", text)
    text = f"{text} {_link(reminder)}".strip()
    whose = f"<@{reminder.member}>'s reminder to everyone" if reminder.for_all else "Your reminder"
    return f"⏰ {whose} for <t:{reminder.due}:{'f' if late else 't'}>{aside}{f': {text}' if text else '.'}"


def delivers(posted: str, reminder: Reminder) -> bool:
    """Whether a message from history, in which mentions have become names, is this delivery."""
    said = _MARKUP.split(delivery(reminder, late=False, rerouted=False).partition(":t>")[2])
    return posted.startswith("⏰") and f"<t:{reminder.due}:" in posted and all(part.strip() in posted for part in said)


def confirmation(reminder: Reminder, *, moved: bool, by_clock: bool, zone_is_theirs: bool) -> Notice:
    whom = "everyone here" if reminder.for_all else "you here" if reminder.server else "you by DM"
    start = "Moved your reminder to" if moved else f"I'll remind {whom} on"
    repeat = f", then {_repeat(reminder)}" if reminder.repeats else ""
    about = f"{_quoted(reminder.text, 200)} {_link(reminder)}".strip()
    lines = [f"{start} <t:{reminder.due}:F> (<t:{reminder.due}:R>){repeat}{f': {about}' if about else '.'}"]
    if by_clock:
        hint = (
            ""
            if zone_is_theirs
            else ' If that isn\'t your time zone, tell me "my timezone is …", or use `/remind timezone`.'
        )
        lines.append(
            f"That is {reminder.minute // 60:02}:{reminder.minute % 60:02} in `{_zone_label(reminder.zone)}`.{hint}"
        )
    if reminder.for_all:
        lines.append("It pings only those who press **Ping me too**.")
    labels = {"Change": Choice.CHANGE_REMINDER, "Cancel": Choice.CANCEL_REMINDER}
    return Notice("\n".join(lines), _buttons(reminder, labels, can_join=reminder.for_all))


def delivery_buttons(reminder: Reminder, *, rerouted: bool) -> tuple[Button, ...]:
    labels = {"Snooze 10 minutes": Choice.SNOOZE_REMINDER, "Another time": Choice.POSTPONE_REMINDER}
    labels |= {"Stop repeating": Choice.STOP_REMINDER} if reminder.repeats else {}
    return _buttons(reminder, labels, can_join=reminder.for_all and reminder.repeats and not rerouted)


def joining(is_pinged: bool) -> str:
    return "It will ping you too. Press again to undo that." if is_pinged else "It will no longer ping you."


def zone_kept(local: datetime) -> str:
    return f"Okay, your reminders now go by `{_zone_label(str(local.tzinfo))}`, where it is {local:%H:%M}."


def night_offer(reminder: Reminder, morning: str) -> str:
    return f"That's outside the waking hours of {reminder.hours}. Shall I move it to {morning}?"


def cancellation(cancelled: list[Reminder]) -> str:
    if len(cancelled) > 1:
        return f"Cancelled {len(cancelled)} reminders."
    return f"Cancelled your reminder for <t:{cancelled[0].due}:f> {_quoted(cancelled[0].text, 200)}".strip()


def private_listing(held: list[Reminder], place: Place, is_refused: Callable[[int], bool]) -> str:
    def note(reminder: Reminder) -> str:
        if is_refused(reminder.id):
            return " **can't reach you**"
        if reminder.is_in(place):
            return " here"
        return f" in <#{reminder.channel}>" if reminder.server else " by DM"

    return _listed("**Your reminders**", held, note) if held else "You have no reminders. `/remind set` makes one."


def public_listing(here: list[Reminder]) -> str:
    """Lists a member's reminders in this place, without revealing whether they have others."""
    heading = "Your reminders here" if here else "You have no reminders here"
    return _listed(f"{heading} (`/remind list` shows all of yours, privately)", here, lambda _: "")


def label(reminder: Reminder) -> str:
    """Returns a reminder's menu label, with the time in plain text, since menus cannot show Discord timestamps."""
    local = datetime.fromtimestamp(reminder.due, reminder.day.zone)
    return clipped(f"#{reminder.id} {local:%a} {local.day} {local:%b %H:%M %Z} {reminder.text}".strip(), LONGEST_LABEL)


def _buttons(reminder: Reminder, labels: dict[str, Choice], *, can_join: bool) -> tuple[Button, ...]:
    own = tuple(Button(label, choice, reminder.member, reminder.id) for label, choice in labels.items())
    return (Button("Ping me too", Choice.JOIN_REMINDER, 0, reminder.id), *own) if can_join else own


def _listed(heading: str, held: list[Reminder], note: Callable[[Reminder], str]) -> str:
    """Formats one line for each reminder, clipping their texts so that the list fits in one message."""
    starts = [
        f"`#{one.id}` <t:{one.due}:f>{' 🔁' * one.repeats}{' for everyone' * one.for_all}{note(one)} " for one in held
    ]
    room = (MESSAGE_LIMIT - len(heading) - sum(map(len, starts))) // max(1, len(held)) - len("``\n")
    return "\n".join([heading, *(start + _quoted(one.text, room) for start, one in zip(starts, held, strict=True))])


def _zone_label(key: str) -> str:
    """Returns a zone's display name. "Etc/GMT+3" becomes "UTC-3", since IANA inverts the sign."""
    return f"UTC{-int(key[7:]):+}" if re.fullmatch("Etc/GMT[+-][0-9]+", key) else key


def _link(reminder: Reminder) -> str:
    """Returns the link to the message that a reminder is about. Empty in a DM, where it is sent as a reply."""
    path = f"{reminder.server}/{reminder.channel}/{reminder.about}"
    return f"{MESSAGE_LINK}{path}" if reminder.about and reminder.server else ""


def _repeat(reminder: Reminder) -> str:
    if hours := reminder.every_h:
        return f"every {f'{hours} hours' if hours > 1 else 'hour'}, day and night, until you cancel it"
    if day := reminder.monthday:
        return f"on day {day} of every month{', or the last of a shorter one' if day > 28 else ''}"
    names = ", ".join(calendar.day_name[int(weekday)] for weekday in reminder.weekdays)
    return f"every {_REPEATS.get(reminder.weekdays, names)}"


def _quoted(text: str, longest: int) -> str:
    return code_span(clipped(text, longest))
