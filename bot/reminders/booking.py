"""Sets, moves and cancels reminders, for commands and for chat alike."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.base.clock import Clock
from bot.base.durations import HOUR_S, MINUTE_S
from bot.base.errors import UserError
from bot.domain.day import Day
from bot.domain.member import MemberSettings
from bot.domain.place import Place
from bot.reminders import wording
from bot.reminders.amending import new_time
from bot.reminders.recent import Recent
from bot.reminders.schedule import Reminder, Schedule
from bot.store.members import MemberStore
from bot.text.mentions import revealed
from bot.text.times.changes import Change
from bot.text.times.clock_phrases import read_zone
from bot.text.times.due import clock_label, on, resolve, shifted
from bot.text.times.when import MONTHLY, Unclear, When
from bot.text.words import fold, word_set, words

LONGEST_TEXT = 500
LONGEST_ZONE = 64
STILL_UP_S = HOUR_S  # whoever asks for a reminder this soon is awake for it
JUST_SET_S = 15 * MINUTE_S
NO_SUCH = "I found no such reminder of yours. `/remind list` shows them."
MORNING = "Move it to the morning"
_NO_NAME = word_set("my our the a of to about for here one that this last")


@dataclass(frozen=True, slots=True)
class Request:
    persona: str
    place: Place
    member: int
    text: str
    when: When
    day: Day
    moves: Reminder | None = None
    for_all: bool = False
    about: int = 0  # the message to link to
    is_change: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    pending: Request | None = None  # what its question is about
    choices: dict[str, Request] = field(default_factory=dict)  # what to book on each answer, by its label
    booked: Reminder | None = None

    @property
    def asks(self) -> bool:
        return self.pending is not None


class Booking:
    def __init__(
        self, schedule: Schedule, recent: Recent, members: MemberStore, clock: Clock, changed: Callable[[], None]
    ) -> None:
        self._recent = recent
        self._schedule = schedule
        self._members = members
        self._clock = clock
        self._changed = changed

    async def book(self, request: Request) -> Answer:
        text, place, now = " ".join(revealed(request.text).split()), request.place, self._clock.now()
        if len(text) > LONGEST_TEXT:
            raise too_long()
        own = MemberSettings(request.when.zone) if request.when.zone else await self._members.get(request.member)
        day = own.day(request.day)
        try:
            moment = resolve(request.when, day, now)
        except Unclear as question:
            return _ask(question, request)
        wanted = Reminder(
            id=0,
            member=request.member,
            persona=request.persona,
            server=place.server,
            channel=place.channel,
            parent=place.parent,
            text=text,
            due=moment.due,
            zone=day.zone.key,
            hours=str(day.hours),
            minute=moment.minute,
            weekdays=moment.weekdays,
            monthday=moment.monthday,
            every_h=moment.every_h,
            for_all=request.for_all and not place.is_dm,
            about=request.about,
        )
        reminder = await self._keep(wanted, request.moves)
        self._recent.note(reminder, now, request.when)
        by_clock = request.when.names_clock or bool(moment.weekdays or moment.monthday)
        confirmation = wording.confirmation(
            reminder, moved=request.moves is not None, by_clock=by_clock, zone_is_theirs=own.zone is not None
        )
        is_meant = request.is_change or reminder.for_all or moment.every_h
        if is_meant or day.is_awake(moment.due) or (moment.due - now <= STILL_UP_S and not reminder.repeats):
            return Answer(confirmation, booked=reminder)
        offer = wording.night_offer(reminder, clock_label(day.hours.start_min))
        moved = replace(request, moves=reminder)
        morning = replace(moved, when=_morning_after(reminder, request.when))
        return Answer(f"{confirmation}\n{offer}", moved, {MORNING: morning}, reminder)

    async def change(
        self, member: int, place: Place, change: Change, *, anywhere: bool = False, cited: str = ""
    ) -> Answer:
        """Moves the one that the change names, or that the text `cited` shows, or else their latest in that place."""
        now, held = self._clock.now(), await self._schedule.of(member)
        held = [one for one in held if (anywhere and change.which) or one.is_in(place)]
        recent = self._recent.of(member, place, now)
        known = [each.reminder for each in recent] + ([] if change.snoozes else sorted(held, key=lambda one: -one.id))
        if _named(change.which or ""):
            gone = {one.id: one for one in known if change.snoozes} | {one.id: one for one in held}
            known = [_only(matching(list(gone.values()), _named(change.which or "")), "change")]
        elif "<t:" in cited:
            known = [one for one in known if f"<t:{one.due}:" in cited or (one.text and one.text[:100] in cited)]
            known.sort(key=lambda one: (one.text[:100] not in cited, f"<t:{one.due}:" not in cited))
        if not known:
            raise UserError("I have just sent you no reminder here to snooze." if change.snoozes else NO_SUCH)
        last = next((each for each in recent if each.reminder.id == known[0].id), None)
        moves = next((one for one in held if one.id == known[0].id), None)
        if change.cancels:
            return Answer(await self.cancel([moves] if moves else [], "all"))
        if last and (change.adds or (last.delivered and (change.snoozes or not moves))):
            old, moves = last.reminder.once(), None
        elif moves and not (change.snoozes and moves.repeats):
            old = moves
        else:
            raise UserError("That one repeats, so snooze it when it comes." if moves else NO_SUCH)
        request = _request_for(old, moves)
        by_clock = change.snoozes or bool(last and last.asked and last.asked.names_clock)
        try:
            when = new_time(old, change, now, by_clock=by_clock)
        except Unclear as question:
            return _ask(question, replace(request, when=new_time(old, Change(When()), now, by_clock=False)))
        return await self.book(replace(request, when=when))

    async def keep_zone(self, member: int, name: str) -> str:
        try:
            zone = read_zone(name[:LONGEST_ZONE])
        except ValueError as error:
            raise UserError(f"That is not a time zone I know: {str(error).rpartition('; ')[2]}") from None
        await self._members.set_zone(member, zone)
        return wording.zone_kept(datetime.fromtimestamp(self._clock.now(), zone))

    async def correct_zone(self, member: int, place: Place, name: str) -> Answer:
        """Also moves a reminder that was just set there by the wrong zone's clock."""
        kept, now = await self.keep_zone(member, name), self._clock.now()
        held = await self._schedule.of(member)
        for last in self._recent.of(member, place, now)[:1]:
            is_fresh = last.reminder in held and now - last.at <= JUST_SET_S
            if is_fresh and last.asked and last.asked.names_clock and not last.asked.zone:
                answer = await self.book(replace(_request_for(last.reminder, last.reminder), when=last.asked))
                return replace(answer, text=f"{kept}\n{answer.text}")
        return Answer(f"{kept} Any that are already set keep their times.")

    async def cancel(self, held: list[Reminder], which: str) -> str:
        """`which` is a number, words from one reminder, "all", or "that" for the latest."""
        if held and which.strip().lower() in ("that", "this", "last"):
            which = str(max(reminder.id for reminder in held))
        chosen = held if held and _named(which) == "all" else [_only(matching(held, _named(which)), "cancel")]
        await self._schedule.remove(*(reminder.id for reminder in chosen))
        self._changed()
        return wording.cancellation(chosen)

    async def _keep(self, reminder: Reminder, moves: Reminder | None) -> Reminder:
        try:
            if moves is None:
                return await self._schedule.add(reminder)
            if not await self._schedule.change(moves, moved := replace(reminder, id=moves.id)):
                raise UserError("That reminder has since been delivered, moved or cancelled.")
            return moved
        finally:
            self._changed()  # a commit can outlive the cancellation of its task


