import socket

import pytest

from bot.config.settings import LlmSettings
from bot.llm.completion import Priority, Prompt, Usage
from bot.llm.errors import DownError, ModelError
from bot.llm.model import open_model
from bot.llm.request_body import NO_THINKING
from bot.llm.responses import LONGEST_TEXT
from bot.text.prompt_safe import estimate_tokens
from tests.support.model_server import ModelServer

PROMPT = Prompt("be kind", ("private words", "ok", "more"), 50)
PLAIN = Prompt("be kind", ("private words",), 50)
KEY = "sk-secret"


@pytest.fixture
async def model():
    async with ModelServer("hi") as server:
        yield server


async def ask(url, times=1, prompt=PLAIN, key=KEY, **settings):
    async with open_model(LlmSettings(base_url=url, model="m", api_key_env="K", **settings), {"K": key}) as llm:
        return [await llm.complete(prompt, Priority.REPLY, 1) for _ in range(times)][-1]


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
async def test_it_sends_little(model, ending):
    completion = await ask(model.url + ending, prompt=PROMPT)
    assert (completion.text, completion.usage) == ("hi", Usage(20, 5))
    [body] = model.requests
    assert body.keys() == {"model", "messages", "max_tokens", "stream", *NO_THINKING}
    assert [message["role"] for message in body["messages"]] == ["system", "user", "assistant", "user"]
    assert model.headers[0]["Authorization"] == f"Bearer {KEY}"


async def test_refused_parameters_are_swapped_or_dropped_and_remembered(model):
    model.fail(400, {"error": {"message": "'max_tokens' is not supported. Use 'max_completion_tokens'."}}, times=1)
    model.fail(400, {"error": {"message": "Unsupported value", "param": "temperature"}}, times=1)
    await ask(model.url, times=2, temperature=0.3)
    assert len(model.requests) == 4
    assert model.requests[0]["temperature"] == 0.3
    assert model.requests[3].keys() == {"model", "messages", "max_completion_tokens", "stream", *NO_THINKING}


async def test_refusing_every_name_of_the_limit_ends(model):
    model.fail(400, {"error": "max_tokens or max_completion_tokens is too large"})
    with pytest.raises(ModelError, match="refused the token limit"):
        await ask(model.url)
    assert all(body.keys() & {"max_tokens", "max_completion_tokens"} for body in model.requests)


async def test_a_spent_limit_that_comes_as_a_400_gets_more_room(model):
    def rule(body):
        if "max_tokens" in body:
            return 400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
        spent = "Could not finish the message because max_tokens or model output limit was reached."
        return body["max_completion_tokens"] < 1000 and (400, spent)

    model.refuse(rule)
    assert (await ask(model.url, times=2)).text == "hi"
    assert [body.get("max_completion_tokens") for body in model.requests] == [None, 50, None, 2098, 2098]


@pytest.mark.parametrize("said", ["Budget 0 is invalid. This model only works in thinking mode.", "Invalid argument"])
@pytest.mark.parametrize("taken", [("minimal", "low", None), ("low", None), (None,)])
async def test_a_model_that_must_think_gets_the_least_effort_that_it_takes(model, said, taken):
    model.refuse(lambda body: body.get("reasoning_effort") not in taken and (400, said))
    assert (await ask(model.url, times=2)).text == "hi"
    assert model.requests[-1] == model.requests[-2]
    assert model.requests[-1].get("reasoning_effort") == taken[0]


async def test_a_rate_limit_between_refusals_loses_nothing_that_was_learnt(model):
    def rule(body):
        if len(model.requests) == 3:
            return 429, "slow down"
        return "reasoning_effort" in body and (400, "reasoning_effort is not enabled for this model")

    model.refuse(rule)
    await ask(model.url)
    assert [body.get("reasoning_effort") for body in model.requests] == ["none", "minimal", "low", "low", None]


