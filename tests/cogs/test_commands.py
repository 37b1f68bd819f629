import pytest

from bot.commands.admin import Commands
from tests.support.standin.interactions import NotOffered


async def test_admin_commands_are_for_managers_in_servers_and_why_is_for_everyone(scene):
    await scene.run()
    dm = scene.ana.dm(scene.juno)
    for command in ("setup", "mood", "channel", "snooze", "forget"):
        for member, channel in ((scene.ben, scene.general), (scene.ana, dm)):
            with pytest.raises(NotOffered):
                await member.slash(scene.juno, channel, command)
    for member, channel in ((scene.ben, scene.general), (scene.ana, dm)):
        why = await member.slash(scene.juno, channel, "why")
        assert why.ephemeral
        assert "eager" in why.text


async def test_mood_suggests_pins_and_refuses_plainly(scene):
    otto = scene.add_persona("otto")
    await scene.run()
    assert await scene.ana.autocomplete(scene.juno, scene.general, "mood", name="BU") == ["bubbly"]
    assert "auto" in await scene.ana.autocomplete(scene.juno, scene.general, "mood", name="")
    assert "shy" in (await scene.ana.slash(otto, scene.general, "mood", name="Shy", duration="2h")).text
    assert "eager" in (await scene.ana.slash(scene.juno, scene.general, "mood")).text
    wrong = await scene.ana.slash(scene.juno, scene.general, "mood", name="bubly")
    assert wrong.ephemeral
    assert "Did you mean bubbly" in wrong.text
    echo = await scene.ana.slash(scene.juno, scene.general, "mood", name="shy", duration="@everyone")
    assert "cannot read that duration" in echo.text
    assert echo.message.request["allowed_mentions"] == {"parse": []}


async def test_channel_says_hello_and_off_can_be_undone(scene):
    await scene.run()
    assert "off" in (await scene.ana.slash(scene.juno, scene.general, "channel", mode="off")).text
    assert "active" in (await scene.ana.slash(scene.juno, scene.general, "channel", mode="active")).text
    assert "chime in" in (await scene.general.next_from(scene.juno)).content
    assert not scene.model.requests


async def test_do_not_disturb_holds_until_it_is_lifted(scene):
    await scene.run()
    await scene.ana.slash(scene.juno, scene.general, "snooze", do_not_disturb=True)
    scene.ben.say(scene.general, f"{scene.juno.mention} hello?")
    await scene.ask(scene.server.add_channel("elsewhere"))
    assert not scene.general.sent_by(scene.juno)
    assert "lifted" in (await scene.ana.slash(scene.juno, scene.general, "snooze", duration="off")).text
    assert await scene.ask()


async def test_a_failure_is_logged_and_answered_without_its_details(scene, monkeypatch, caplog):
    monkeypatch.setattr(Commands, "why", lambda *_: 1 / 0)
    await scene.run()
    shown = await scene.ben.slash(scene.juno, scene.general, "why")
    assert (shown.text, shown.ephemeral) == ("That did not work. The cause is in the bot's log.", True)
    assert "ZeroDivisionError" in caplog.text


async def test_a_server_that_is_not_allowed_gets_no_commands(scene):
    scene.configure(allowed_servers=[1234])
    await scene.run()
    assert "allowed_servers" in (await scene.ana.slash(scene.juno, scene.general, "setup")).text


async def test_a_server_wide_pause_names_the_command_that_lifts_it(scene):
    await scene.run()
    shown = await scene.ana.slash(scene.juno, scene.general, "snooze", do_not_disturb=True, server_wide=True)
    assert "`/snooze duration:off server_wide:True`" in shown.text
    await scene.ana.slash(scene.juno, scene.general, "snooze", duration="off", server_wide=True)
    assert await scene.ask()
