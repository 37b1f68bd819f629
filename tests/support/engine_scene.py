"""The real engine on a virtual clock, with a writer and a Discord that answer at once."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from itertools import count, cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bot.config.bundle import Config
from bot.config.load import load_config
from bot.config.settings import Settings
from bot.cues.gists import gists_from, sentences_of
from bot.domain import events, requests
from bot.domain.brief import Brief
from bot.domain.cues import Read
from bot.domain.decision import Outcome
from bot.domain.place import Place, channel_key
from bot.engine.engine import Engine
from bot.llm.encoder import encode, open_model
from tests.support.cues import answer

SERVER, CHANNEL = 1, 10
ANA, BEN, CLEO, DEV, EVA, FINN = range(101, 107)
NAMES = {ANA: "ana", BEN: "ben", CLEO: "cleo", DEV: "dev", EVA: "eva", FINN: "finn"}
MINUTE, HOUR, DAY = 60, 3600, 86400
PRESETS = ("juno", "otto", "wren")


def utc(text):
    return datetime.fromisoformat(f"{text}+00:00").timestamp()


NOON = utc("2026-03-02T12:00")


@cache
def _shipped() -> Config:
    with TemporaryDirectory() as folder:
        path = Path(folder, "config.yaml")
        path.write_text(f"personas: [{', '.join(f'{{preset: {p}, token_env: T_{p}}}' for p in PRESETS)}]")
        return load_config(path, default_zone=ZoneInfo("UTC"))


def settings_for(mood="neutral", presets=("juno",), **settings):
    entries = [{"preset": preset, "token_env": f"T_{preset}", "mood": mood} for preset in presets]
    return {"default_mode": "active", "personas": entries, **settings}


def make_config(mood="neutral", presets=("juno",), **settings):
    settings = Settings.model_validate(settings_for(mood, presets, **{"llm": {"size": "capable"}} | settings))
    return replace(_shipped(), settings=settings, personas={name: _shipped().personas[name] for name in presets})


def channel(id_=CHANNEL, server=SERVER, personas=PRESETS, **details):
    return Place(channel_key(id_), frozenset(personas), server, id_, **details)


def fresh_thought(number):
    """Words that no other number gives, so that the check for repeats lets them pass."""
    rng = Random(number)
    return " ".join("".join(rng.choice("bdgklmnprt") + rng.choice("aeiou") for _ in range(3)) for _ in range(3))


class Dice(Random):
    """Always rolls the same number."""

    def __init__(self, roll):
        super().__init__(0)
        self.roll = roll

    def random(self):
        return self.roll

    def getrandbits(self, k):
        return super().getrandbits(k)


@dataclass
class Said:
    at: float
    id: int
    place: Place
    brief: Brief
    text: str
    reply_to: int

    @property
    def action(self):
        return self.brief.action


@cache
def _embedded(text):
    return encode(open_model(), [text])[0]


class Scene:
    def __init__(self, mood="neutral", *, roll=0.0, seed=None, start=NOON, **settings):
        self.config = make_config(mood, **settings)
        self.engine = Engine(self.config)
        self.rng = Dice(roll) if seed is None else Random(seed)
        self.now = start
        self.place = channel()
        self.ids = count(1000)
        self.stored = {}
        self.said, self.writes, self.decisions, self.others = [], [], [], []
        self.history = ()
        self.drafting = True  # False leaves a `Write` hanging until `finish`
        self.welcome = False  # True answers each unprompted message with a reaction
        self.send_fault = None
        self.script = []  # what the model writes next
        self.summaries, self.erasures = [], []
        self.summarising = True  # False leaves a `Summarise` hanging
        self.readings = []
        self.reading = True  # False leaves a `Read` hanging
        self._texts = {}

    def tell(self, event):
        self._carry_out(self.engine.handle(event, self.now, self.rng))

    def say(self, author, text="the second level is the hard one", place=None, **details):
        fields = {"id": next(self.ids), "at": self.now, "name": NAMES.get(author, "someone"), **details}
        message = events.Message(place=place or self.place, author=author, text=text, **fields)
        self.tell(message)
        return message

    def mention(self, author, text="@Juno what do you think?", persona="juno", **details):
        return self.say(author, text, mentions=frozenset({persona}), **details)

    def talk(self, messages, every=10, among=(ANA, BEN, CLEO), **details):
        """Ends at the moment of the last message."""
        for number, author in zip(range(messages), cycle(among)):
            self.wait(every if number else 0)
            self.say(author, **details)

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.engine.next_due()) <= end:
            self.now = max(self.now, due)
            self._carry_out(self.engine.sweep(self.now, self.rng))
        self.now = end

    def finish(self, write=None, text=None):
        write = write or self.writes[-1]
        scripted = text or (self.script.pop(0) if self.script else "")
        draft = self._texts[write.pending] = scripted or fresh_thought(len(self.writes))
        gists = {}
        if scripted or not write.brief.unprompted:
            vectors = {part: _embedded(part) for part in sentences_of([draft, *write.precedents])}
            gists = gists_from(vectors, draft, write.precedents)
        self.tell(events.Written(write.pending, draft, gists))
        self.tell(events.Drafted(write.pending, self._texts[write.pending]))

    def restart(self, *, clean=False):
        if clean:
            self._carry_out([self.engine.flush()])
        self.engine = Engine(self.config, self.stored.values())

    def reconfigure(self, mood="neutral", **settings):
        self.config = make_config(mood, **settings)
        self.tell(events.ConfigChanged(self.config))

    def view(self, place=None):
        return self.engine.room_view(place or self.place, self.now)

    @property
    def actions(self):
        return [said.action for said in self.said]

    @property
    def unprompted(self):
        return [said for said in self.said if said.action != "reply"]

    @property
    def reasons(self):
        return [decision.reason for decision in self.decisions if decision.outcome is Outcome.QUIET]

    def _carry_out(self, wanted):
        for request in wanted:
            match request:
                case requests.Save(records):
                    self.stored.update({(record.kind, record.key): record for record in records})
                    self.stored = {key: record for key, record in self.stored.items() if record.data is not None}
                case requests.Report(_, decision):
                    self.decisions.append(decision)
                case requests.Write():
                    self.writes.append(request)
                    if self.drafting:
                        self.finish(request)
                case requests.Send():
                    self._send(request)
                case requests.Refill(place):
                    self.tell(events.HistoryLoaded(place, self.history))
                case Read():
                    self.readings.append(request)
                    if self.reading:
                        self.tell(answer(request))
                case requests.Summarise():
                    self.summaries.append(request)
                    if self.summarising:
                        self.tell(events.Summarised(request.place.key, request.newest))
                case requests.Expire() | requests.ForgetMessages() | requests.ForgetMemories():
                    self.erasures.append(request)
                case _:
                    self.others.append(request)

    def _send(self, send):
        if self.send_fault:
            self.tell(events.SendFailed(send.pending, self.send_fault))
            return
        write = next(write for write in reversed(self.writes) if write.pending == send.pending)
        said = Said(self.now, next(self.ids), write.place, write.brief, self._texts[send.pending], send.reply_to)
        self.said.append(said)
        self.tell(events.Sent(send.pending, ((said.id, said.text),)))
        if self.welcome and said.action != "reply":
            self.tell(events.Reaction(said.place, said.id, ANA, "😄"))
