import asyncio
import json

import pytest

from tests.replay.chats import chimein, export, row, save
from tests.support.model_server import ModelServer

pytestmark = pytest.mark.slow

CLAIM, NEWS = "goldfish remember things for three seconds", "I passed my driving test today!"


def talk(first, at, texts):
    return [row(first + n, at + 10 * n, ("ana", "bo", "cy")[n % 3], text) for n, text in enumerate(texts)]


ROWS = [
    row(1, 0, "di", CLAIM),
    *talk(10, 3600, ["yeah that one"] * 40),
    *talk(100, 3 * 3600, [*["yeah that one"] * 12, NEWS, "the other one"]),
    row(200, 5 * 3600, "ana", "@Juno is this true?", reply_to="1"),
]


async def replay(folder, model, size, *options, rows=ROWS):
    save(folder, f"data_dir: data\nllm: {{base_url: '{model.url}', model: any, size: {size}}}", "config.yaml")
    (folder / "moods").mkdir()
    save(folder / "moods", "energy: 0.7\nsociability: 0.7\nimpulsiveness: 1", "neutral.yaml")
    result = await asyncio.to_thread(chimein, folder, "replay", save(folder, export(rows)), "--write", *options)
    assert result.returncode == 0, result.stderr
    return result.stdout


async def test_the_log_stands_in_for_discord_and_a_small_model_needs_a_hook(tmp_path):
    async with ModelServer() as model:
        model.answer(lambda body: "no, for months" if CLAIM in str(body) else "well done, hills & all")
        printed = await replay(tmp_path, model, "small", "--json", "--report", "report.html")
    moments = [json.loads(line) for line in printed.splitlines()]
    assert [(each["about"], each["text"]) for each in moments if each["action"] != "break_silence"] == [
        ("112", "well done, hills & all"),
        ("200", "no, for months"),
    ]
    assert "2 March 2026" in model.prompts[-1]
    assert "hills &amp; all" in (tmp_path / "report.html").read_text(encoding="utf-8")


async def test_a_limit_bounds_the_calls(tmp_path):
    async with ModelServer("which one was that again?") as model:
        printed = await replay(tmp_path, model, "capable", "--limit", "1")
    assert len(model.requests) == 1
    assert "general" in model.prompts[0]
    assert "Juno: which one was that again?" in printed


async def test_old_talk_is_searched_but_not_what_was_said_later(tmp_path):
    rows = [
        row(1, 0, "di", "the tournament starts on Friday at eight"),
        *talk(10, 3600, ["yeah that one"] * 40),
        row(200, 5 * 3600, "ana", "@Juno when does the tournament start?"),
        row(300, 6 * 3600, "di", "the tournament now starts on Sunday"),
    ]
    async with ModelServer("Friday at eight") as model:
        await replay(tmp_path, model, "capable", "--json", rows=rows)
    (prompt,) = [prompt for prompt in model.prompts if "when does the tournament" in prompt]
    assert "starts on Friday" in prompt
    assert "starts on Sunday" not in prompt
