"""Through the real process: every reminder arrives, once."""

import asyncio
import signal

import pytest

pytestmark = pytest.mark.slow


async def remind(scene, when, text):
    await scene.ben.slash(scene.juno, scene.general, "remind set", when=when, text=text)


async def delivered(scene, process):
    """All that was posted, once the bot has nothing left to deliver."""
    async with asyncio.timeout(60):
        while "no reminders" not in (await scene.ben.slash(scene.juno, scene.general, "remind list")).text:
            assert process.running
    assert await process.stop() == 0
    assert "Traceback" not in process.output
    assert "marmalade" not in process.output
    return [message.content for message in scene.general.sent_by(scene.juno) if "⏰" in message.content]


async def test_with_the_model_down_they_are_set_in_chat_and_outlive_kill_9(scene):
    scene.model.fail()
    process = await scene.deployment.start()
    assert "When" in (await scene.ask(member=scene.ben, text="remind me to buy marmalade")).content
    scene.ben.say(scene.general, "in 20 minutes")
    assert ":R>" in (await scene.general.next_from(scene.juno)).content
    await process.stop(signal.SIGKILL)

    scene.discord.ids.ahead_s = 3600
    process = await scene.deployment.start()
    await remind(scene, "in 1s", "stretch")
    missed, punctual = sorted(await delivered(scene, process), key=lambda text: "stretch" in text)
    assert missed.endswith(": buy marmalade\n-# Sorry, this is late.")
    assert punctual.endswith(":t>: stretch")
    assert not scene.model.requests


@pytest.mark.parametrize(
    ("nonce_is_alive", "reads_history", "copies"),
    [(True, False, 1), (False, True, 1), (False, False, 2)],
)
async def test_kill_9_between_discords_acceptance_and_our_commit(scene, nonce_is_alive, reads_history, copies):
    """With neither the nonce nor the history to go by, a double is chosen over a loss."""
    scene.general.set_permissions(scene.juno, read_message_history=reads_history)
    process = await scene.deployment.start()
    held = scene.discord.faults.hold("POST", f"/{scene.general.id}/messages")
    await remind(scene, "in 1s", "marmalade")
    await held.reached()
    await process.stop(signal.SIGKILL)

    if not nonce_is_alive:
        scene.discord.nonce_life_s, scene.discord.ids.ahead_s = 0, 3600
        for number in range(150):
            scene.cy.say(scene.general, f"line {number}")
    assert len(await delivered(scene, await scene.deployment.start())) == copies


async def test_kill_9_after_our_note_and_before_discords_acceptance(scene):
    process = await scene.deployment.start()
    refused = scene.discord.faults.rate_limit("POST", f"/{scene.general.id}/messages", 20)
    await remind(scene, "in 1s", "marmalade")
    await refused.reached()
    await process.stop(signal.SIGKILL)
    assert not scene.general.sent_by(scene.juno)
    assert len(await delivered(scene, await scene.deployment.start())) == 1


async def test_a_group_reminder_about_a_message_is_moved_and_posted_once_without_a_ping(scene):
    scene.model.fail()
    process = await scene.deployment.start()
    plan = scene.ana.say(scene.general, "raid plan: we go left")
    scene.ben.say(scene.general, f"{scene.juno.mention} remind us about this in 2 hours", reply_to=plan)
    assert "pings only those" in (await scene.general.next_from(scene.juno)).content
    scene.ben.say(scene.general, "actually make it 20m")
    assert (await scene.general.next_from(scene.juno)).content.startswith("Moved")
    await process.stop()

    scene.discord.ids.ahead_s = 3600
    held = scene.discord.faults.hold("POST", f"/{scene.general.id}/messages")
    process = await scene.deployment.start()
    await held.reached()
    await process.stop(signal.SIGKILL)
    [posted] = await delivered(scene, await scene.deployment.start())
    assert plan.link in posted
    assert scene.general.sent_by(scene.juno)[-1].request["allowed_mentions"] == {"parse": []}


async def listed(scene, member):
    return (await member.slash(scene.juno, scene.general, "remind list")).text


async def test_a_confirmations_buttons_move_and_cancel_it_after_a_restart_and_for_its_member_only(scene):
    process = await scene.deployment.start()
    confirmation = await scene.ask(member=scene.ben, text="remind me in 2h to buy marmalade")
    await process.stop()
    await scene.deployment.start()
    for label in ("Change", "Cancel"):
        assert "somebody else" in (await scene.cy.press(confirmation, label)).text
    before = await listed(scene, scene.ben)
    question = await (await scene.ben.press(confirmation, "Change")).submit({"When?": "whenever"})
    assert (question.ephemeral, await listed(scene, scene.ben)) == (True, before)
    await (await scene.ben.press(confirmation, "Change")).submit({"When?": "1h later"})
    assert confirmation.content.startswith("Moved your reminder")
    assert await listed(scene, scene.ben) != before
    await scene.ben.press(confirmation, "Cancel")
    assert (confirmation.content.split()[0], confirmation.fields["components"]) == ("Cancelled", [])
    assert "no reminders" in await listed(scene, scene.ben)


async def test_a_delivery_is_snoozed_by_its_button_and_after_a_restart_the_new_one_links_to_it(scene):
    process = await scene.deployment.start()
    await remind(scene, "in 1s", "stretch")
    first = await scene.general.next_from(scene.juno)
    snoozed = await (await scene.ben.press(first, "Another time")).submit({"When?": "in 3s"})
    assert (snoozed.ephemeral, "stretch" in snoozed.text) == (True, True), snoozed.text
    second = await scene.general.next_from(scene.juno)
    assert first.content.endswith(": stretch")
    assert second.content.endswith(": stretch")
    await delivered(scene, process)
    await scene.deployment.start()
    assert f"/{second.id}" in (await scene.ben.press(second, "Snooze 10 minutes")).text


async def test_a_group_reminder_pings_those_who_asked_for_that_and_are_not_erased(scene):
    process = await scene.deployment.start()
    await scene.ben.slash(scene.juno, scene.general, "remind set", when="in 20m", text="raid @everyone", everyone=True)
    posted = await scene.general.next_from(scene.juno)
    for member in (scene.ana, scene.cy, scene.ben):
        assert "will ping you" in (await member.press(posted, "Ping me too")).text
    assert "no longer" in (await scene.ben.press(posted, "Ping me too")).text
    await (await scene.cy.slash(scene.juno, scene.general, "me erase")).click("Erase")
    await process.stop()
    scene.discord.ids.ahead_s = 20 * 60
    await scene.deployment.start()
    delivery = await scene.general.next_from(scene.juno)
    assert delivery.content.endswith(f"raid @everyone\n{scene.ana.mention}")
    assert delivery.request["allowed_mentions"] == {"parse": [], "users": [scene.ana.id]}
    while "no reminders" not in await listed(scene, scene.ben):
        pass
    assert "delivered or cancelled" in (await scene.cy.press(posted, "Ping me too")).text
