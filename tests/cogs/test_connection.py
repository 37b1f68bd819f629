import re

import pytest

from bot.base.errors import UserError
from bot.domain.events import Message, Reconnected, ServerSeen
from cogs.listeners import chat
from tests.support.waiting import until


async def test_it_runs_without_the_optional_intents_and_says_what_it_lacks(scene, caplog, capsys):
    scene.juno.presences = scene.juno.members = False
    await scene.run()
    assert await scene.ask()
    assert "Presence Intent is off" in caplog.text
    assert "Server Members Intent is off" in caplog.text
    assert f"client_id={scene.juno.application_id}&scope=bot&permissions=274878024768" in capsys.readouterr().out


async def test_one_persona_with_a_bad_token_or_no_message_content_does_not_stop_the_others(scene, caplog):
    scene.add_persona("otto").token = "has-been-reset"
    wren = scene.discord.add_bot("Wren", message_content=False)
    scene.server.invite(wren)
    scene.bots |= {"otto": "the-old-token", "wren": wren}
    scene.configure()
    await scene.run("juno")
    assert await scene.ask(text="what is the plan?")
    assert "what is the plan?" in scene.model.prompts[0]
    assert "otto is not running: Discord refused the token in OTTO_TOKEN" in caplog.text
    assert f"{wren.application_id}/bot, switch on Message Content Intent" in caplog.text
    assert re.search("wren is not running: .* 10,000 users, .* review.* every year", caplog.text)
    assert scene.discord.gateway.identified == [scene.juno]


async def test_personas_stop_one_by_one_and_the_last_ends_the_service(scene, caplog):
    otto = scene.add_persona("otto")
    await scene.run()
    await scene.discord.gateway.drop(otto, code=4014)
    await until(lambda: "otto is not running: Discord withdrew a privileged intent" in caplog.text)
    assert re.search("withdrew .* 10,000 users, .* review.* every year", caplog.text)
    heard = await scene.event(Message, id=scene.ana.say(scene.general, "hi").id)
    assert heard.place.personas == {"juno"}
    await scene.discord.gateway.drop(scene.juno, code=4004)
    with pytest.raises(UserError, match="juno: Discord refused the token"):
        await scene.serving


@pytest.mark.parametrize(("method", "path"), [("GET", "/users/@me"), ("PUT", "/commands"), ("GET", "/gateway/bot")])
async def test_a_failure_at_the_start_is_tried_again(scene, caplog, method, path):
    scene.discord.faults.fail(method, path, 503)
    await scene.run()
    assert re.search("juno cannot reach Discord .* trying again in 1 s", caplog.text)
    assert "mood" in scene.juno.commands


async def test_servers_on_every_shard_are_served(scene):
    scene.juno.shards = 2
    servers = {}
    while len(servers) < 2:
        server = scene.discord.add_server("Other", scene.juno)
        servers[(server.id >> 22) % 2] = server
    await scene.run()
    for server in servers.values():
        assert await scene.event(ServerSeen, server=server.id)
    assert scene.discord.gateway.identified == [scene.juno, scene.juno]


async def test_a_fault_in_one_event_does_not_close_the_gateway(scene, monkeypatch, caplog):
    translate = chat.translate
    monkeypatch.setattr(
        chat, "translate", lambda message, *rest: translate(message, *rest) if message.mentions else 1 / 0
    )
    await scene.run()
    scene.ben.say(scene.general, "poison")
    assert await scene.ask()
    assert "could not handle a message event" in caplog.text
    assert "poison" not in caplog.text
    assert scene.discord.gateway.identified == [scene.juno]


@pytest.mark.parametrize(("resumable", "sessions"), [(True, 1), (False, 2)])
async def test_a_new_session_is_reported_before_its_first_message_and_a_resume_is_not(scene, resumable, sessions):
    gateway = scene.discord.gateway
    await scene.run()
    await gateway.drop(scene.juno, resumable=resumable)
    await until(lambda: gateway.is_connected(scene.juno))
    heard = await scene.event(Message, id=scene.ana.say(scene.general, "hi").id)
    earlier = scene.events[: scene.events.index(heard)]
    assert earlier.count(Reconnected("juno")) == len(scene.all_events(Reconnected)) == sessions
