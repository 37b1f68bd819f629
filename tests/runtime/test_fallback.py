import asyncio
import math
import time

import pytest

from bot.config.settings import LlmSettings, ModelSettings
from bot.llm import backend
from bot.llm import model as module
from bot.llm.completion import Call, Priority, Prompt
from bot.llm.errors import ModelError, OverloadError
from bot.llm.model import open_model
from bot.monitoring.health import Examiner
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, MINUTE
from tests.support.model_server import ModelServer, offered


@pytest.fixture
async def spare():
    async with ModelServer("the spare one here") as server:
        yield server


@pytest.fixture(autouse=True)
def rest(monkeypatch):
    """Sets how long a model that is down is left alone. No test waits for a clock."""

    def set_rest(seconds):
        monkeypatch.setattr(backend, "SHORTEST_REST_S", seconds)
        monkeypatch.setattr(backend, "PAUSE_S", seconds)

    set_rest(math.inf)
    monkeypatch.setattr(backend, "format_duration", str)
    monkeypatch.setattr(module, "PROBE_WAIT_S", None)
    monkeypatch.setattr(module, "RETRY_S", 0)
    return set_rest


def entry(server, **settings):
    return {"base_url": server.url, "model": "other", **settings}


def open_pair(first, spare, **settings):
    fallback = [ModelSettings(**entry(spare, **settings))]
    return open_model(LlmSettings(base_url=first.url, model="any", concurrency=1, fallback=fallback), None)


def ask(llm, text="x"):
    return asyncio.create_task(llm.complete(Prompt("s", (text,), 9), Priority.REPLY, 1))


async def answer_to(bench, member):
    bench.mention(member)
    await bench.wait(MINUTE)
    return bench.texts[-1].lower(), (await Examiner(bench.runner).examine({})).model


@pytest.mark.parametrize("status", [503, 429, 400, 401, 403, 404])
async def test_it_takes_over_in_the_same_reply_and_hands_back(tmp_path, spare, rest, status, caplog):
    async with open_bench(tmp_path, llm={"fallback": [entry(spare)]}) as bench:
        assert await answer_to(bench, ANA) == ("sounds good to me", "ok")
        assert not spare.requests
        rest(0)
        bench.model.fail(status)
        assert await answer_to(bench, BEN) == ("the spare one here", "on a fallback")
        assert "(entry 1 of llm.fallback)" in caplog.text
        spare.answer("still the spare")
        assert await answer_to(bench, ANA) == ("still the spare", "on a fallback")
        assert bench.model.prompts[-1].endswith("Say hello.")  # no member's words wait on it
        bench.model.answer("back again")
        assert await answer_to(bench, BEN) == ("back again", "ok")
        assert (len(bench.texts), bench.transport.reactions, len(spare.requests)) == (4, [], 2)
        assert bench.runner.services.spending.overall().used.calls == len(bench.model.requests) + 2


async def test_each_gets_only_its_own_key_parameters_and_quirks(tmp_path, spare):
    (tmp_path / ".env").write_text("FIRST_KEY=first-key\nTHIRD_KEY=third-key")
    async with ModelServer("the third one here") as third:
        fallback = [entry(spare), entry(third, api_key_env="THIRD_KEY", parameters={"top_k": 3})]
        llm = {"api_key_env": "FIRST_KEY", "temperature": 1.5, "parameters": {"top_p": 0.5}, "fallback": fallback}
        async with open_bench(tmp_path, llm=llm) as bench:
            bench.model.refuse(lambda body: (400, "max_tokens is not supported") if "max_tokens" in body else None)
            await answer_to(bench, ANA)
            bench.model.fail(503)
            spare.fail(503)
            assert await answer_to(bench, BEN) == ("the third one here", "on a fallback")
    own = {"temperature", "top_p", "top_k", "max_tokens"}
    sent = [
        (each.headers[-1].get("Authorization"), own & each.requests[-1].keys()) for each in (bench.model, spare, third)
    ]
    assert sent == [
        ("Bearer first-key", {"temperature", "top_p"}),
        (None, {"max_tokens"}),
        ("Bearer third-key", {"top_k", "max_tokens"}),
    ]


async def test_the_prompt_is_made_anew_for_a_smaller_fallback(tmp_path, spare):
    llm = {"context_tokens": 16384, "fallback": [entry(spare, size="small", context_tokens=1024)]}
    async with open_bench(tmp_path, llm=llm) as bench:
        bench.model.fail(503)
        for number in range(10):
            bench.say(BEN, f"level {number} " + "is a long and winding one " * 20)
        assert (await answer_to(bench, ANA))[0] == "the spare one here"
    assert offered(bench.model.requests[0])
    assert not offered(spare.requests[0])
    assert len(spare.prompts[0]) < 4 * 1024 < len(bench.model.prompts[0])


