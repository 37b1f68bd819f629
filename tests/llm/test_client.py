import socket

import pytest

from bot.config.settings import LlmSettings
from bot.llm.completion import Prompt, Usage
from bot.llm.door import Priority, open_door
from bot.llm.errors import ModelError
from tests.support.model_server import ModelServer

PROMPT = Prompt("be kind", ("private words", "ok", "more"), 50, grammar="root ::= .")
PLAIN = Prompt("be kind", ("private words",), 50)
KEY = "sk-secret"


@pytest.fixture
async def model():
    async with ModelServer("hi") as server:
        yield server


async def ask(url, times=1, prompt=PLAIN, key=KEY, **settings):
    async with open_door(LlmSettings(base_url=url, model="m", **settings), key) as door:
        return [await door.complete(prompt, Priority.REPLY, 1) for _ in range(times)][-1]


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
async def test_it_sends_little(model, ending):
    completion = await ask(model.url + ending, prompt=PROMPT)
    assert (completion.text, completion.usage) == ("hi", Usage(20, 5))
    [body] = model.requests
    assert body.keys() == {"model", "messages", "max_tokens"}
    assert [message["role"] for message in body["messages"]] == ["system", "user", "assistant", "user"]
    assert model.headers[0]["Authorization"] == f"Bearer {KEY}"


async def test_refused_parameters_are_swapped_or_dropped_and_remembered(model):
    model.fail(400, {"error": {"message": "'max_tokens' is not supported. Use 'max_completion_tokens'."}}, times=1)
    model.fail(400, {"error": {"message": "Unsupported value", "param": "temperature"}}, times=1)
    await ask(model.url, times=2, temperature=0.3)
    assert len(model.requests) == 4
    assert model.requests[0]["temperature"] == 0.3
    assert model.requests[3].keys() == {"model", "messages", "max_completion_tokens"}


async def test_refusing_every_name_of_the_limit_ends(model):
    model.fail(400, {"error": "max_tokens or max_completion_tokens is too large"})
    with pytest.raises(ModelError, match="refused the parameter"):
        await ask(model.url)
    assert len(model.requests) == 2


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
        (422, {"detail": [{"input": "private words"}]}, "422"),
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
