import asyncio

import pytest

from bot.config.settings import LlmSettings
from bot.llm.backend import PAUSE_S, Backend
from bot.llm.call_queue import MOST_WAITING
from bot.llm.client import Endpoint, completions_url
from bot.llm.completion import Priority, Prompt
from bot.llm.errors import ModelError, OverloadError, PreemptedError
from bot.llm.model import PATIENCE, Model, open_model
from tests.support.model_server import ModelServer

AT_ONCE = LlmSettings().concurrency


@pytest.fixture
async def model():
    async with ModelServer("hi") as server:
        yield server


@pytest.fixture
async def one_at_a_time(model):
    """The built-in model's door, before a server that can be made to hang."""
    endpoint = Endpoint(completions_url(model.url), "It", None, {}, builtin=True)
    backend = Backend(endpoint, LlmSettings())
    yield Model([backend])
    await backend.client.close()


def start(llm, priority, text="x", server=1):
    return asyncio.create_task(llm.complete(Prompt("s", (text,), 9), priority, server))


async def test_the_most_urgent_goes_first(model, one_at_a_time):
    model.hang()
    priorities = [Priority.UNPROMPTED, Priority.BACKGROUND, Priority.UNPROMPTED, Priority.REPLY, Priority.REPLY]
    calls = [start(one_at_a_time, priority, str(at)) for at, priority in enumerate(priorities)]
    await model.wait_for_requests(1)
    model.release()
    await asyncio.gather(*calls)
    assert [prompt[-1] for prompt in model.prompts] == list("03421")
    assert one_at_a_time.calls == 5


async def test_a_flooded_server_takes_turns_with_another_and_is_the_one_that_is_shed(model, one_at_a_time):
    model.hang()
    summary = [start(one_at_a_time, Priority.REPLY, "a"), start(one_at_a_time, Priority.BACKGROUND, "s", 2)][1]
    flood = [start(one_at_a_time, Priority.REPLY, "a") for _ in range(200)]
    others = [start(one_at_a_time, Priority.REPLY, "b", 2) for _ in range(2)]
    await model.wait_for_requests(1)
    assert one_at_a_time.queue_depth == MOST_WAITING
    with pytest.raises(OverloadError):
        await summary
    model.release()
    await asyncio.gather(*others)
    await asyncio.gather(*flood, return_exceptions=True)
    assert [prompt[-1] for prompt in model.prompts] == [*"aabab", *"a" * (MOST_WAITING - 4)]
    assert (one_at_a_time.queue_depth, one_at_a_time.dropped) == (0, 203 - MOST_WAITING)
    assert (one_at_a_time.failures, one_at_a_time.failing) == (0, False)


async def test_stale_work_is_dropped_unsent(model, monkeypatch):
    monkeypatch.setitem(PATIENCE, Priority.UNPROMPTED, 0.0001)  # so that only this wait can run out
    async with open_model(LlmSettings(base_url=model.url, timeout=600), None) as llm:
        model.hang()
        replies = [start(llm, Priority.REPLY) for _ in range(AT_ONCE + 1)]
        with pytest.raises(OverloadError):
            await start(llm, Priority.UNPROMPTED)
        model.release()
        await asyncio.gather(*replies)
        assert len(model.requests) == len(replies)


async def test_the_counters_follow_failure_and_recovery(model, one_at_a_time):
    llm = one_at_a_time
    model.fail(404, times=1)
    with pytest.raises(ModelError):
        await start(llm, Priority.REPLY)
    assert llm.failing
    before = llm.tokens
    await start(llm, Priority.REPLY)
    assert (llm.calls, llm.failures, llm.failing, llm.tokens - before, len(llm.durations_s)) == (
        2,
        1,
        False,
        25,
        2,
    )


async def test_a_reply_ends_background_work_on_the_built_in_model(model, one_at_a_time):
    model.hang()
    background = start(one_at_a_time, Priority.BACKGROUND)
    await model.wait_for_requests(1)
    replies = [start(one_at_a_time, Priority.REPLY) for _ in range(2)]
    with pytest.raises(PreemptedError):
        await background
    model.release()
    assert [completion.text for completion in await asyncio.gather(*replies)] == ["hi", "hi"]


async def test_cancelling_frees_the_slot_and_the_place_in_the_queue(model, one_at_a_time):
    model.hang()
    running, waiting, last = (start(one_at_a_time, Priority.REPLY, text) for text in "abc")
    await model.wait_for_requests(1)
    running.cancel()
    waiting.cancel()
    await model.wait_for_requests(2)
    model.release()
    await last
    assert [prompt[-1] for prompt in model.prompts] == ["a", "c"]


async def test_an_endpoint_takes_a_few_at_once_and_is_not_called_on_opening(model):
    async with open_model(LlmSettings(base_url=model.url), None) as llm:
        assert not model.requests
        model.hang()
        calls = [start(llm, Priority.BACKGROUND) for _ in range(AT_ONCE + 2)]
        await model.wait_for_requests(AT_ONCE)
        calls.append(start(llm, Priority.REPLY))
        await asyncio.sleep(0.05)
        assert model.in_flight == AT_ONCE
        model.release()
        assert {completion.text for completion in await asyncio.gather(*calls)} == {"hi"}


async def test_concurrency_is_held_back_by_neither_the_pool_nor_the_queue(model):
    async with open_model(LlmSettings(base_url=model.url, concurrency=120, timeout=600), None) as llm:
        model.hang()
        calls = [start(llm, Priority.REPLY) for _ in range(220)]
        await model.wait_for_requests(120, timeout_s=120)
        assert (model.in_flight, llm.queue_depth, llm.dropped) == (120, 100, 0)
        model.release()
        assert {completion.text for completion in await asyncio.gather(*calls)} == {"hi"}


async def test_a_hang_ends_at_the_deadline_for_the_queue_too(model):
    async with open_model(LlmSettings(base_url=model.url, timeout=0.2), None) as llm:
        model.hang()
        calls = [start(llm, Priority.REPLY) for _ in range(AT_ONCE + 1)]
        for error in await asyncio.gather(*calls, return_exceptions=True):
            assert isinstance(error, ModelError)
            assert "llm.timeout" in str(error)


@pytest.mark.parametrize("status", [401, 402])
async def test_a_refused_account_pauses_calls_for_a_while(model, monkeypatch, status):
    async with open_model(LlmSettings(base_url=model.url), None) as llm:
        model.fail(status, times=1)
        for _ in range(3):
            with pytest.raises(ModelError, match="asked again"):
                await start(llm, Priority.REPLY)
        assert len(model.requests) == 1
        loop = asyncio.get_running_loop()
        time = loop.time
        monkeypatch.setattr(loop, "time", lambda: time() + PAUSE_S)
        assert (await start(llm, Priority.REPLY)).text == "hi"