@pytest.mark.parametrize("content", [None, "", "<think>" + "hm " * 99])
async def test_a_limit_spent_on_reasoning_is_raised_once(model, content):
    model.answer(content, finish_reason="length", reasoning_content="hm")
    assert (await ask(model.url)).usage == Usage(40, 10)
    assert [body["max_tokens"] for body in model.requests] == [50, 2098]


async def test_reasoning_fields_and_parts_are_not_the_answer(model):
    model.answer([{"type": "thinking", "thinking": []}, {"type": "text", "text": "hi"}], reasoning="hm")
    assert (await ask(model.url)).text == "hi"


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (408, None),
        (429, None),
        (503, "<html>down</html>"),
        (200, {"error": {"code": 502, "message": "upstream"}}),
        (200, {"choices": [{"error": {"code": 429}, "message": {"content": "half"}}]}),
    ],
)
async def test_passing_failures_are_retried(model, status, body):
    model.fail(status, body, times=1, headers={"Retry-After": "0.01"})
    assert (await ask(model.url)).text == "hi"
    assert len(model.requests) == 2


@pytest.mark.parametrize("wait", ["600", "Fri, 01 Jan 2100 00:00:00 GMT"])
async def test_a_wait_past_the_deadline_is_not_begun(model, wait):
    model.fail(429, headers={"Retry-After": wait})
    with pytest.raises(ModelError, match="limiting"):
        await ask(model.url)
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (401, {"error": {"message": f"bad key {KEY}"}}, "API key"),
        (400, [{"error": {"code": 400, "message": "API key not valid"}}], "API key"),
        (429, {"error": {"code": "insufficient_quota"}}, "credit"),
        (200, {"error": {"code": 402}}, "credit"),
        (403, {"error": {"flagged_input": "private words"}}, "403"),
        (200, {"object": "error", "code": 404, "message": "no model"}, "llm.model"),
        (400, {"error": "maximum context length; lower max_tokens"}, "llm.context_tokens"),
        (200, {"error": "Unexpected endpoint or method. (POST /chat/completions)"}, "ends in /v1"),
        (404, {"error": {"message": "No endpoints found matching your data policy", "code": 404}}, "data policy"),
        (200, {"error": "The prompt is over the context length"}, "llm.context_tokens"),
        pytest.param(200, "x" * 3_000_000, "far more", id="flood"),
        (200, "<html>a home page</html>", "llm.base_url"),
        (200, {"choices": []}, "llm.base_url"),
    ],
)
async def test_lasting_failures_name_the_cause_and_quote_nothing(model, status, body, cause):
    model.fail(status, body)
    with pytest.raises(ModelError, match=cause) as raised:
        await ask(model.url)
    assert KEY not in str(raised.value)
    assert "private" not in str(raised.value)
    assert len(model.requests) == 1


async def test_thinking_is_off_unless_the_admin_chooses(model):
    await ask(model.url, parameters={"top_p": 0.9})
    await ask(model.url, parameters={"reasoning": {"effort": "low"}})
    await ask(model.url, parameters={"chat_template_kwargs": None})
    default, chosen, left_out = model.requests
    assert (default["reasoning_effort"], default["chat_template_kwargs"]) == ("none", {"enable_thinking": False})
    assert default["top_p"] == 0.9
    assert chosen["reasoning"] == {"effort": "low"}
    assert not chosen.keys() & NO_THINKING.keys()
    assert left_out.keys() & NO_THINKING.keys() == {"reasoning_effort"}


@pytest.mark.parametrize(
    ("unwanted", "said", "kept"),
    [
        ("chat_template_kwargs", "Unrecognized request argument: chat_template_kwargs", {"reasoning_effort"}),
        ("reasoning_effort", "Reasoning is mandatory for this endpoint", {"chat_template_kwargs"}),
        ("reasoning_effort", 'invalid think value: "none"', {"chat_template_kwargs"}),
        ("chat_template_kwargs", "Bad request from upstream", {"reasoning_effort"}),
    ],
)
async def test_an_endpoint_without_a_switch_for_thinking_still_answers(model, unwanted, said, kept):
    model.refuse(lambda body: unwanted in body and (400, said))
    assert (await ask(model.url, times=2)).text == "hi"
    assert model.requests[-1] == model.requests[-2]
    assert model.requests[-1].keys() & NO_THINKING.keys() == kept
    assert model.requests[-1]["messages"][0]["role"] == "system"


