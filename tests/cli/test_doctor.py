import asyncio
import time

import pytest

from bot.domain.events import SetServer
from bot.store.database import open_database
from bot.store.keys import keys_folder
from tests.support.encoder import encoder_path
from tests.support.feed_server import FeedServer, story
from tests.support.scene import scene
from tests.support.small_model import SMALL_MODEL, small_model_env, small_model_file
from tests.support.standin.faults import ALWAYS

pytestmark = pytest.mark.slow

__all__ = ["scene"]


@pytest.fixture(autouse=True)
def cached_models(scene):
    encoder_path()
    scene.deployment.env |= small_model_env()
    scene.configure(thresholds={"reply_pause": 0.1})


async def examine(scene):
    """The exit status, and a function that gives the verdict of the one line with all the given words."""
    process = await scene.deployment.launch("doctor")
    status = await process.exited()
    for text in ("Traceback", "broke off", "secret-token", "hush"):
        assert text not in process.output

    def verdict(*words):
        lines = [line for line in process.output.splitlines() if all(str(word) in line for word in words)]
        assert len(lines) <= 1
        return lines[0].split()[0] if lines else None

    return status, verdict


async def test_beside_a_running_bot_it_checks_what_slash_commands_chose_and_only_reads(scene):
    juno, server = scene.juno, scene.server
    alerts, doomed = server.add_channel("alerts"), server.add_channel("doomed")
    await scene.run()
    assert await scene.ask()
    for channel in (scene.general, doomed):
        await scene.ana.slash(juno, channel, "channel", mode="active")
    await scene.shared.runner.apply(SetServer(server.id, alerts_channel=alerts.id))
    doomed.delete()
    posted = len(scene.discord.calls)

    status, verdict = await examine(scene)
    assert (status, verdict("Failures: 0. Warnings: 0.")) == (0, "Failures:")
    for words in ("is intact", "#general", "#alerts (alerts)", "intents are on", "wrote a reply", "encoder:"):
        assert verdict(words) == "ok"
    assert {call.method for call in scene.discord.calls[posted:]} == {"GET"}
    assert not [call for call in scene.discord.calls[posted:] if "gateway" in call.path]
    assert scene.discord.gateway.identified == [juno]
    assert len(scene.model.requests) == 3
    assert await scene.ask()

    await scene.end()
    scene.general.set_permissions(juno, read_message_history=False)
    alerts.delete()
    scene.configure(spending={"calls_per_day": 4})
    status, verdict = await examine(scene)
    assert status == 1
    assert verdict("#general", "juno lacks Read Message History") == "FAIL"
    assert verdict(alerts.id, "Choose another with /setup") == "FAIL"
    assert verdict("model:", "Raise spending.calls_per_day") == "FAIL"  # its own first call was counted


async def test_every_failure_is_named_with_its_remedy(scene):
    juno, server, folder = scene.juno, scene.server, scene.deployment.folder
    juno.message_content = juno.presences = False
    scene.bots |= {"otto": "hush-wrong-token", "wren": None}
    category = server.add_category("Games")
    chess, hidden, ignored = (server.add_channel(name, category=category) for name in ("chess", "hidden", "ignored"))
    chess.set_permissions(server.everyone, add_reactions=False)
    for channel in (hidden, ignored):
        channel.set_permissions(juno, view_channel=False)
    thread = scene.general.add_thread("plans\x1b[2J")
    scene.general.set_permissions(juno, send_messages_in_threads=False)
    elsewhere = scene.discord.add_server("Other", juno).add_channel("far")
    named = dict.fromkeys((category.id, hidden.id, thread.id, elsewhere.id, 234567890123456789), "active")
    async with open_database(folder / "data", None):
        pass
    next(keys_folder().iterdir()).unlink()
    scene.model.fail(401, {"error": {"message": "bad key sk-hush"}})
    scene.deployment.env["LLM_API_KEY"] = "sk-hush"
    async with FeedServer() as site:
        scene.configure(
            llm={"base_url": scene.model.url, "model": "any", "api_key_env": "LLM_API_KEY"},
            servers={server.id: {"channels": named | {ignored.id: "off"}}, 123456789012345678: {"timezone": "UTC"}},
            feeds=[site.serve("/hush", status=404), site.publish("/news", story("A title", "https://example.org/1"))],
        )
        status, verdict = await examine(scene)
    assert status == 1
    for words in [
        ("database:", "Put your copy of that file back"),
        ("juno:", "switch on Message Content Intent"),
        ("otto:", "Reset Token"),
        ("wren:", "Put WREN_TOKEN=..."),
        ("server 123456789012345678", "Check the id"),
        ("channel 234567890123456789", "no such channel"),
        (f"channel {elsewhere.id}", "no such channel"),
        (f"channel {hidden.id}", "allow View Channel"),
        ("#plans [2J", "lacks Send Messages in Threads"),
        ("model:", "key"),
        ("Feed 1", "HTTP 404"),
    ]:
        assert verdict(*words) == "FAIL", words
    assert verdict("Presence Intent is off", juno.application_id) == verdict("#chess", "Add Reactions") == "warn"
    assert (verdict("Feed 2", "items: 1"), verdict(ignored.id), verdict("#lobby")) == ("ok", None, None)


async def test_discord_being_down_does_not_hide_a_model_that_says_nothing(scene):
    scene.discord.faults.fail("GET", "/users/@me$", 503, times=ALWAYS)
    scene.model.answer("<think>hmm")
    scene.deployment.env["XDG_CACHE_HOME"] = str(scene.deployment.folder / "config.yaml")
    status, verdict = await examine(scene)
    assert status == 1
    assert verdict("juno:", "HTTP 503") == verdict("nothing fit to send") == verdict("could not be fetched") == "FAIL"
    assert verdict("channels: not checked") == "warn"


async def test_before_the_first_run_it_tries_the_built_in_model_and_makes_no_database(scene):
    await asyncio.to_thread(small_model_file)
    scene.add_persona("otto")
    scene.server.member(scene.bots["otto"]).edit(timed_out_until=time.time() + 600)
    scene.configure(llm={"model": SMALL_MODEL}, default_mode="active")
    _, verdict = await examine(scene)
    assert verdict("wrote a reply") == verdict("the first run makes it") == verdict("#lobby") == "ok"
    assert verdict("otto is timed out") == "FAIL"
    assert verdict("speed:", "a guess")
    assert not list(scene.deployment.folder.rglob("*.db"))
    assert not keys_folder().exists()
