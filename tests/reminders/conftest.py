"""Reminders on a real database, a clock that is wound on and a transport that records."""

from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pytest

from bot.base.errors import UserError
from bot.base.translation import in_language
from bot.config.values import parse_hours
from bot.domain.day import Day
from bot.domain.events import Message, SetServer
from bot.domain.member import Asker, CancelReminder, ListReminders, SetReminder, TimeQuestion
from bot.domain.notices import reminder_in
from bot.domain.requests import Announce
from bot.reminders.reminders import Reminders
from bot.reminders.schedule import Reminder
from bot.store.database import open_scratch_database
from bot.text.times.requests import read_reminder_request, reminder_from_fields
from tests.support.bench import RecordingTransport, StoppedClock
from tests.support.engine_scene import ANA, NOON, Scene, channel


class Answer(NamedTuple):
    text: str
    question: TimeQuestion | None = None
    booked: Reminder | None = None
    buttons: tuple = ()

    @property
    def asks(self):
        return self.question is not None


def asker(member=ANA, place=None):
    return Asker("juno", place or channel(), member)


class Rig:
    def __init__(self, db):
        self.db, self.clock = db, StoppedClock(NOON)
        self.transport = RecordingTransport(self.clock)
        self.day = Day(ZoneInfo("UTC"), parse_hours("9-21"))
        self.restart()

    def restart(self, down_s=0):
        self.clock.at += down_s
        self.reminders = Reminders(self.db, self.transport, self.clock)
        self._questions, self._reminded, self.offers = {}, set(), []
        self.reminders.observers.append(lambda event: self._reminded.add((event.room, event.member)))

    async def handle(self, request):
        """The answer, with the reminder that it confirms."""
        notice = await self.reminders.handle(request)
        held = (await self.reminders.about(request.asker.member)).reminders
        booked = next((one for one in held if one.id == reminder_in(notice.buttons)), None)
        return Answer(notice.text, notice.question, booked, notice.buttons)

    async def set(self, when, text="stretch", place=None, member=ANA, **options):
        return await self.handle(reminder_from_fields(asker(member, place), self.day, when, text, **options))

    async def say(self, text, place=None, member=ANA):
        """As if the engine had passed it on. None if it asks nothing about reminders."""
        message = Message(1, place or channel(), self.clock.now(), member, "ana", text)
        key = message.place.key, member
        question = self._questions.pop(key, None)
        if not (request := read_reminder_request(message, "juno", (), self.day, question, key in self._reminded)):
            return None
        try:
            answer = await self.handle(request)
        except UserError as error:
            return Answer(str(error))
        self._questions[key] = answer.question
        return answer

    async def tell_engine(self, text, language="en"):
        """Like `say`, through the real engine and its cues, with a model that has no tools."""
        scene = Scene(start=self.clock.now(), timezone="UTC", llm={"size": "small"})
        scene.tell(SetServer(scene.place.server, language=language))
        scene.mention(ANA, text)
        scene.wait(10)
        self.offers = [each for each in scene.others if isinstance(each, Announce)]
        request = next((each for each in scene.others if isinstance(each, SetReminder)), None)
        with in_language(language):
            return request and await self.handle(request)

    async def cancel(self, which, member=ANA):
        return await self.handle(CancelReminder(asker(member), which, anywhere=True))

    async def listing(self):
        return (await self.handle(ListReminders(asker(), anywhere=True))).text

    async def held(self, member=ANA):
        return [(stamp(one.due), one.text) for one in (await self.reminders.about(member)).reminders]

    async def wait(self, seconds):
        until = self.clock.now() + seconds
        await self.reminders.timer.deliver_due()
        while self.clock.now() < until:
            self.clock.skip_to(min(until, self.reminders.timer.next_due()))
            await self.reminders.timer.deliver_due()

    @property
    def times(self):
        return [stamp(posted.at) for posted in self.transport.sent]


def stamp(at):
    return f"{datetime.fromtimestamp(at, UTC):%m-%d %H:%M}"


@pytest.fixture
async def rig():
    async with open_scratch_database() as db:
        yield Rig(db)
