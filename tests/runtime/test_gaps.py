"""What was deleted or edited while nobody was listening, and what is withdrawn while a summary waits."""

import asyncio
import math
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

import pytest

from bot.commands.privacy import Privacy
from bot.domain.events import MessagesDeleted, Reconnected, SendFault
from bot.domain.transport import SendError
from bot.llm.completion import Priority, Prompt
from bot.runtime.summarizer import TRIES
from bot.store import sources
from tests.runtime.test_practice import DM, MORNING, PHRASE, fumble
from tests.runtime.test_remembering import EXAM, MOVE, QUIET, ask, kept
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, CHANNEL, DAY, HOUR, MINUTE, NOON, channel
from tests.support.waiting import until

THREAD = channel(11, parent=CHANNEL)
QUESTION = "@Juno how did ana's exam go?"


@asynccontextmanager
async def after_a_gap(folder, gap="restart"):
    """With a note from a thread, and a fact."""
    async with AsyncExitStack() as stack:
        bench = await stack.enter_async_context(open_bench(folder, **QUIET))
        told = bench.say(ANA, EXAM, THREAD)
        await Privacy(bench.runner).remember(THREAD, BEN, "ben", "I keep bees")
        await bench.wait(DAY)
        if gap == "restart":
            await stack.aclose()
            bench = await stack.enter_async_context(open_bench(folder, start=NOON + DAY, ids=count(5000), **QUIET))
        elif gap == "reconnect":
            bench.runner.submit(Reconnected("juno"))
        yield bench, told


@pytest.mark.parametrize("gap", ["restart", "reconnect"])
@pytest.mark.parametrize(("changed_at", "stays"), [(math.inf, False), (NOON + HOUR, False), (NOON + MINUTE, True)])
async def test_a_note_goes_if_its_message_was_deleted_or_edited_after_it_was_read(tmp_path, gap, changed_at, stays):
    async with after_a_gap(tmp_path, gap) as (bench, told):
        bench.transport.changed[told.id] = changed_at
        assert ("chemistry" in await ask(bench, QUESTION)) == stays
        assert bool(await kept(bench, ANA)) == stays


@pytest.mark.parametrize(("gap", "times"), [("restart", 1), (None, 0)])
async def test_a_message_is_asked_about_once_after_a_gap(tmp_path, gap, times):
    async with after_a_gap(tmp_path, gap) as (bench, told):
        for _ in range(2):
            assert "chemistry" in await ask(bench, QUESTION)
        assert bench.transport.checks.count((THREAD.key, {told.id})) == times


async def test_a_deleted_thread_takes_its_notes_and_facts(tmp_path):
    async with after_a_gap(tmp_path) as (bench, _):
        bench.transport.deleted_rooms.add(THREAD.key)
        prompt = await ask(bench, QUESTION)
        assert ("chemistry" in prompt, "bees" in prompt) == (False, False)
        assert await kept(bench, ANA) + await kept(bench, BEN) == ""


async def test_what_cannot_be_checked_is_neither_used_nor_erased(tmp_path):
    async with after_a_gap(tmp_path) as (bench, _):
        bench.transport.faults[THREAD.key] = SendError(SendFault.TRANSIENT, "down")
        prompt = await ask(bench, QUESTION)
        assert ("chemistry" in prompt, "bees" in prompt) == (False, False)
        bench.transport.faults.clear()
        await bench.wait(MINUTE)
        prompt = await ask(bench, QUESTION)
        assert ("chemistry" in prompt, "bees" in prompt) == (True, True)


async def test_a_reply_goes_without_what_is_slow_to_check(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "PATIENCE_S", 0.01)
    async with after_a_gap(tmp_path) as (bench, _):
        answered, changes = asyncio.Event(), bench.transport.changes

        async def slowly(*question):
            await answered.wait()
            return await changes(*question)

        bench.transport.changes = slowly
        assert "chemistry" not in await ask(bench, QUESTION)
        answered.set()
        assert "chemistry" in await ask(bench, QUESTION)
        assert len(bench.transport.checks) == 2  # the note's and the fact's, neither begun again


