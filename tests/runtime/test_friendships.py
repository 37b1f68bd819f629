"""Thirty days of friendships, through the real runner, store and memory, with a restart every few days."""

import re
from collections import Counter
from datetime import datetime
from itertools import count, islice, pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.commands.admin import Commands
from bot.config.persona import Relationship
from bot.domain.member import Terms
from bot.domain.place import dm_place
from tests.support.bench import open_bench, takes_notes
from tests.support.cues import cues_in
from tests.support.engine_scene import ANA, BEN, CLEO, DAY, DEV, EVA, FINN, HOUR, MINUTE, NOON, PRESETS, fresh_thought

# Wren's eagerness is 0.6 and Otto's 1.6. Berlin and New York both change their clocks within these days.
FRIENDS = {
    ANA: ("juno", Terms(Relationship.CLOSE_FRIEND, "Europe/Berlin"), 3 * HOUR, 6),
    BEN: ("wren", Terms(Relationship.INSEPARABLE, "America/New_York"), 36 * MINUTE, 12),
    CLEO: ("otto", Terms(Relationship.JUST_MET, "Asia/Tokyo"), 19.2 * HOUR, 2),
    DEV: ("juno", Terms(Relationship.CLOSE_FRIEND, "UTC"), 3 * HOUR, 6),
    EVA: ("juno", Terms(Relationship.CLOSE_FRIEND, "UTC"), 3 * HOUR, 6),
}
IGNORES, RETURNS, UNINVITED = DEV, EVA, FINN
AWAY = (NOON + 3 * DAY, NOON + 10 * DAY)


@pytest.fixture(autouse=True)
def no_typing_time(monkeypatch):
    for module in ("bot.runtime.speaker", "bot.delivery"):
        monkeypatch.setattr(f"{module}.SHORTEST_TYPING_S", 0)


def names_its_reason(body):
    """A model that asks about the last piece of news in its prompt, and only nods when it is answering."""
    prompt = body["messages"][-1]["content"]
    if "asked you to text first" not in prompt:
        return "noted"
    return "still into " + re.findall(r'said: ([^"]+)"', prompt)[-1] + "?"


class Month:
    def __init__(self):
        self.numbers, self.ids = count(), count(1000)
        self.wrote = {member: [] for member in (*FRIENDS, UNINVITED)}
        self.check_ins = {member: [] for member in self.wrote}

    def tell_news(self, bench, member):
        place = dm_place(FRIENDS[member][0] if member in FRIENDS else "juno", member)
        # Made-up words now and then read as something grave, or their note as private; so it tells two things.
        texts = (f"I started {fresh_thought(number)}" for number in self.numbers)
        for text in islice((text for text in texts if cues_in(text) - {"memorable"} == {"news", "stands_alone"}), 2):
            bench.say(member, text, place)
        self.wrote[member].append(bench.clock.now())

    async def begin(self, bench):
        for member, (persona, terms, *_) in FRIENDS.items():
            await Commands(bench.runner).friends.set(persona, member, terms)
        for _ in range(5):
            for member in self.wrote:
                self.tell_news(bench, member)
            await bench.wait(2 * MINUTE)

    async def live(self, bench, days):
        end, seen = bench.clock.now() + days * DAY, len(bench.transport.sent)
        while bench.clock.now() < end:
            await bench.wait(19 * MINUTE + 0.1)
            now, fresh, seen = bench.clock.now(), bench.transport.sent[seen:], len(bench.transport.sent)
            for posted in (posted for posted in fresh if posted.text != "noted"):
                member = posted.place.member
                self.check_ins[member].append(posted.at)
                if member != IGNORES and not (member == RETURNS and AWAY[0] < posted.at < AWAY[1]):
                    self.tell_news(bench, member)
            if now >= AWAY[1] > self.wrote[RETURNS][-1]:
                self.tell_news(bench, RETURNS)
            await bench.runner.settle()  # a message counts once it has been read


@pytest.mark.slow
async def test_thirty_days(tmp_path, monkeypatch):
    async def by_spelling_alone(*_):
        """To the encoder, all made-up words mean the same, so every check-in would be a repeat."""
        return {}

    monkeypatch.setattr("bot.runtime.speaker.read_gists", by_spelling_alone)
    monkeypatch.setattr("bot.memory.threads.SAME_MATTER", 2)  # and each note would stand for all before it
    month, start, history = Month(), NOON, []
    for life in range(6):
        async with open_bench(tmp_path, start=start, seed=life, ids=month.ids, presets=PRESETS) as bench:
            bench.transport.messages = history
            bench.model.answer(takes_notes(names_its_reason))
            if not life:
                await month.begin(bench)
            await month.live(bench, days=5)
            start = bench.clock.now() + MINUTE
    sent = month.check_ins
    for member, (_, terms, floor_s, most) in FRIENDS.items():
        times = sent[member]
        everything = sorted([*times, *month.wrote[member]])
        assert min(later - earlier for earlier, later in pairwise(everything) if later in times) >= floor_s, member
        assert all(later - earlier >= DAY for earlier, later in zip(times, times[most:], strict=False))
        assert all(9 <= datetime.fromtimestamp(at, ZoneInfo(terms.timezone)).hour < 21 for at in times)
    assert not sent[UNINVITED]
    assert len(sent[IGNORES]) == 3
    assert sum(AWAY[0] < at < AWAY[1] for at in sent[RETURNS]) == 3
    assert sum(at > AWAY[1] for at in sent[RETURNS]) > 30
    by_day = Counter(at // DAY for at in sent[ANA])
    assert len(by_day) >= 27
    assert sum(times > 1 for times in by_day.values()) >= 24
    assert max(Counter(at // DAY for at in sent[BEN]).values()) >= 10
    assert len(sent[CLEO]) >= 20


async def test_with_nothing_to_pick_up_nothing_is_sent_and_no_model_is_called(tmp_path):
    async with open_bench(tmp_path) as bench:
        await Commands(bench.runner).friends.set("juno", ANA, FRIENDS[ANA][1])
        await bench.wait(3 * DAY)
        assert (bench.texts, bench.model.requests, bench.transport.typing) == ([], [], [])
        assert {decision.reason for decision in bench.decisions} == {"nothing_to_pick_up"}


async def test_an_event_is_saved_for_its_day_and_asked_about_once(tmp_path):
    async with open_bench(tmp_path) as bench:
        bench.model.answer(takes_notes(lambda _: "how did the chemistry exam go?"))
        bench.model.answer("good luck", times=1)
        await Commands(bench.runner).friends.set("juno", ANA, FRIENDS[ANA][1])
        bench.say(ANA, "I have my chemistry exam on thursday", dm_place("juno", ANA))
        await bench.wait(10 * DAY)
        _, opener = bench.transport.sent
        assert datetime.fromtimestamp(opener.at, ZoneInfo("Europe/Berlin")).strftime("%A") in ("Thursday", "Friday")
        assert "today" in bench.model.prompts[-1]