async def test_a_cap_holds_for_all_of_them_together(tmp_path, spare):
    async with open_bench(tmp_path, llm={"fallback": [entry(spare)]}, spending={"calls_per_day": 1}) as bench:
        bench.model.fail(503)
        assert (await answer_to(bench, ANA))[1] == "the daily cap is reached"
        assert (len(bench.model.requests), spare.requests) == (1, [])


@pytest.mark.parametrize(("status", "said"), [(400, "no"), (403, "flagged by moderation"), (413, "too much")])
async def test_a_refused_prompt_is_not_passed_on(spare, status, said):
    async with ModelServer() as first, open_pair(first, spare) as llm:
        first.refuse(lambda body: body["messages"][-1]["content"] == "x" and (status, said))
        with pytest.raises(ModelError):
            await ask(llm)
        assert (spare.requests, llm.fallback_in_use) == ([], 0)


@pytest.mark.parametrize("settings", [{"size": "small"}, {"context_tokens": 1024}])
async def test_a_finished_prompt_goes_to_no_fallback_that_it_does_not_suit(spare, settings):
    async with ModelServer() as first, open_pair(first, spare, **settings) as llm:
        first.fail(404)
        with pytest.raises(ModelError, match="404"):
            await ask(llm, "word " * 1500)
        assert not spare.requests


async def test_calls_that_queued_for_the_first_move_over_unsent(spare):
    async with ModelServer() as first, open_pair(first, spare) as llm:
        first.hang()
        first.fail(503)
        calls = [ask(llm) for _ in range(5)]
        await first.wait_for_requests(1)
        first.release()
        assert {each.text for each in await asyncio.gather(*calls)} == {"the spare one here"}
        assert len(first.requests) == 1


async def test_replies_that_wait_for_a_model_that_hangs_move_over(spare):
    async with ModelServer() as first:
        settings = LlmSettings(base_url=first.url, model="any", timeout=0.2, fallback=[entry(spare)])
        async with open_model(settings, None) as llm:
            first.hang()
            answers = await asyncio.gather(*(ask(llm) for _ in range(30)))
    assert ({each.text for each in answers}, llm.dropped) == ({"the spare one here"}, 0)


async def test_a_model_that_is_only_busy_passes_nothing_on(spare):
    async with ModelServer() as first, open_pair(first, spare) as llm:
        await ask(llm)
        ended = await asyncio.gather(*(ask(llm) for _ in range(70)), return_exceptions=True)
    assert any(isinstance(each, OverloadError) for each in ended)
    assert not spare.requests


async def test_one_that_hangs_holds_up_only_the_call_that_finds_out(spare, rest, monkeypatch):
    async with ModelServer() as first:
        settings = LlmSettings(base_url=first.url, model="any", timeout=0.05, fallback=[entry(spare)])
        async with open_model(settings, None) as llm:
            first.hang()
            assert (await ask(llm, "one")).text == "the spare one here"
            rest(0)
            monkeypatch.setattr(module, "PROBE_WAIT_S", 0)
            assert (await ask(llm, "two")).text == "the spare one here"
            assert "s\ntwo" not in first.prompts


async def test_when_all_are_down_each_is_tried_and_any_may_come_back(spare):
    async with ModelServer() as first, open_pair(first, spare) as llm:
        first.fail(404)
        spare.fail(404, times=1)
        with pytest.raises(ModelError, match="entry 1"):
            await ask(llm)
        assert llm.failing
        assert (await ask(llm)).text == "the spare one here"
        assert (llm.failing, len(first.requests)) == (False, 2)


async def test_tries_at_a_model_that_is_down_grow_rarer(spare, monkeypatch):
    async def down_at(turn):
        with pytest.raises(ModelError):
            await turn.complete(module.HELLO)
        return turn.model

    spare.fail(404)
    async with open_model(LlmSettings(base_url=spare.url), None) as llm:
        with monkeypatch.context() as patch:
            patch.setattr(backend, "SHORTEST_REST_S", 30)
            patch.setattr(backend, "PAUSE_S", 300)
            patch.setattr(asyncio.get_running_loop(), "time", lambda: now)
            now, probed_at = math.ceil(time.monotonic()), []
            down, began = await llm.with_turn(Call(Priority.REPLY, 1), down_at), now
            for now in range(began, began + 1000):
                probed_at += [now - began] * down.claim_probe()
    assert probed_at == [30, 60, 120, 240, 480, 780]
