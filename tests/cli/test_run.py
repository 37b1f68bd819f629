import io
import stat

import pytest

from bot.base.errors import UserError
from bot.config.load import load_config
from bot.config.secrets import read_tokens
from tests.support.scene import scene
from tests.support.waiting import until

pytestmark = pytest.mark.slow

__all__ = ["scene"]


async def refusal(scene):
    process = await scene.deployment.launch()
    assert await process.exited() == 2
    (line,) = process.output.splitlines()
    return line


async def test_no_token_and_no_terminal_gets_one_plain_message(scene):
    (scene.deployment.folder / ".env").unlink()
    assert "Put DISCORD_TOKEN=... in" in await refusal(scene)
    assert not scene.discord.calls


async def test_a_bad_token_gets_one_plain_message_before_any_data_is_made(scene):
    scene.deployment.configure({"juno": "not-the-token"})
    message = await refusal(scene)
    assert "Reset Token" in message
    assert "not-the-token" not in message
    assert not (scene.deployment.folder / "data").exists()


async def test_no_message_content_names_the_switch(scene):
    scene.juno.message_content = False
    assert "switch on Message Content Intent" in await refusal(scene)


async def test_it_can_be_stopped_while_discord_is_unreachable(scene):
    scene.discord.faults.fail("GET", "/users/@me", 503, times=100)
    process = await scene.deployment.launch()
    await process.logged("trying again in 2 s")
    assert await process.stop() == 0
    assert "Traceback" not in process.output


def test_a_missing_token_is_named_and_a_shared_one_refused(tmp_path, caplog):
    (tmp_path / "config.yaml").write_text("personas: [{preset: juno}, {preset: otto, token_env: OTTO_TOKEN}]")
    config = load_config(tmp_path / "config.yaml")
    (tmp_path / ".env").write_text("OTTO_TOKEN=abc")
    assert [(entry.preset, token) for entry, token in read_tokens(config).items()] == [("otto", "abc")]
    assert "juno is not running: it has no token. Put DISCORD_TOKEN" in caplog.text
    (tmp_path / ".env").write_text("OTTO_TOKEN=abc\nDISCORD_TOKEN=abc")
    with pytest.raises(UserError, match="DISCORD_TOKEN and OTTO_TOKEN hold the same token"):
        read_tokens(config)


async def test_the_walk_through_leads_from_an_empty_folder_to_an_answer(scene):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    folder = scene.deployment.folder
    (folder / ".env").unlink()
    (folder / "config.yaml").unlink()
    keyboard, terminal = pty.openpty()
    with io.FileIO(keyboard, "w") as keys, io.FileIO(terminal) as stdin:
        process = await scene.deployment.launch(stdin=stdin)
        for prompt, times, typed in [
            ("number or name", 1, "other"),
            ("Its address", 1, scene.model.url),
            ("Its API key", 1, "sk-hush"),
            ("model's name", 1, "any"),
            ("time zone", 1, "berlin"),
            ("Paste the token", 1, "a client secret"),
            ("Paste the token", 2, f" {scene.juno.token} "),
        ]:
            await process.logged(prompt, times=times)
            if "key" in prompt or "token" in prompt:  # hiding the input discards what was typed before that
                await until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO, "hidden input", timeout_s=60)
            keys.write(f"{typed}\n".encode())
        await process.logged("juno is online")
        assert await scene.ask()
    assert [headers["Authorization"] for headers in scene.model.headers[:2]] == ["Bearer sk-hush"] * 2
    assert load_config(folder / "config.yaml").settings.timezone.key == "Europe/Berlin"
    assert f"client_id={scene.juno.application_id}" in process.output
    assert stat.S_IMODE((folder / ".env").stat().st_mode) == 0o600
    for text in (process.output, (folder / "config.yaml").read_text()):
        assert scene.juno.token not in text
        assert "sk-hush" not in text
