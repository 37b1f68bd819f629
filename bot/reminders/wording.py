"""The fixed texts and buttons for reminders. No model writes any of them."""

import re
from collections.abc import Callable
from datetime import datetime

from babel.dates import get_day_names

from bot.base.translation import all_of, current_language, labelled, local_date, tr, trn
from bot.delivery import MESSAGE_LIMIT
from bot.domain.notices import Button, Choice, Notice, code_span, timestamp
from bot.domain.place import MESSAGE_LINK
from bot.domain.when import EVERY_DAY
from bot.reminders.schedule import Reminder
from bot.text.quoting import clipped
from bot.text.words import LINK

LONGEST_LABEL = 100
_MARKUP = re.compile(r"<[^<>]*>")


def delivery(reminder: Reminder, *, late: bool, rerouted: bool) -> str:
    """Returns the text that delivers a reminder. Its due time identifies this delivery in a channel's history."""
    # Links stay clickable, but none can hide behind other words in a message that bears the bot's name.
    text = reminder.text.replace("](", "] (")
    if not reminder.pings:  # such a message is sent with previews on
        text = LINK.sub(r"<\g<0>>", text)
    time, member = timestamp(reminder.due, "f" if late else "t"), f"<@{reminder.member}>"
    heading = (
        tr("{member}'s reminder to everyone for {time}", member=member, time=time)
        if reminder.for_all
        else tr("Your reminder for {time}", time=time)
    )
    lines = [f"⏰ {_followed_by(heading, f'{text} {_link(reminder)}')}"]
    lines += [tr("-# Sorry, this is late.")] * late
    lines += [tr("-# I couldn't reach you in {channel}.", channel=f"<#{reminder.channel}>")] * rerouted
    return "\n".join(lines)


def delivers(posted: str, reminder: Reminder) -> bool:
    """Whether a message from history, in which mentions have become names, is this delivery."""
    said = _MARKUP.split(delivery(reminder, late=False, rerouted=False).partition(":t>")[2])
    return posted.startswith("⏰") and f"<t:{reminder.due}:" in posted and all(part.strip() in posted for part in said)


def confirmation(reminder: Reminder, *, moved: bool, by_clock: bool, zone_is_theirs: bool) -> Notice:
    time = f"{timestamp(reminder.due, 'F')} ({timestamp(reminder.due, 'R')})"
    heading = (
        tr("I'll remind you here on {time}", time=time)
        if reminder.server
        else tr("I'll remind you by DM on {time}", time=time)
    )
    if moved or reminder.for_all:
        heading = (
            tr("Moved your reminder to {time}", time=time)
            if moved
            else tr("I'll remind everyone here on {time}", time=time)
        )
    lines = [_followed_by(heading, f"{_quoted(reminder.text, 200)} {_link(reminder)}")]
    lines += [_repeat(reminder)] if reminder.repeats else []
    if by_clock:
        clock, zone = f"{reminder.minute // 60:02}:{reminder.minute % 60:02}", _zone_label(reminder.zone)
        lines.append(tr("That is {clock} in `{zone}`.", clock=clock, zone=zone))
        lines += [] if zone_is_theirs else [tr("If that isn't your time zone, use `/remind timezone`.")]
    if reminder.for_all:
        lines.append(tr("It pings only those who press **Ping me too**."))
    labels = {tr("Change"): Choice.CHANGE_REMINDER, tr("Cancel"): Choice.CANCEL_REMINDER}
    return Notice("\n".join(lines), _buttons(reminder, labels, can_join=reminder.for_all))


def delivery_buttons(reminder: Reminder, *, rerouted: bool) -> tuple[Button, ...]:
    labels = {tr("Snooze 10 minutes"): Choice.SNOOZE_REMINDER, tr("Another time"): Choice.POSTPONE_REMINDER}
    labels |= {tr("Stop repeating"): Choice.STOP_REMINDER} if reminder.repeats else {}
    return _buttons(reminder, labels, can_join=reminder.for_all and reminder.repeats and not rerouted)


def joining(is_pinged: bool) -> str:
    return tr("It will ping you too. Press again to undo that.") if is_pinged else tr("It will no longer ping you.")


def zone_kept(local: datetime) -> str:
    zone, time = _zone_label(str(local.tzinfo)), f"{local:%H:%M}"
    return tr("Okay, your reminders now go by `{zone}`, where it is {time}.", zone=zone, time=time)


def night_offer(reminder: Reminder, morning: str) -> str:
    return tr(
        "That's outside the waking hours of {hours}. Shall I move it to {morning}?",
        hours=reminder.hours,
        morning=morning,
    )


def cancellation(cancelled: list[Reminder]) -> str:
    if len(cancelled) > 1:
        return trn("Cancelled {count} reminder.", "Cancelled {count} reminders.", len(cancelled))
    heading = tr("Cancelled your reminder for {time}", time=timestamp(cancelled[0].due))
    return _followed_by(heading, _quoted(cancelled[0].text, 200))


def private_listing(held: list[Reminder], is_refused: Callable[[int], bool]) -> str:
    def note(reminder: Reminder) -> str:
        if is_refused(reminder.id):
            return " " + tr("**can't reach you**")
        return f" <#{reminder.channel}>" if reminder.server else " " + tr("by DM")

    return (
        _listed(tr("**Your reminders**"), held, note) if held else tr("You have no reminders. `/remind set` makes one.")
    )


def public_listing(here: list[Reminder]) -> str:
    """Lists a member's reminders in this place, without revealing whether they have others."""
    if not here:
        return tr("You have no reminders here. `/remind list` shows all of yours, privately.")
    return _listed(tr("Your reminders here (`/remind list` shows all of yours, privately)"), here, lambda _: "")


def label(reminder: Reminder) -> str:
    """Returns a reminder's menu label, with the time in plain text, since menus cannot show Discord timestamps."""
    local = datetime.fromtimestamp(reminder.due, reminder.day.zone)
    return clipped(
        f"#{reminder.id} {local_date(local, 'MMMEd')} {local:%H:%M %Z} {reminder.text}".strip(), LONGEST_LABEL
    )


def _buttons(reminder: Reminder, labels: dict[str, Choice], *, can_join: bool) -> tuple[Button, ...]:
    own = tuple(Button(label, choice, reminder.member, reminder.id) for label, choice in labels.items())
    return (Button(tr("Ping me too"), Choice.JOIN_REMINDER, 0, reminder.id), *own) if can_join else own


def _listed(heading: str, held: list[Reminder], note: Callable[[Reminder], str]) -> str:
    """Formats one line for each reminder, clipping their texts so that the list fits in one message."""
    for_all = " " + tr("for everyone")
    starts = [f"`#{one.id}` <t:{one.due}:f>{' 🔁' * one.repeats}{for_all * one.for_all}{note(one)} " for one in held]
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
        return trn(
            "It repeats every {count} hour, day and night, until you cancel it.",
            "It repeats every {count} hours, day and night, until you cancel it.",
            hours,
        )
    if (day := reminder.monthday) > 28:
        return tr("It repeats on day {day} of every month, or the last of a shorter one.", day=day)
    if day or reminder.weekdays == EVERY_DAY:
        return tr("It repeats on day {day} of every month.", day=day) if day else tr("It repeats every day.")
    names = get_day_names("wide", "stand-alone", current_language.get())
    return tr("It repeats on these days: {days}.", days=all_of(names[int(each)] for each in reminder.weekdays))


def _followed_by(heading: str, text: str) -> str:
    return labelled(heading, text.strip()) if text.strip() else heading


def _quoted(text: str, longest: int) -> str:
    return code_span(clipped(text, longest))
