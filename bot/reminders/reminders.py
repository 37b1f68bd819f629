"""Carries out members' requests about reminders."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from bot.base.clock import Clock
from bot.base.durations import HOUR_S, MINUTE_S
from bot.base.errors import UserError
from bot.base.translation import current_language, joined, mark, tr
from bot.domain import member as requests
from bot.domain.day import Day
from bot.domain.member import Asker, ReminderRequest, SetReminder, TimeQuestion
from bot.domain.notices import Notice
from bot.domain.transport import Transport
from bot.domain.when import Change, Unclear, When
from bot.reminders import wording
from bot.reminders.amending import Recent, morning_after, new_time
from bot.reminders.delivery import Timer
from bot.reminders.schedule import Reminder, Schedule
from bot.store.database import Database
from bot.text.mentions import revealed
from bot.text.times.due import clock_label, resolve
from bot.text.times.phrases import read_zone
from bot.text.times.requests import LONGEST_TEXT
from bot.text.words import fold, word_set, words

LONGEST_ZONE = 64
STILL_UP_S = HOUR_S  # whoever asks for a reminder this soon is awake for it
JUST_SET_S = 15 * MINUTE_S
NO_SUCH = mark("I found no such reminder of yours. `/remind list` shows them.")
MORNING = mark("Move it to the morning")
_NO_NAME = word_set("my our the a of to about for here one that this last")


@dataclass(frozen=True, slots=True)
class Held:
    """All the reminder data that is stored about one member."""

    timezone: str | None
    reminders: list[Reminder]
    joined_reminders: list[int]


class Reminders:
    def __init__(self, db: Database, transport: Transport, clock: Clock) -> None:
        self._schedule = Schedule(db)
        self._clock = clock
        self._recent = Recent()
        self.observers = self._recent.observers
        self.timer = Timer(self._schedule, self._recent, transport, clock)

    async def handle(self, request: ReminderRequest) -> Notice:
        """Carries out a request. Returns the confirmation, or a question about the time. Raises UserError."""
        try:
            match request:
                case SetReminder():
                    return await self._set(request)
                case requests.ChangeReminder():
                    return await self._change(request)
                case requests.CancelReminder(asker, which, anywhere):
                    return await self._cancel(await self._held(asker, anywhere), which)
                case requests.ListReminders(asker, anywhere):
                    return await self._list(asker, anywhere)
                case requests.JoinReminder(asker, reminder):
                    return Notice(wording.joining(await self._schedule.toggle_ping(reminder, asker.member)))
                case requests.DropQuestion(_, is_set):
                    return Notice(tr("Okay, it stays as it is.") if is_set else tr("Okay, no reminder."))
                case requests.SetTimezone():
                    return await self._set_timezone(request)
        finally:
            self.timer.look_again()  # also after an error, as a commit can outlive the cancellation of its task

    async def keep_zone(self, member: int, name: str) -> str:
        try:
            zone = read_zone(name[:LONGEST_ZONE])
        except ValueError as error:
            raise UserError(str(error)) from None
        await self._schedule.set_zone(member, zone)
        return wording.zone_kept(datetime.fromtimestamp(self._clock.now(), zone))

    async def labels(self, member: int, typed: str) -> dict[str, str]:
        """Returns autocomplete labels for the member's reminders that match `typed`, keyed by "#id"."""
        return {f"#{one.id}": wording.label(one) for one in matching(await self._schedule.of(member), typed)}

    async def about(self, member: int) -> Held:
        zone = await self._schedule.zone_of(member)
        return Held(zone.key if zone else None, await self._schedule.of(member), await self._schedule.joined(member))

    async def make_personal(self, member: int) -> None:
        """Turns a member's group reminders into their own, so that their words stay out of others' messages."""
        self._recent.forget(member=member)
        await self._schedule.make_personal(member)

    async def erase_member(self, member: int) -> None:
        self._recent.forget(member=member)
        await self._schedule.erase_member(member)

    async def erase_server(self, server: int) -> None:
        self._recent.forget(server=server)
        await self._schedule.erase_server(server)

    async def _set(self, request: SetReminder) -> Notice:
        asker, place, now = request.asker, request.asker.place, self._clock.now()
        if len(text := " ".join(revealed(request.text).split())) > LONGEST_TEXT:
            raise UserError(
                tr("That is too long: a reminder holds {longest_text} characters.", longest_text=LONGEST_TEXT)
            )
        own_zone = request.when.zone or await self._schedule.zone_of(asker.member)
        day = Day(own_zone or request.day.zone, request.day.hours)
        try:
            moment = resolve(request.when, day, now)
        except Unclear as question:
            return _ask(question, request)
        wanted = Reminder(
            id=0,
            member=asker.member,
            persona=asker.persona,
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
            language=asker.language or current_language.get(),
        )
        reminder = await self._store(wanted, request.replaces)
        self._recent.note(reminder, now, request.when)
        by_clock = request.when.names_clock or bool(moment.weekdays or moment.monthday)
        confirmation = wording.confirmation(
            reminder, moved=request.replaces is not None, by_clock=by_clock, zone_is_theirs=own_zone is not None
        )
        is_meant = request.is_change or reminder.for_all or moment.every_h
        if is_meant or day.is_awake(moment.due) or (moment.due - now <= STILL_UP_S and not reminder.repeats):
            return confirmation
        offer = wording.night_offer(reminder, clock_label(day.hours.start_min))
        moved = replace(request, replaces=(reminder.id, reminder.due))
        choices = {tr(MORNING): replace(moved, when=morning_after(reminder, request.when))}
        return Notice(
            f"{confirmation.text}\n{offer}", confirmation.buttons, TimeQuestion(moved, choices, is_offer=True)
        )

    async def _store(self, reminder: Reminder, replaces: tuple[int, int] | None) -> Reminder:
        if replaces is None:
            return await self._schedule.add(reminder)
        moved = replace(reminder, id=replaces[0])
        if not await self._schedule.change(replace(moved, due=replaces[1]), moved):
            raise UserError(tr("That reminder has since been delivered, moved or cancelled."))
        self.timer.end_wait(moved.id)
        return moved

    async def _change(self, request: requests.ChangeReminder) -> Notice:
        """Moves, snoozes or cancels the reminder that the request picks, or else their latest in that place."""
        asker, change, now = request.asker, request.change, self._clock.now()
        held = await self._held(asker, bool(request.anywhere and (change.which or request.reminder)))
        recent = self._recent.of(asker.member, asker.place, now)
        known = [each.reminder for each in recent] + ([] if change.snoozes else sorted(held, key=lambda one: -one.id))
        if _named(change.which or ""):
            by_id = {one.id: one for one in known if change.snoozes} | {one.id: one for one in held}
            known = [_only(matching(list(by_id.values()), _named(change.which or "")), "change")]
        elif request.reminder:
            known = [one for one in known if one.id == request.reminder]
        if not known and request.reminder and change.snoozes:
            # Its text is not kept once it is delivered, so the new one links to the delivery.
            link = asker.reply_to or asker.message
            return await self._set(SetReminder(asker, "", change.when, request.day, about=link, is_change=True))
        if not known:
            raise UserError(tr("I have just sent you no reminder here to snooze.") if change.snoozes else tr(NO_SUCH))
        last = next((each for each in recent if each.reminder.id == known[0].id), None)
        moves = next((one for one in held if one.id == known[0].id), None)
        if change.cancels:
            return await self._cancel([moves] if moves else [], "all")
        if last and (change.adds or (last.delivered and (change.snoozes or not moves))):
            old, moves = last.reminder.once(), None
        elif moves and not (change.snoozes and moves.repeats):
            old = moves
        else:
            raise UserError(tr("That one repeats, so snooze it when it comes.") if moves else tr(NO_SUCH))
        again = _set_again(old, moves)
        by_clock = change.snoozes or bool(last and last.asked and last.asked.names_clock)
        try:
            when = new_time(old, change, now, by_clock=by_clock)
        except Unclear as question:
            return _ask(question, replace(again, when=new_time(old, Change(When()), now, by_clock=False)))
        return await self._set(replace(again, when=when))

    async def _cancel(self, held: list[Reminder], which: str) -> Notice:
        if held and which.strip().lower() in ("that", "this", "last"):
            which = str(max(reminder.id for reminder in held))
        chosen = held if held and _named(which) == "all" else [_only(matching(held, _named(which)), "cancel")]
        await self._schedule.remove(*(reminder.id for reminder in chosen))
        return Notice(wording.cancellation(chosen))

    async def _list(self, asker: Asker, anywhere: bool) -> Notice:
        held = await self._held(asker, anywhere)
        if anywhere:
            return Notice(wording.private_listing(held, self.timer.is_refused))
        return Notice(wording.public_listing(held))

    async def _set_timezone(self, request: requests.SetTimezone) -> Notice:
        """Saves the member's time zone, and reschedules a reminder that was just set here in the old zone."""
        asker, then, now = request.asker, request.then, self._clock.now()
        kept, held = await self.keep_zone(asker.member, request.name), await self._schedule.of(asker.member)
        for last in self._recent.of(asker.member, asker.place, now)[:1]:
            is_fresh = last.reminder in held and now - last.at <= JUST_SET_S
            if not then and is_fresh and last.asked and last.asked.names_clock and not last.asked.zone:
                then = replace(_set_again(last.reminder, last.reminder), when=last.asked)
        if not then:
            return Notice(joined(kept, tr("Any that are already set keep their times.")))
        done = await self.handle(then)
        return replace(done, text=f"{kept}\n{done.text}")

    async def _held(self, asker: Asker, anywhere: bool) -> list[Reminder]:
        return [one for one in await self._schedule.of(asker.member) if anywhere or one.is_in(asker.place)]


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
        numbers = ", ".join(f"#{one.id}" for one in fitting)
        raise UserError(tr("That fits {numbers}. Pick one with `/remind {command}`.", numbers=numbers, command=command))
    if not fitting:
        raise UserError(tr(NO_SUCH))
    return fitting[0]


def _set_again(old: Reminder, replaces: Reminder | None) -> SetReminder:
    """The request that would set this reminder, with its time left open."""
    asker = Asker(old.persona, old.place(old.persona), old.member, language=old.language)
    replaced = (replaces.id, replaces.due) if replaces else None
    return SetReminder(asker, old.text, When(), old.day, old.for_all, old.about, replaced, is_change=True)


def _ask(question: Unclear, request: SetReminder) -> Notice:
    choices = {label: replace(request, when=when) for label, when in question.choices.items()}
    return Notice(str(question), question=TimeQuestion(request, choices))
