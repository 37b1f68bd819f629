"""The real engine and store in a world of seeded accidents."""

import heapq
import math
from itertools import count
from random import Random

from bot.domain import events, requests
from bot.domain.cues import Gist, Read, Subject
from bot.domain.decision import Reason
from bot.engine.engine import Engine
from tests.simulation.promises import LUNCH, Promises
from tests.support.cues import answer
from tests.support.engine_scene import NOON, fresh_thought

FAILURES = (Reason.MODEL_FAILED, Reason.DECLINED, Reason.SPEND_CAP, Reason.OVERLOADED)
NO_DRAFT = {"check_in": (Reason.NOTHING_TO_PICK_UP,), "join": (Reason.NO_HOOK,), "reply": (Reason.NO_SOURCE,)}


class World:
    """`time` only moves forward. The engine is told the wall clock, which is sometimes set back."""

    def __init__(self, seed, config, store):
        self.rng = Random(seed)
        self.config, self.store = config, store
        self.engine = Engine(config)
        self.promises = Promises(self)
        self.time = NOON
        self.set_back_s = 0
        self.faulty = True
        self.ids = count(1000)
        self.own_messages = []
        self._engine_rng = Random(seed)
        self._plans, self._order = [], count()
        self._life = 0
        self._dull_feeds = seed % 2
        self._writes = {}
        self._unsaved = []

    @property
    def wall(self):
        return self.time - self.set_back_s

    def plan(self, delay_s, act, *args):
        heapq.heappush(self._plans, (self.time + delay_s, next(self._order), act, args))

    async def run(self, duration_s):
        end = self.time + duration_s
        looks_at_once = 0
        while True:
            planned = self._plans[0][0] if self._plans else math.inf
            due = self.engine.next_due()
            if min(planned, due + self.set_back_s) > end:
                break
            if planned <= due + self.set_back_s:
                _, _, act, args = heapq.heappop(self._plans)
                self.time, looks_at_once = max(self.time, planned), 0
                if pending := act(*args):
                    await pending
            else:
                looks_at_once = looks_at_once + 1 if due <= self.wall else 0
                assert looks_at_once < 100, "the sweep never comes to rest"
                self.time = max(self.time, due + self.set_back_s)
                self._carry_out(self.engine.sweep(max(due, self.wall), self._engine_rng))
        self.time = max(self.time, end)

    def tell(self, event):
        self.promises.witness(event)
        self._carry_out(self.engine.handle(event, self.wall, self._engine_rng))

    async def restart(self, clean):
        if clean:
            self._unsaved += self.engine.flush().records
        await self.store.save(self._unsaved)
        self._unsaved = []
        self._life += 1
        self.engine = Engine(self.config, await self.store.load())
        self.promises.restarted()

    def jump_clock(self, seconds):
        """Forward is a suspended machine; back is a corrected clock."""
        if seconds > 0:
            self.time += seconds
        else:
            self.set_back_s -= seconds

    def _carry_out(self, wanted):
        for request in wanted:
            self.promises.check(request, self._writes)
            match request:
                case requests.Save(records):
                    self._unsaved += records
                case requests.Write():
                    self._writes[request.pending] = request
                    self._write(request)
                case requests.Send(pending):
                    self._later(0.2, self._send, self._writes[pending])
                case Read():
                    late = request.urgent and self._accident(0.02)
                    self._later(0.1, self.tell, events.CuesRead(request, None) if late else answer(request))
                case requests.Summarise(place):
                    done = events.Summarised(place.key, request.newest)
                    self._later(5, self.tell, events.SummaryFailed(place.key) if self._accident(0.2) else done)
                case requests.Refill(place) if not self._accident(0.1):
                    self._later(0.3, self.tell, events.HistoryLoaded(place, ()))

    def _write(self, write):
        if self._accident(0.02):
            return
        if write.brief.action == "check_in" and self._accident(0.03):
            self._later(0.1, self.tell, events.SetFriend(write.brief.preset, write.member, None))
        if write.brief.action == "share" and self._dull_feeds:
            result = events.NoDraft(write.pending, Reason.NOTHING_FITS)
        elif self._accident(0.1):
            result = events.NoDraft(write.pending, self.rng.choice(NO_DRAFT.get(write.brief.action, ()) + FAILURES))
        else:
            text = LUNCH if self._accident(0.3) else fresh_thought(next(self._order))
            self._later(0.5, self.tell, events.Written(write.pending, text, {LUNCH: Gist(frozenset({Subject.LUNCH}))}))
            self.promises.texts[write.pending] = text
            result = events.Drafted(write.pending, text)
        self._later(self.rng.choice((1, 3, 8, 40)) if self.faulty else 2, self.tell, result)

    def _send(self, write):
        if self._accident(0.03):
            fault = self.rng.choice(list(events.SendFault))
            self.promises.send_failed(write, fault)
            self.tell(events.SendFailed(write.pending, fault))
            return
        message = next(self.ids)
        self.own_messages.append((write.place, message))
        self.tell(events.Sent(write.pending, ((message, f"thought {message}"),)))

    def _later(self, delay_s, act, *args):
        """What was under way dies with the process."""
        life = self._life
        self.plan(delay_s, lambda: act(*args) if life == self._life else None)

    def _accident(self, chance):
        return self.faulty and self.rng.random() < chance
