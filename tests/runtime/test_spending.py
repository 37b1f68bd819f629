"""The daily caps, through the real runner and store."""

import asyncio
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from itertools import count

import pytest

from bot.base.clock import Clock
from bot.commands.admin import Commands
from bot.config.load import load_config
from bot.config.settings import SpendingCaps
from bot.domain import notices
from bot.domain.decision import Reason
from bot.domain.events import (
    ConfigChanged,
    EraseMember,
    MessageEdited,
    MessagesDeleted,
    ServerLeft,
    ServerSeen,
    SetOptOut,
)
from bot.domain.place import dm_place
from bot.llm.completion import Priority, Prompt, most_tokens, prompt_tokens
from bot.llm.errors import ModelError
from bot.llm.spending import CapError
from bot.llm.standalone import open_metered_model
from bot.runtime.startup import open_runner
from bot.store.spending import BOT_TOTAL_FILE, Amount
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, CLEO, DAY, HOUR, MINUTE, NOON, SERVER, channel
from tests.support.full_disk import full_disk
from tests.support.waiting import until

PROMPT = Prompt("be kind", ("what do you think of this?",), 50)
MONDAY, TUESDAY = date(2026, 3, 2), date(2026, 3, 3)
QUIET = {"actions": {"join": False, "fomo": False, "break_silence": False}}


async def calls_left(bench, priority=Priority.REPLY, server=SERVER):
    """Uses them up."""
    for made in range(100):
        try:
            await bench.runner.services.model.complete(PROMPT, priority, server)
        except CapError:
            return made
    raise AssertionError("there is no cap")


async def ask(bench, member=ANA, place=None):
    bench.mention(member, place=place)
    await bench.wait(30)
    return bench.texts[-1]


async def test_past_the_cap_a_mention_gets_one_notice_then_a_reaction_and_no_typing(tmp_path, caplog):
    async with open_bench(tmp_path, spending={"calls_per_server_day": 1}, default_mode="mentions") as bench:
        await ask(bench)
        bench.transport.typing.clear()
        for member in (ANA, BEN):
            await ask(bench, member)
        assert bench.texts == ["sounds good to me", notices.CAPPED]
        assert [emoji for _, emoji in bench.transport.reactions] == [notices.CAPPED_EMOJI]
        assert (bench.transport.typing, len(bench.model.requests)) == ([], 1)
        assert bench.decisions[-1].reason is Reason.SPEND_CAP
        assert "Today's cap" in Commands(bench.runner).why(bench.place)
        assert caplog.text.count("spending.calls_per_server_day") == 1
        await bench.wait(12 * HOUR)
        assert await ask(bench) == "sounds good to me"
        assert await bench.runner.services.spending.days(SERVER, MONDAY) == [(MONDAY, 1, 25), (TUESDAY, 1, 25)]
        assert await bench.runner.services.spending.days(SERVER, TUESDAY) == [(TUESDAY, 1, 25)]


async def test_unprompted_talk_stops_first_then_summaries_then_replies(tmp_path):
    async with open_bench(tmp_path, spending={"calls_per_day": 20}) as bench:
        order = (Priority.UNPROMPTED, Priority.BACKGROUND, Priority.REPLY)
        assert [await calls_left(bench, priority) for priority in order] == [14, 3, 3]


async def test_each_server_has_its_own_cap_within_the_overall_one_and_a_reload_changes_it(tmp_path):
    spending = {"calls_per_day": 9, "calls_per_server_day": 2}
    async with open_bench(tmp_path, spending=spending, servers={2: {"spending": {"calls_per_server_day": 6}}}) as bench:
        assert [await calls_left(bench, server=server) for server in (1, 2, 3, 0)] == [2, 6, 1, 0]
        config = bench.runner.config
        raised = config.settings.model_copy(update={"spending": SpendingCaps(calls_per_server_day=5)})
        bench.runner.submit(ConfigChanged(replace(config, settings=raised)))
        assert await calls_left(bench) == 3
        today = bench.runner.services.spending.today(SERVER)
        assert (today.used, today.cap.calls) == (Amount(5, 125), 5)


