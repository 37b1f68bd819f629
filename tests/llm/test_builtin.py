import asyncio
import os
import subprocess
import sys
import threading

import httpx
import pytest

from bot.config.settings import LlmSettings
from bot.llm.builtin import serve_builtin
from bot.llm.completion import Priority, Prompt
from bot.llm.errors import ModelError, PreemptedError
from bot.llm.model import open_model
from bot.llm.weights import find_weights, models_folder
from bot.text.prompt_safe import estimate_tokens
from tests.support.model_server import ModelServer
from tests.support.small_model import SMALL_MODEL, small_model_env, small_model_file

pytestmark = pytest.mark.slow

CAPITAL = Prompt("Be brief.", ("What is the capital of France?",), 12)
SCRIPT = """
import asyncio, sys
from bot.config.settings import LlmSettings
from bot.llm.completion import Prompt
from bot.llm.completion import Priority
from bot.llm.model import open_model
from bot.llm.errors import ModelError

async def main():
    async with open_model(LlmSettings(**{sys.argv[1]: sys.argv[2]}), None) as llm:
        await llm.complete(Prompt("Be brief.", ("hi",), 4), Priority.REPLY, 1)
try:
    asyncio.run(main())
except ModelError as error:
    sys.exit(str(error))
"""


async def in_a_process(key, value, **env):
    command = [sys.executable, "-c", SCRIPT, key, value]
    env = os.environ | small_model_env() | env
    return await asyncio.to_thread(subprocess.run, command, env=env, capture_output=True, text=True, timeout=120)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.llm.weights.user_cache_path", lambda *_, **__: tmp_path)


async def test_first_use_fetches_and_converts_a_model_that_knows_things(empty_cache, capfd):
    async with open_model(LlmSettings(model=SMALL_MODEL, temperature=0), None) as llm:
        assert llm.small
        assert "Paris" in (await llm.complete(CAPITAL, Priority.REPLY, 1)).text
    assert [path.suffix for path in models_folder().iterdir() if path.suffix != ".lock"] == [".gguf"]
    printed = capfd.readouterr()
    assert not printed.out
    assert SMALL_MODEL in printed.err


async def test_once_cached_it_is_silent_and_needs_no_hub():
    small_model_file()
    async with ModelServer() as no_hub:  # it has no files, so any download would fail
        result = await in_a_process("model", SMALL_MODEL, HF_ENDPOINT=no_hub.url)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


async def test_a_failed_download_is_explained(tmp_path):
    async with ModelServer() as no_hub:
        result = await in_a_process(
            "gguf", "owner/repo/none.gguf", HF_ENDPOINT=no_hub.url, XDG_CACHE_HOME=str(tmp_path)
        )
    assert "could not be downloaded" in result.stderr
    assert "Traceback" not in result.stderr


async def test_a_damaged_file_is_explained(tmp_path):
    with small_model_file().open("rb") as model:
        (tmp_path / "cut.gguf").write_bytes(model.read(3_000_000))
    result = await in_a_process("gguf", str(tmp_path / "cut.gguf"))
    [line] = result.stderr.splitlines()
    assert "could not be loaded" in line


async def test_a_missing_libgomp_is_explained(tmp_path):
    (tmp_path / "xllamacpp.py").write_text("raise ImportError('libgomp.so.1: cannot open shared object file')")
    assert "apt install libgomp1" in (await in_a_process("model", SMALL_MODEL, PYTHONPATH=str(tmp_path))).stderr


def test_a_wrong_choice_of_model_is_explained(tmp_path):
    (tmp_path / "page.gguf").write_text("<html>")
    for settings, cause in [
        (LlmSettings(model="qwen3:8b"), "llm.base_url"),
        (LlmSettings(gguf=str(tmp_path / "none.gguf")), "no file"),
        (LlmSettings(gguf=str(tmp_path / "page.gguf")), "not a GGUF"),
    ]:
        with pytest.raises(ModelError, match=cause):
            find_weights(settings)


async def test_a_stop_while_it_loads_ends_the_server_too():
    small_model_file()
    for delay_s in (0.01, 0.05, 0.2):
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(delay_s), serve_builtin(LlmSettings(model=SMALL_MODEL)):
                await asyncio.sleep(60)
    for thread in threading.enumerate():
        if thread.name.startswith("model"):
            thread.join(30)
            assert not thread.is_alive()


async def test_a_reply_is_answered_in_the_middle_of_endless_background_work():
    endless = Prompt("s", ("go",), 3900)
    settings = LlmSettings(gguf=str(small_model_file()), temperature=0, parameters={"ignore_eos": True})
    async with open_model(settings, None) as llm:
        background = asyncio.create_task(llm.complete(endless, Priority.BACKGROUND, 1))
        await asyncio.sleep(0.3)
        assert "Paris" in (await llm.complete(CAPITAL, Priority.REPLY, 1)).text
        with pytest.raises(PreemptedError):
            await background


async def test_a_prompt_is_not_read_again_after_another_personas():
    first, second = (Prompt(f"You are {name}. " * 60, ("hi",), 1) for name in ("Juno", "Otto"))
    async with serve_builtin(LlmSettings(model=SMALL_MODEL)) as endpoint, httpx.AsyncClient(trust_env=False) as http:
        for prompt in (first, second, first):
            body, key = {"messages": prompt.messages(), "max_tokens": 1}, f"Bearer {endpoint.api_key}"
            response = await http.post(endpoint.url, json=body, headers={"Authorization": key}, timeout=60)
    assert response.json()["timings"]["prompt_n"] < 20


async def test_the_port_needs_the_key_and_closes_with_the_model():
    async with httpx.AsyncClient(trust_env=False) as http:
        async with serve_builtin(LlmSettings(model=SMALL_MODEL)) as endpoint:
            assert (await http.post(endpoint.url, json={"messages": CAPITAL.messages()})).status_code == 401
        with pytest.raises(httpx.TransportError):
            await http.post(endpoint.url, json={})


async def test_the_token_estimate_is_not_too_low():
    texts = ["We're meeting at the station tomorrow, bring an umbrella!", "猫が好き 🎉🎉", "x[12]={a:0.5}; 31415926"]
    async with open_model(LlmSettings(model=SMALL_MODEL), None) as llm:

        async def tokens(text):
            return (await llm.complete(Prompt("s", (text,), 1), Priority.REPLY, 1)).usage.prompt_tokens

        template = await tokens("a") - 1
        for text in texts:
            assert await tokens(text) - template <= estimate_tokens(text)


async def test_reading_ahead_is_no_call_and_gives_way_to_a_reply():
    async with open_model(LlmSettings(gguf=str(small_model_file()), temperature=0), None) as llm:
        reading = asyncio.create_task(llm.read_ahead(Prompt("Be brief. " * 500, ("hi",), 50)))
        await asyncio.sleep(0)
        assert "Paris" in (await llm.complete(CAPITAL, Priority.REPLY, 1)).text
        await reading
        assert (llm.calls, llm.requests, llm.failures) == (1, 1, 0)
