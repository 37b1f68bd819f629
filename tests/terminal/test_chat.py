import asyncio
import re
import sys
from itertools import count

import pytest

from tests.support.bench import takes_notes
from tests.support.engine_scene import fresh_thought
from tests.support.model_server import ModelServer
from tests.support.moods import write_moods_without_typos

pytestmark = pytest.mark.slow


async def chat(folder, model_url, lines):
    (folder / "config.yaml").write_text(f"data_dir: data\nllm: {{base_url: '{model_url}', model: any, timeout: 5}}")
    write_moods_without_typos(folder)
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "chat", "--config", folder / "config.yaml", stdin=pipe, stdout=pipe, stderr=pipe
    )
    out, err = await process.communicate(lines.encode())
    return process.returncode, out.decode(), err.decode()


async def test_piped_lines_are_answered_and_the_live_store_is_untouched(tmp_path):
    async with ModelServer() as model:
        model.answer("hello [bold]there", times=1)
        result = await chat(tmp_path, model.url, "hi juno\r\n\nwhat's new?")
    assert result == (0, "Juno: hello [bold]there\nJuno: sounds good to me\n", "")
    assert not (tmp_path / "data").exists()


async def demo(folder, impulsiveness):
    (folder / "moods").mkdir()
    (folder / "moods" / "bubbly.yaml").write_text(f"energy: 0.9\nsociability: 0.95\nimpulsiveness: {impulsiveness}")
    numbers = count()
    async with ModelServer(takes_notes(lambda _: fresh_thought(next(numbers)))) as model:
        code, out, _ = await chat(folder, model.url, "/demo\n/why\n")
    assert code == 0
    return out


async def test_the_demo_shows_what_a_capable_model_does(tmp_path):
    out = await demo(tmp_path, impulsiveness=1)
    assert out.index("chose to join in") < out.index("Juno: ") < out.index("chose to answer the room")
    assert all(words in out for words in ("chose to welcome", "chose to cheer", "reacted with 🐾"))
    assert "Last spoke" in out


async def test_the_demos_members_do_not_repeat_themselves_when_it_lets_its_chances_pass(tmp_path):
    out = await demo(tmp_path, impulsiveness=0)
    said = re.findall(r"^[a-z]+: .+", out, re.MULTILINE)
    assert "lets some chances pass" in out
    assert len(said) == len(set(said)) > 20


async def test_a_check_in_and_a_reminder_can_be_tried_by_skipping_time(tmp_path):
    def answer(body):
        return "how did the chemistry exam go?" if "text first" in body["messages"][-1]["content"] else "good luck!"

    async with ModelServer(takes_notes(answer)) as model:
        lines = "remind me in 20m to stretch\n/skip 21m\n/friend\nI have my chemistry exam tomorrow\n/skip 3d\n"
        code, out, err = await chat(tmp_path, model.url, lines)
    assert (code, err) == (0, "")
    assert "<t:" not in out
    assert out.partition("It is now")[0].count("stretch") == 2
    assert out.index("good luck!") < out.index("chose to check in") < out.index("Juno (DM): how did the chemistry")


async def test_erasing_is_not_mistaken_for_showing(tmp_path):
    async with ModelServer() as model:
        _, out, _ = await chat(tmp_path, model.url, "/me erase\n/me\n")
    assert out.startswith("That works only on Discord.")
    assert out.count("I'm an AI bot") == 1


async def test_an_unreachable_model_gets_one_plain_message(tmp_path):
    async with ModelServer() as model:
        pass
    code, _, err = await chat(tmp_path, model.url, "hi juno\n")
    assert code == 1
    assert len(err.splitlines()) == 1
    assert "base_url" in err


async def test_catching_up_works_from_the_rooms_own_lines_and_links_to_nothing(tmp_path):
    async with ModelServer("- Ben moved game night [1]") as model:
        lines = "ana: hi\nben: game night is moved to saturday at the library\n@Juno what did I miss?\n"
        _, out, _ = await chat(tmp_path, model.url, lines)
    assert "Juno: 2 messages.\n- Ben moved game night\n" in out


async def test_an_offers_buttons_show_and_can_be_pressed(tmp_path):
    async with ModelServer() as model:
        _, out, _ = await chat(tmp_path, model.url, "/friend\nstop texting me\n/press 3\n/press 2\n/press 2\n")
    assert "[/press 1: Keep texting me]  [/press 2: End the friendship]" in out
    assert [line[:9] for line in out.splitlines()[-3:]] == ["No button", "Okay, I w", "No button"]
