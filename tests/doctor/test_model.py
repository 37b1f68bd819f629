from zoneinfo import ZoneInfo

import pytest

from bot.config.load import load_config
from bot.doctor.database import Stored
from bot.doctor.model import check_fallback, check_model
from bot.tools.tool import Effect, Tool
from tests.support.model_server import ModelServer, offered

KEY = "sk-made-up-0123456789"


@pytest.mark.parametrize(
    ("status", "said", "remedy"),
    [
        (200, "Unexpected endpoint or method. (POST /chat/completions)", "ends in /v1"),
        (404, "No endpoints found matching your data policy", "Choose another llm.model"),
        (401, "Incorrect key provided", "Put a valid key in .env"),
    ],
)
async def test_a_failure_gives_the_remedy_and_the_endpoints_words_without_the_key(tmp_path, status, said, remedy):
    async with ModelServer() as model:
        model.fail(status, {"error": f"{said}: {KEY}, or {KEY[:9]}***{KEY[-4:]}"})
        (tmp_path / ".env").write_text(f"MADE_UP_KEY={KEY}")
        path = tmp_path / "config.yaml"
        path.write_text(f"data_dir: data\nllm: {{base_url: '{model.url}', model: any, api_key_env: MADE_UP_KEY}}")
        [finding] = [str(each) async for each in check_model(load_config(path, default_zone=ZoneInfo("UTC")), Stored())]
    assert finding.startswith("FAIL")
    assert remedy in finding
    assert finding.endswith(f'It said: "{said}: [key], or [key]"')


@pytest.mark.parametrize(("refused", "named"), [("my_odd", "the tool my_odd"), ("set_reminder", "refuses tools")])
async def test_the_real_tools_are_sent_and_a_refusal_is_a_warning(tmp_path, refused, named):
    async with ModelServer() as model:
        model.refuse(lambda body: refused in offered(body) and (400, "Bad request"))
        path = tmp_path / "config.yaml"
        path.write_text(f"data_dir: data\nllm: {{base_url: '{model.url}', model: any}}")
        odd = Tool("my_odd", "Is odd", {"type": "object"}, Effect.READS, None)
        findings = [each async for each in check_model(load_config(path), Stored(), [odd])]
    assert [(each.verdict, each.subject) for each in findings[:2]] == [("ok", "model"), ("warn", "tools")]
    assert named in findings[1].text


async def test_each_model_is_tried_alone_so_that_no_fallback_hides_a_failure(tmp_path):
    async with ModelServer() as first, ModelServer() as spare:
        first.fail(404)
        fallback = f"[{{base_url: '{spare.url}', model: other}}]"
        path = tmp_path / "config.yaml"
        path.write_text(f"data_dir: data\nllm: {{base_url: '{first.url}', model: any, fallback: {fallback}}}")
        config = load_config(path, default_zone=ZoneInfo("UTC"))
        assert [each.verdict async for each in check_model(config, Stored())] == ["FAIL"]
        assert not spare.requests
        findings = [str(each) async for each in check_fallback(config, Stored(), 1)]
    assert findings[0].startswith("ok    fallback 1, model: it wrote a reply")
    assert (len(first.requests), spare.requests[0]["model"]) == (1, "other")
