"""The real runner, store and writer, on a clock that can be wound on and a transport that records."""

import asyncio
import math
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from random import Random

import yaml

from bot.base.clock import Clock
from bot.config.load import load_config
from bot.domain.events import Message
from bot.domain.member import Asker
from bot.domain.transport import Fetched, Transport
from bot.runtime.startup import open_runner
from bot.text.times.requests import reminder_from_fields
from tests.support.engine_scene import NAMES, NOON, channel, make_config, settings_for
from tests.support.model_server import ModelServer
from tests.support.moods import write_moods_without_typos


class StoppedClock(Clock):
    def __init__(self, at):
        self.at = at

    def now(self):
        return self.at

    async def sleep(self, seconds):
        await asyncio.sleep(0)

    def skip_to(self, at):
        self.at = max(self.at, at)


@dataclass
class Posted:
    at: float
    persona: str
    place: object
    text: str
    reply_to: int
    buttons: tuple = ()
    pings: tuple = ()


class RecordingTransport(Transport):
    def __init__(self, clock):
        self.clock = clock
        self.ids = count(1000)
        self.sent, self.reactions, self.typing, self.edits = [], [], [], []
        self.messages = []  # by members
        self.changed = {}  # by message: when it was edited, or infinity if it was deleted
        self.deleted_rooms = set()
        self.checks = []
        self.faults = {}  # by place key: the error that a send raises

    async def show_typing(self, persona, place):
        self.typing.append(place.key)

    async def send(self, persona, place, text, *, reply_to=0, buttons=(), pings=()):
        if place.key in self.faults:
            raise self.faults[place.key]
        self.sent.append(Posted(self.clock.now(), persona, place, text, reply_to, buttons, tuple(pings)))
        return next(self.ids)

    async def edit(self, persona, place, message, text):
        self.edits.append((message, text))

    async def react(self, persona, place, message, emoji):
        self.reactions.append((message, emoji))

    async def message(self, place, message):
        held = (each for each in self.messages if each.id == message and self.changed.get(message) != math.inf)
        return next(map(Fetched, held), None)

    async def history(self, place, limit, after=0):
        held = [message for message in self.messages if message.place.key == place.key and message.id > after]
        return tuple(held[:limit] if after else held[-limit:])

    async def changes(self, place, messages):
        self.checks.append((place.key, set(messages)))
        if place.key in self.faults:
            raise self.faults[place.key]
        if place.key in self.deleted_rooms:
            return None
        return {message: self.changed.get(message, 0) for message in messages}

    async def ping(self, persona, place, member, text, nonce, buttons):
        await self.send(persona, place, f"<@{member}> {text}", buttons=buttons)

    async def has_pinged(self, persona, place, member, texts, since):
        contents = {f"<@{member}> {text}" for text in texts}
        return any(posted.place.key == place.key and posted.text in contents for posted in self.sent)

    def can_quote(self, source, destination):
        return not source.private


def takes_notes(otherwise):
    """A model that notes each line that starts with "I", and answers any other prompt by `otherwise`."""

    def respond(body):
        system, *_, last = (message["content"] for message in body["messages"])
        if not system.startswith("You take notes"):
            return otherwise(body)
        told = re.findall(r"^(\[\d+\] \w+): (?:@\w+ )?(I .+)", last, re.MULTILINE)
        return "\n".join(f"{speaker} {text}" for speaker, text in told) or "NONE"

    return respond


class Bench:
    def __init__(self, runner, transport, model):
        self.runner, self.transport, self.model = runner, transport, model
        self.clock = runner.clock
        self.place = channel()
        self.decisions = []
        runner.observers.append(lambda report: self.decisions.append(report.decision))

    @property
    def texts(self):
        return [posted.text for posted in self.transport.sent]

    def say(self, author, text="the second level is the hard one", place=None, **details):
        id_, name = next(self.transport.ids), NAMES[author]
        message = Message(id_, place or self.place, self.clock.now(), author, name, text, **details)
        self.transport.messages.append(message)
        self.runner.submit(message)
        return message

    def mention(self, author, text="@Juno what do you think?", persona="juno", **details):
        return self.say(author, text, mentions=frozenset({persona}), **details)

    async def set_reminder(self, member, when, text, place=None, repeat=None, for_all=False, about=0):
        place = place or self.place
        asker, day = Asker("juno", place, member, reply_to=about), self.runner.engine.day_of(place, member)
        return await self.runner.favours.answer_in_chat(reminder_from_fields(asker, day, when, text, repeat, for_all))

    async def wait(self, seconds):
        await self.runner.run_until(self.clock.now() + seconds)


@asynccontextmanager
async def open_bench(folder, mood="neutral", *, start=NOON, seed=0, llm=None, ids=None, **settings):
    """Opening the same folder again is a restart."""
    async with ModelServer() as model:
        model.answer(takes_notes(lambda _: "sounds good to me"))
        llm = {"base_url": model.url, "model": "any", **(llm or {})}
        written = settings_for(mood, llm=llm, data_dir="data", timezone="UTC", **settings)
        (folder / "config.yaml").write_text(yaml.safe_dump(written))
        quick = make_config().moods[mood].model_dump() | {"delivery": {"typing_speed": 1000}}
        write_moods_without_typos(folder)
        (folder / "moods" / f"{mood}.yaml").write_text(yaml.safe_dump(quick))
        config = load_config(folder / "config.yaml")
        clock = StoppedClock(start)
        transport = RecordingTransport(clock)
        transport.ids = ids or transport.ids
        async with open_runner(config, transport, live=True, clock=clock, rng=Random(seed)) as runner:
            yield Bench(runner, transport, model)