async def test_an_endpoint_that_streams_by_default_is_told_not_to(model):
    model.streams_by_default = True
    assert (await ask(model.url)).text == "hi"


@pytest.mark.parametrize(
    ("status", "said", "requests"),
    [
        (400, "System role not supported", 3),
        (400, "'messages[0].role' does not support 'system' with this model.", 3),
        (400, "Developer instruction is not enabled for this model", 3),
        (500, "Conversation roles must alternate user/assistant/user/assistant/...", 3),
        (422, "Template error", 10),
    ],
)
async def test_a_refused_system_turn_opens_the_first_message_instead(model, status, said, requests):
    model.refuse(lambda body: body["messages"][0]["role"] == "system" and (status, said))
    assert (await ask(model.url, times=2)).text == "hi"
    assert len(model.requests) == requests
    assert model.requests[-1]["messages"] == [{"role": "user", "content": "be kind\n\nprivate words"}]


async def test_a_refusal_that_no_change_mends_teaches_nothing(model):
    async with open_model(LlmSettings(base_url=model.url, model="m", api_key_env="K"), {"K": KEY}) as llm:
        model.refuse(lambda body: "private" in str(body) and (422, "cannot take private words"))
        with pytest.raises(ModelError, match="422") as raised:
            await llm.complete(PLAIN, Priority.REPLY, 1)
        assert "private" not in str(raised.value)
        assert not isinstance(raised.value, DownError)
        model.refuse(lambda body: (400, "not today"))
        with pytest.raises(DownError, match="even a plain hello"):
            await llm.complete(PLAIN, Priority.REPLY, 1)
        model.refuse(lambda body: None)
        await llm.complete(PLAIN, Priority.REPLY, 1)
    assert model.requests[-1] == model.requests[0]
    assert len(model.requests) == 2 + 3 + 1


async def test_room_to_think_stays_inside_the_context(model):
    def overflows(body):
        return sum(estimate_tokens(turn["content"]) for turn in body["messages"]) + body["max_tokens"] > 4096

    model.refuse(lambda body: overflows(body) and (400, "This model's maximum context length is 4096 tokens"))
    model.answer(None, finish_reason="length", reasoning="hm", times=1)
    async with open_model(LlmSettings(base_url=model.url, model="m", api_key_env="K"), {"K": KEY}) as llm:
        for words in (10, 1500, 2700):
            assert (await llm.complete(Prompt("be kind", ("word " * words,), 1365), Priority.REPLY, 1)).text == "hi"
    limits = [body["max_tokens"] for body in model.requests]
    assert limits[0] < limits[3] < limits[2] < limits[1]


async def test_a_model_that_ran_on_once_is_not_given_more_room_for_good(model):
    model.answer("It goes on. " * 20, finish_reason="length", times=1)
    await ask(model.url, times=2)
    assert [body["max_tokens"] for body in model.requests] == [50, 2098, 50]


async def test_a_text_is_bounded_where_it_enters(model):
    model.answer("<think>a</think>" + "word " * 100_000)
    completion = await ask(model.url)
    assert (len(completion.text), completion.cut_off) == (LONGEST_TEXT, True)


async def test_an_endpoint_that_is_down_is_named_without_its_secrets():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(ModelError, match=f"{address} could not be reached") as raised:
            await ask(f"http://me:secret@{address}/v1?key=secret")
    assert "secret" not in str(raised.value)


async def test_a_mistyped_address_or_key_is_explained(model):
    with pytest.raises(ModelError, match="not a web address"):
        await ask(model.url.removeprefix("http://"))
    with pytest.raises(ModelError, match="Copy it"):
        await ask(model.url, key="“sk-1”")
    assert not model.requests
