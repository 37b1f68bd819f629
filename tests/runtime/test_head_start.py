"""Recall during a reply's pause."""

import pytest

from bot.engine.events import MessageEdited, MessagesDeleted
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, HOUR, MINUTE

QUIET = {"actions": {"join": False, "fomo": False, "break_silence": False}}
NEARLY_THE_PAUSE_S = 1.4


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        bench.told = bench.say(ANA, "I have my chemistry exam next month")
        bench.say(BEN, "I am moving to Lisbon next month")
        await bench.wait(HOUR)
        for _ in range(15):
            bench.say(BEN, "ok")
        bench.question = bench.mention(BEN, "@Juno who has a chemistry exam?")
        await bench.wait(NEARLY_THE_PAUSE_S)
        yield bench


async def recalled(bench):
    """The memories in the answer's prompt."""
    await bench.wait(MINUTE)
    assert bench.texts
    return bench.model.prompts[-1].partition("\n[From")[2]


async def test_the_search_is_over_before_the_pause_is(bench, monkeypatch):
    monkeypatch.delattr(type(bench.runner.parts.memory), "recall")
    bench.say(ANA, "ok")
    assert "chemistry" in await recalled(bench)


async def test_what_is_erased_after_the_search_stays_out_of_the_prompt(bench):
    bench.runner.submit(MessagesDeleted(bench.place, frozenset({bench.told.id})))
    assert "chemistry" not in await recalled(bench)


async def test_a_question_that_changes_after_the_search_is_searched_again(bench):
    bench.runner.submit(MessageEdited(bench.place, bench.question.id, "@Juno who is moving to Lisbon?", False))
    assert "Lisbon" in await recalled(bench)
