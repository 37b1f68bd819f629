import asyncio
import sys
from itertools import cycle

from tests.support.model_server import ModelServer
from tests.support.moods import write_moods_without_typos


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


async def test_the_demo_shows_a_join_and_a_broken_silence(tmp_path):
    remarks = cycle(["toast saves any loaf", "which movie won?", "popcorn counts as dinner", "crust is the point"])
    async with ModelServer(lambda _: next(remarks)) as model:
        code, out, _ = await chat(tmp_path, model.url, "/demo\n/why\n")
    assert code == 0
    assert out.index("chose to join in") < out.index("Juno: ") < out.index("chose to break the silence")
    assert "Last spoke" in out


async def test_an_unreachable_model_gets_one_plain_message(tmp_path):
    async with ModelServer() as model:
        pass
    code, _, err = await chat(tmp_path, model.url, "hi juno\n")
    assert code == 1
    assert len(err.splitlines()) == 1
    assert "base_url" in err