def too_long() -> UserError:
    return UserError(f"That is too long: a reminder holds {LONGEST_TEXT} characters.")


def matching(held: list[Reminder], typed: str) -> list[Reminder]:
    typed = revealed(typed).strip()
    if typed.startswith("#") or typed.isdigit():
        return [reminder for reminder in held if [str(reminder.id)] == words(typed)[:1]]
    starts = [re.compile(rf"(?<![a-z]){re.escape(word)}") for word in fold(typed).split()]
    fitting = [reminder for reminder in held if all(start.search(fold(reminder.text)) for start in starts)]
    # Or the whole of its text among other words, as a model passes on a member's sentence.
    return fitting or [one for one in held if one.text and f" {fold(one.text)} " in f" {fold(typed)} "]


def _named(which: str) -> str:
    return " ".join(word for word in fold(which).split() if word not in _NO_NAME)


def _only(fitting: list[Reminder], command: str) -> Reminder:
    if len(fitting) > 1:
        raise UserError(f"That fits {', '.join(f'#{one.id}' for one in fitting)}. Pick one with `/remind {command}`.")
    if not fitting:
        raise UserError(NO_SUCH)
    return fitting[0]


def _request_for(old: Reminder, moves: Reminder | None) -> Request:
    place = old.place(old.persona)
    return Request(old.persona, place, old.member, old.text, When(), old.day, moves, old.for_all, old.about, True)


def _ask(question: Unclear, request: Request) -> Answer:
    choices = {label: replace(request, when=when) for label, when in question.choices.items()}
    return Answer(str(question), request, choices)


def _morning_after(reminder: Reminder, asked: When) -> When:
    day = reminder.day
    night, morning = (datetime.fromtimestamp(at, day.zone) for at in (reminder.due, day.next_morning(reminder.due)))
    every = shifted(reminder.weekdays, (morning.date() - night.date()).days) or (MONTHLY if reminder.monthday else None)
    return on(When(minutes=(day.hours.start_min,), every=every, zone=asked.zone), morning.date())