async def test_one_member_cannot_use_up_the_dms_and_erasure_gives_them_no_more(tmp_path):
    async with open_bench(tmp_path, spending={"dm_calls_per_day": 2, "dm_calls_per_member_day": 1}) as bench:
        assert await ask(bench, ANA, dm_place("juno", ANA)) != notices.CAPPED
        await bench.runner.apply(EraseMember(ANA))
        await bench.wait(5)
        answers = [await ask(bench, member, dm_place("juno", member)) for member in (ANA, BEN, CLEO)]
        assert [answer == notices.CAPPED for answer in answers] == [True, False, True]
        assert await calls_left(bench, server=0) == 0
        assert await ask(bench) != notices.CAPPED


@pytest.mark.parametrize("cap", [{"calls_per_day": 3}, {"tokens_per_day": 3 * most_tokens(PROMPT)}])
async def test_concurrent_calls_do_not_overshoot(tmp_path, cap):
    async with open_bench(tmp_path, spending=cap) as bench:
        calls = (bench.runner.services.model.complete(PROMPT, Priority.REPLY, server) for server in range(20))
        results = await asyncio.gather(*calls, return_exceptions=True)
        assert (len(bench.model.requests), sum(isinstance(result, CapError) for result in results)) == (3, 17)


async def test_every_attempt_counts_and_the_cap_ends_retries(tmp_path):
    async with open_bench(tmp_path, spending={"calls_per_day": 5}) as bench:
        llm, model = bench.runner.services.model, bench.model
        model.fail(400, {"error": "max_tokens is not supported"}, times=1)
        model.fail(503, times=1)
        model.answer("", finish_reason="length", times=1)
        await llm.complete(PROMPT, Priority.REPLY, SERVER)
        assert bench.runner.services.spending.today(SERVER).used == Amount(4, 2 * prompt_tokens(PROMPT) + 2 * 25)
        model.fail(503)
        with pytest.raises(CapError):
            await llm.complete(PROMPT, Priority.REPLY, SERVER)
        assert len(model.requests) == llm.requests == 5


async def test_a_cancelled_or_timed_out_call_counts_as_if_it_were_written_out(tmp_path):
    async with open_bench(tmp_path, llm={"timeout": 0.5}) as bench:
        bench.model.hang()
        calls = [
            asyncio.create_task(bench.runner.services.model.complete(PROMPT, Priority.REPLY, SERVER)) for _ in "ab"
        ]
        await asyncio.sleep(0)
        calls[0].cancel()
        with pytest.raises(ModelError, match="did not answer"):
            await calls[1]
        assert bench.runner.services.spending.today(SERVER).used == Amount(2, 2 * (prompt_tokens(PROMPT) + 50))


