"""Stopping, restarting and reloading the real process."""

import signal

import pytest

from tests.support.scene import SHORT_WAITS
from tests.support.waiting import until

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_drops_drafts_finishes_the_send_in_flight_and_then_disconnects(scene, number):
    other = scene.server.add_channel("other")
    process = await scene.deployment.start()
    held = scene.discord.faults.hold("POST", f"/{scene.general.id}/messages")
    await scene.ask(text="what about the marmalade?")
    scene.model.hang()
    scene.ben.say(other, f"{scene.juno.mention} and me?")
    await scene.model.wait_for_requests(2, timeout_s=60)
    process.send_signal(number)
    await until(lambda: not scene.model.in_flight, "the draft to be dropped")
    assert scene.discord.gateway.is_connected(scene.juno)
    held.lift()
    assert await process.exited() == 0
    assert not other.sent_by(scene.juno)
    assert process.output.endswith("Stopped.\n")
    for unwanted in ("Traceback", "Cannot send", "ERROR", "marmalade", "sounds good", "secret-token"):
        assert unwanted not in process.output


async def test_a_signal_stops_it_while_it_is_reconnecting(scene):
    process = await scene.deployment.start()
    await scene.discord.gateway.drop(scene.juno, stay_down=True)
    await until(lambda: scene.discord.gateway.knocks > 1, "an attempt to reconnect")
    assert await process.stop() == 0
    assert "Traceback" not in process.output


async def test_a_second_process_on_the_same_data_is_refused(scene):
    await scene.deployment.start()
    second = await scene.deployment.launch()
    assert await second.exited() == 2
    assert "another" in second.output.lower()
    assert "Traceback" not in second.output
    assert scene.discord.gateway.identified == [scene.juno]
    assert await scene.ask()


async def test_after_kill_9_all_is_still_in_force_and_nothing_is_sent_twice(scene):
    juno, ana, general = scene.juno, scene.ana, scene.general
    snoozed, other = scene.server.add_channel("snoozed"), scene.server.add_channel("other")
    scene.configure(thresholds=SHORT_WAITS | {"cooldown": "1h"})
    process = await scene.deployment.start()
    await ana.slash(juno, general, "channel", mode="active")
    await general.next_from(juno)
    await ana.slash(juno, general, "mood", name="eager", duration="3h")
    await ana.slash(juno, snoozed, "snooze", duration="2h")
    held = scene.discord.faults.hold("POST", f"/{general.id}/messages")
    scene.talk(general)
    await held.reached()
    await process.stop(signal.SIGKILL)
    scene.discord.nonce_life_s = 0

    await scene.deployment.start()
    scene.talk(general)
    await scene.ask(other)
    why = (await ana.slash(juno, general, "why")).text
    assert all(words in why for words in ("pinned until", "**active**", "Juno: join in", "It spoke a moment ago"))
    assert "**snoozed**" in (await ana.slash(juno, snoozed, "why")).text
    assert (len(general.sent_by(juno)), len(scene.lobby.sent_by(juno)), len(scene.model.requests)) == (2, 1, 2)


async def test_a_saved_config_takes_effect_and_a_broken_one_does_not(scene):
    hidden = scene.server.add_channel("hidden")
    hidden.set_permissions(scene.server.everyone, view_channel=False)
    scene.configure(servers={4242: {}})
    process = await scene.deployment.start()
    await process.logged("names server 4242")
    channels = {scene.general.id: {"mode": "active"}, hidden.id: {"mode": "active"}, 777: {}}
    scene.configure(servers={scene.server.id: {"channels": channels}})
    await process.logged(f"names channel {hidden.id}")
    await process.logged("names channel 777")
    assert f"names channel {scene.general.id}" not in process.output
    scene.configure(thresolds={})
    await process.logged("did you mean 'thresholds'")
    scene.talk(scene.general)
    assert (await scene.general.next_from(scene.juno)).content == "sounds good to me"