async def test_a_check_in_uses_no_note_or_phrase_whose_message_is_gone(tmp_path):
    async with open_bench(tmp_path, start=MORNING) as bench:
        fumbled, told = await fumble(bench), bench.say(ANA, "I started learning the cello", DM)
        await bench.wait(HOUR)
        parts, later = bench.runner.services, MORNING + DAY

        async def openers():
            thread = await parts.memory.thread(DM, "juno", ANA, later, bench.runner.engine.day_of(DM, ANA).zone)
            return bool(thread), await parts.practice.due("juno", ANA, "Spanish", later)

        assert await openers() == (True, (PHRASE,))
        bench.transport.changed = {fumbled.id: math.inf, told.id: math.inf}
        bench.runner.submit(Reconnected("juno"))
        assert await openers() == (False, ())
        assert (await parts.memory.about(ANA), await parts.practice.about(ANA)) == ([], [])


@asynccontextmanager
async def queued(bench):
    """The next call waits behind others until the block ends."""
    llm = bench.runner.services.model
    bench.model.hang()
    before = len(bench.model.requests)
    slots = bench.runner.config.settings.llm.concurrency
    others = asyncio.gather(*(llm.complete(Prompt("", ("hi",), 9), Priority.REPLY, 2) for _ in range(slots)))
    await until(lambda: len(bench.model.requests) == before + slots)
    waiting = asyncio.create_task(bench.wait(16 * MINUTE))
    await until(lambda: llm.queue_depth)
    yield
    bench.model.release()
    await asyncio.gather(others, waiting)


@pytest.mark.parametrize("how", ["opt out", "erase", "delete", "forget"])
async def test_a_summary_in_the_queue_is_made_again_without_what_was_withdrawn(tmp_path, how):
    async with open_bench(tmp_path, **QUIET) as bench:
        privacy, told = Privacy(bench.runner), bench.say(ANA, EXAM)
        bench.say(BEN, MOVE)
        async with queued(bench):
            await {
                "opt out": lambda: privacy.opt_out(ANA),
                "erase": lambda: privacy.erase(ANA),
                "delete": lambda: bench.runner.apply(MessagesDeleted(bench.place, frozenset({told.id}))),
                "forget": lambda: privacy.forget(bench.place),
            }[how]()
        assert "chemistry" not in "".join(bench.model.prompts)
        assert ("lisbon" in await kept(bench, BEN)) == (how != "forget")


async def test_marking_in_the_queue_loses_a_deleted_message(tmp_path):
    async with open_bench(tmp_path, start=MORNING) as bench:
        await fumble(bench)
        await bench.wait(HOUR)
        bench.model.requests.clear()
        deleted = bench.say(ANA, "soy gato", DM)  # too slight for a summary, so it is the marking that waits
        bench.say(ANA, "es perro", DM)
        await bench.wait(MINUTE)
        bench.model.requests.clear()
        async with queued(bench):
            await bench.runner.apply(MessagesDeleted(DM, frozenset({deleted.id})))
        [marking] = [prompt for prompt in bench.model.prompts if "You mark" in prompt]
        assert ("gato" in marking, "perro" in marking) == (False, True)


async def test_deleting_line_by_line_does_not_run_up_calls(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        told = [bench.say(ANA, EXAM) for _ in range(TRIES + 2)]
        bench.model.hang()
        waiting = asyncio.create_task(bench.wait(16 * MINUTE))
        for calls, message in enumerate(told[:TRIES], 1):
            await bench.model.wait_for_requests(calls)
            await bench.runner.apply(MessagesDeleted(bench.place, frozenset({message.id})))
        await waiting
        assert len(bench.model.requests) == TRIES
        bench.model.release()
        await bench.wait(HOUR)
        assert "exam" in await kept(bench, ANA)