@pytest.mark.parametrize(
    ("usage", "tokens"),
    [
        (None, prompt_tokens(PROMPT) + 10),
        ({"prompt_tokens": -9, "completion_tokens": 10**30}, prompt_tokens(PROMPT) + 10),
        ({"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 400}, 400),
    ],
)
async def test_tokens_are_the_endpoints_where_it_gives_a_figure_that_can_be_true(tmp_path, usage, tokens):
    async with open_bench(tmp_path) as bench:
        bench.model.fail(200, {"choices": [{"message": {"content": "yes" * 10}}], "usage": usage})
        await bench.runner.services.model.complete(PROMPT, Priority.REPLY, SERVER)
        assert bench.runner.services.spending.overall().used == Amount(1, tokens)


async def test_a_summary_waits_for_the_next_day_and_then_counts(tmp_path):
    async with open_bench(tmp_path, spending={"calls_per_day": 4}, **QUIET) as bench:
        await calls_left(bench, Priority.BACKGROUND)
        bench.say(ANA, "I am moving to Lisbon next month")
        await bench.wait(11 * HOUR)
        assert not await bench.runner.services.memory.about(ANA)
        await bench.wait(8 * HOUR)
        assert "Lisbon" in (await bench.runner.services.memory.about(ANA))[0].text
        assert bench.runner.services.spending.today(SERVER).used.calls == 1


async def test_neither_a_restart_nor_a_lost_slate_nor_a_clock_set_back_resets_it(tmp_path):
    caps = {"calls_per_day": 3, "calls_per_server_day": 2}
    async with open_bench(tmp_path, spending=caps) as bench:
        assert await calls_left(bench) == 2
    (tmp_path / "data" / BOT_TOTAL_FILE).write_bytes(b"\0\xff")
    async with open_bench(tmp_path, spending=caps, start=NOON + MINUTE) as bench:
        assert [await calls_left(bench, server=server) for server in (SERVER, 2)] == [0, 1]
        bench.clock.at -= DAY
        assert await calls_left(bench, server=3) == 0


async def test_a_full_disk_neither_stops_replies_nor_lifts_the_cap_even_over_a_restart(tmp_path):
    settings = {"spending": {"calls_per_day": 2}, "ids": count(1000)}
    with ExitStack() as until_stopped:
        async with open_bench(tmp_path, **settings) as bench:
            until_stopped.enter_context(full_disk())
            assert [await ask(bench) == notices.CAPPED for _ in range(3)] == [False, False, True]
    async with open_bench(tmp_path, **settings) as bench:
        assert not await bench.runner.services.spending.days(SERVER, MONDAY)
        assert await calls_left(bench) == 0


async def test_an_erased_server_leaves_no_rows_and_gives_nothing_back(tmp_path):
    async with open_bench(tmp_path) as bench:
        bench.runner.submit(ServerSeen(persona="juno", server=SERVER, greet_in=None))
        await ask(bench)
        await ask(bench, place=channel(20, server=2))
        await bench.runner.apply(ServerLeft(persona="juno", server=SERVER))
    async with open_bench(tmp_path, start=NOON + MINUTE) as bench:
        spending = bench.runner.services.spending
        assert [len(await spending.days(server, MONDAY)) for server in (SERVER, 2)] == [0, 1]
        assert spending.overall().used == Amount(2, 50)


async def test_a_command_shares_the_cap_with_a_running_bot_and_the_terminal_has_its_own(tmp_path):
    async with open_bench(tmp_path, spending={"calls_per_day": 3}, start=Clock().now()) as bench:
        config = load_config(tmp_path / "config.yaml")
        async with open_metered_model(config) as llm:
            await llm.complete(PROMPT, Priority.UNPROMPTED, 0)
            assert await calls_left(bench) == 2
            with pytest.raises(CapError, match=r"spending\.calls_per_day"):
                await llm.complete(PROMPT, Priority.UNPROMPTED, 0)
        live = bench.runner
        async with open_runner(config, bench.transport, live=False) as bench.runner:
            assert await calls_left(bench) == 3
        assert live.services.spending.overall().used == Amount(3, 75)


async def test_one_member_gets_a_tenth_of_a_servers_cap_and_the_others_are_still_answered(tmp_path):
    async with open_bench(tmp_path, spending={"calls_per_server_day": 250}, default_mode="mentions") as bench:
        for _ in range(30):
            await ask(bench, ANA)
        assert (len(bench.model.requests), bench.texts[-1]) == (25, notices.MEMBER_CAPPED)
        assert await ask(bench, BEN) == "sounds good to me"


@pytest.mark.parametrize("change", ["deletes", "edits", "opts out"])
async def test_words_withdrawn_while_a_reply_waits_in_the_queue_reach_no_model(tmp_path, change):
    async with open_bench(tmp_path, default_mode="mentions") as bench:
        llm = bench.runner.services.model
        bench.model.hang()
        ahead = asyncio.gather(*(llm.complete(PROMPT, Priority.REPLY, 2) for _ in range(4)))
        await bench.model.wait_for_requests(4)
        told = bench.say(BEN, "my kayak is called Doris")
        bench.mention(ANA)
        await until(lambda: bench.clock.skip_to(bench.clock.now() + 1) or bench.runner.sweep() or llm.queue_depth)
        changes = {
            "deletes": MessagesDeleted(told.place, frozenset({told.id})),
            "edits": MessageEdited(told.place, told.id, "never mind"),
            "opts out": SetOptOut(BEN, opted_out=True),
        }
        bench.runner.submit(changes[change])
        bench.model.release()
        await ahead
        await bench.wait(30)
        assert bench.texts == ["sounds good to me"]
        assert "Doris" not in "".join(bench.model.prompts)
