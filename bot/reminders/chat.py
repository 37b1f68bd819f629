"""Reminders asked for in conversation, and the questions that are open about them."""

import re
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.domain.day import Day
from bot.domain.events import Message
from bot.domain.transport import SendError, Transport
from bot.reminders import wording
from bot.reminders.booking import LONGEST_TEXT, Answer, Booking, Request, too_long
from bot.reminders.recent import Recent
from bot.reminders.schedule import Schedule
from bot.text.mentions import revealed
from bot.text.orders import without_courtesies
from bot.text.times.changes import Change, read_change, stated_zone
from bot.text.times.due import ASK_WHEN
from bot.text.times.requests import CANCELS, DECLINES, REQUEST, asks_for_reminder, is_for_all, is_yes, lists_reminders
from bot.text.times.sentence import read_time, split_request
from bot.text.times.vocabulary import DAY_WORD, respelt
from bot.text.times.when import When
from bot.text.words import fold, word_set, words

QUESTION_LIFE_S = 15 * 60
MOST_QUESTIONS = 1000
ROOM_FOR_THE_TIME = 100  # characters, beside the text
_FILLERS = word_set("the one please pls thanks thx yes yeah ok okay oh um uh sorry i mean meant no actually then")
_BY_POSITION = {"first": 0, "former": 0, "earlier": 0, "this": 0, "second": -1, "latter": -1, "later": -1, "next": -1}
_POINTS = re.compile(r"\b(?:this|that|it)(?: message| one| post)?\b", re.IGNORECASE)
_BY_HALF = {"am": "morning", "pm": "evening"}


@dataclass(frozen=True, slots=True)
class _Question:
    at: float
    request: Request
    answer: Answer


class Chat:
    def __init__(self, booking: Booking, schedule: Schedule, recent: Recent, transport: Transport) -> None:
        self._booking = booking
        self._schedule = schedule
        self._recent = recent
        self._transport = transport
        self._open: OrderedDict[tuple[str, int], _Question] = OrderedDict()

    async def heard(self, persona: str, message: Message, day: Day, names: Sequence[str]) -> Answer:
        if len(message.text) > LONGEST_TEXT + ROOM_FOR_THE_TIME:
            raise too_long()
        member, place = message.author, message.place
        question = self._open.pop((place.key, member), None)
        if question and message.at - question.at > QUESTION_LIFE_S:
            question = None
        text, closing = without_courtesies(message.text, [persona, *names])
        if zone := stated_zone(text):
            if not (asks_for_reminder(zone[1]) or (question and not question.answer.booked)):
                return await self._booking.correct_zone(member, place, zone[0])
            kept = await self._booking.keep_zone(member, zone[0])
            if question:
                self._open[place.key, member] = question
            answer = await self.heard(persona, replace(message, text=zone[1]), day, names)
            return replace(answer, text=f"{kept}\n{answer.text}")
        change, is_request = read_change(text), asks_for_reminder(text)
        if (
            question
            and not is_request
            and not (
                change and (change.shift or change.which is not None or (change.cancels and question.answer.booked))
            )
        ):
            return await self._answered(question, text, change)
        if change and (not is_request or self._recent.of(member, place, message.at)):
            return await self._booking.change(member, place, change, cited=await self._cited(message))
        if not is_request:
            return Answer("I've lost track of that one. Ask me again, like `remind me in 20m to stretch`.")
        if asked := REQUEST.search(text):
            when, what = _time_and_text(asked, closing)
            # A reply to the persona is mostly just a way to address it.
            about = message.reply_to if not message.replied_persona or _POINTS.search(what) or not what else 0
            what = "" if about and _POINTS.fullmatch(what) else what
            return await self._booking.book(
                Request(persona, place, member, what, when, day, None, is_for_all(asked), about)
            )
        here = [reminder for reminder in await self._schedule.of(member) if reminder.is_in(place)]
        if here and not lists_reminders(text) and (cancels := CANCELS.search(text)):
            named = f"{cancels['before']} {cancels['after']}"
            return Answer(await self._booking.cancel(here, " ".join(words(revealed(named)))))
        return Answer(wording.public_listing(here))

    def await_answer(self, answer: Answer, at: float) -> None:
        """If it asks something, the member's next message there may answer it."""
        if request := answer.pending:
            self._open[request.place.key, request.member] = _Question(at, request, answer)
        while len(self._open) > MOST_QUESTIONS:
            self._open.popitem(last=False)

    def forget(self, *, member: int = 0, server: int = -1) -> None:
        for key, question in list(self._open.items()):
            if question.request.member == member or question.request.place.server == server:
                del self._open[key]

    async def _cited(self, message: Message) -> str:
        """The persona's message that this one replies to, which may show which reminder is meant."""
        with suppress(SendError):
            if message.replied_persona and (fetched := await self._transport.message(message.place, message.reply_to)):
                return fetched.message.text
        return ""

    async def _answered(self, question: _Question, text: str, change: Change | None) -> Answer:
        request, choices = question.request, question.answer.choices
        said = [word for word in words(fold(text)) if word not in _FILLERS and word != "in"]
        if DECLINES.fullmatch(" ".join(words(fold(text)))):
            return Answer("Okay, it stays as it is." if request.moves else "Okay, no reminder.")
        if chosen := _chosen(choices, said, is_yes(text)):
            return await self._booking.book(chosen)
        if len(said) == 1 and said[0] in _BY_HALF:
            text = _BY_HALF[said[0]]
        plain = " ".join(word for word in text.split() if fold(word).strip(",.!") not in _FILLERS)
        when = read_time(plain) or read_time(text) or (change and change.when) or split_request("", text)[0]
        if when == When():
            again = question.answer.text.rpartition("\n")[2] if choices else ASK_WHEN
            return replace(question.answer, text=again)
        when = request.when.amended(when)
        if not (when.names_day or when.is_exact or when.every) and (day := DAY_WORD.search(respelt(request.text).text)):
            when = replace(when, left_over=day[0])  # "tomorrow after work", and then "6pm"
        return await self._booking.book(replace(request, when=when))


def _time_and_text(asked: re.Match[str], closing: str) -> tuple[When, str]:
    text = asked.string
    before, after = text[: asked.start()].rpartition("\n")[2], text[asked.end() :]
    when, what = split_request(before, f"{asked['length'] or ''} {after}")
    if (asked["thing"] or "").lower() == "timer" and len(when.minutes or ()) > 1:  # "1:30" may be how long
        return When(), after.strip()
    if what and text.endswith(what) and re.match(r" (?!pl)\w", closing, flags=re.IGNORECASE):  # "to tell her thanks"
        what += closing.rstrip(" ,.?!")
    return when, what


def _chosen(choices: dict[str, Request], said: list[str], agrees: bool) -> Request | None:
    offered = list(choices.values())
    if len(offered) == 1 and agrees:
        return offered[0]
    if len(offered) > 1 and len(said) == 1 and said[0] in _BY_POSITION:
        return offered[_BY_POSITION[said[0]]]
    named = [request for label, request in choices.items() if said and set(said) <= set(words(fold(label)))]
    return named[0] if len(named) == 1 else None
