"""Reads a member's request about a reminder: from a chat message, or from the fields of a command or a tool call."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.domain import member_requests as requests
from bot.domain.day import Day
from bot.domain.events import Message
from bot.domain.member import Asker
from bot.domain.member_requests import ReminderRequest, SetReminder, TimeQuestion
from bot.domain.when import EVERY_DAY, MONTHLY, NO_SUCH_REPEAT, WEEKLY, Change, When
from bot.text.mentions import revealed
from bot.text.orders import POLITE, without_courtesies
from bot.text.times.changes import read_change, stated_zone
from bot.text.times.due import ASK_WHEN
from bot.text.times.requests import CANCELS, DECLINES, REQUEST, asks_for_reminder, is_for_all, is_yes, lists_reminders
from bot.text.times.sentence import read_time, split_request
from bot.text.times.vocabulary import DAY_WORD, respelt
from bot.text.words import fold, word_set, words

LONGEST_TEXT, LONGEST_TIME = 500, 100
REPEATS = {"hourly": "1h", "daily": EVERY_DAY, "weekly": WEEKLY, "monthly": MONTHLY}
UNREAD = "I can't read that as a time. Say it like `in 20m`, `tomorrow 9am`, `3 jan 18:30` or `every monday 9am`."
_FILLERS = word_set("the one please pls thanks thx yes yeah ok okay oh um uh sorry i mean meant no actually then")
_BY_POSITION = {"first": 0, "former": 0, "earlier": 0, "this": 0, "second": -1, "latter": -1, "later": -1, "next": -1}
_POINTS = re.compile(r"\b(?:this|that|it)(?: message| one| post)?\b", re.IGNORECASE)
_BY_HALF = {"am": "morning", "pm": "evening"}


def reminder_from_fields(
    asker: Asker, day: Day, when: str, text: str, repeat: str | None = None, for_all: bool = False
) -> SetReminder:
    """Builds a SetReminder from a command's or tool's fields. `repeat` is a key of `REPEATS`; `text` is not parsed."""
    time = (read_time(when) if len(when) <= LONGEST_TIME else None) or When(doubt=UNREAD)
    if repeat and not time.every:
        time = replace(time, every=REPEATS[repeat]) if repeat in REPEATS else replace(time, doubt=NO_SUCH_REPEAT)
    return SetReminder(asker, text, time, day, for_all, asker.reply_to)


def read_reminder_request(
    message: Message, persona: str, names: Sequence[str], day: Day, question: TimeQuestion | None, has_recent: bool
) -> ReminderRequest | None:
    """Parses a chat message into a reminder request, or returns None.

    `question` is the open one that it may answer. `has_recent` is whether their reminder was lately set or sent here.
    """
    asker = Asker(persona, message.place, message.author, message.name, message.id, message.reply_to)
    text, closing = without_courtesies(message.text, [persona, *names])
    is_request = asks_for_reminder(text)
    if len(message.text) > LONGEST_TEXT + LONGEST_TIME:  # it will be refused, so its time is not read
        return SetReminder(asker, message.text, When(), day) if is_request else None
    said = text + "?" * ("?" in closing and not POLITE.search(text))
    if zone := stated_zone(said):
        name, rest = zone
        then = None
        if asks_for_reminder(rest) or (question and not question.is_offer):
            then = read_reminder_request(replace(message, text=rest), persona, names, day, question, has_recent)
        return requests.SetTimezone(asker, name, then)
    change = read_change(said)
    if question and not is_request:
        is_about_another = change and (change.shift or change.which is not None)
        if not (is_about_another or (change and change.cancels and question.is_offer)):
            return _answer(asker, question, text, change)
    if change and (has_recent or not is_request):
        return requests.ChangeReminder(asker, change, day, reminder=message.reminder)
    if not is_request:
        return None
    if asked := REQUEST.search(text):
        when, what = _time_and_text(asked, closing)
        # A reply to the persona is mostly just a way to address it.
        about = message.reply_to if not message.replied_persona or _POINTS.search(what) or not what else 0
        return SetReminder(
            asker, "" if about and _POINTS.fullmatch(what) else what, when, day, is_for_all(asked), about
        )
    if not lists_reminders(text) and (cancels := CANCELS.search(text)):
        return requests.CancelReminder(asker, " ".join(words(revealed(f"{cancels['before']} {cancels['after']}"))))
    return requests.ListReminders(asker)


def _answer(asker: Asker, question: TimeQuestion, text: str, change: Change | None) -> ReminderRequest:
    """Completes a request with the answer to its question. Words that give no time lead to the same question again."""
    request = replace(question.request, asker=asker)
    said = [word for word in words(fold(text)) if word not in _FILLERS and word != "in"]
    if DECLINES.fullmatch(" ".join(words(fold(text)))):
        return requests.DropQuestion(asker, is_set=request.replaces is not None)
    if chosen := _chosen(question.choices, said, is_yes(text)):
        return replace(chosen, asker=asker)
    if len(said) == 1 and said[0] in _BY_HALF:
        text = _BY_HALF[said[0]]
    plain = " ".join(word for word in text.split() if fold(word).strip(",.!") not in _FILLERS)
    when = read_time(plain) or read_time(text) or (change and change.when) or split_request("", text)[0]
    if when == When():
        return request if question.choices else replace(request, when=replace(request.when, doubt=ASK_WHEN))
    when = request.when.amended(when)
    if not (when.names_day or when.is_exact or when.every) and (day := DAY_WORD.search(respelt(request.text).text)):
        when = replace(when, left_over=day[0])  # "tomorrow after work", and then "6pm"
    return replace(request, when=when)


def _time_and_text(asked: re.Match[str], closing: str) -> tuple[When, str]:
    text = asked.string
    before, after = text[: asked.start()].rpartition("\n")[2], text[asked.end() :]
    when, what = split_request(before, f"{asked['length'] or ''} {after}")
    if (asked["thing"] or "").lower() == "timer" and len(when.minutes or ()) > 1:  # "1:30" may be how long
        return When(), after.strip()
    if what and text.endswith(what) and re.match(r" (?!pl)\w", closing, flags=re.IGNORECASE):  # "to tell her thanks"
        what += closing.rstrip(" ,.?!")
    return when, what


def _chosen(choices: dict[str, SetReminder], said: list[str], agrees: bool) -> SetReminder | None:
    offered = list(choices.values())
    if len(offered) == 1 and agrees:
        return offered[0]
    if len(offered) > 1 and len(said) == 1 and said[0] in _BY_POSITION:
        return offered[_BY_POSITION[said[0]]]
    named = [request for label, request in choices.items() if said and set(said) <= set(words(fold(label)))]
    return named[0] if len(named) == 1 else None
