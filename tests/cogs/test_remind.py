import time

import pytest

from tests.support.standin.faults import ALWAYS
from tests.support.waiting import until


async def remind(scene, when="in 1h", text="stretch", channel=None, bot=None, **options):
    return await scene.ben.slash(
        bot or scene.juno, channel or scene.general, "remind set", when=when, text=text, **options
    )


def skip(scene, seconds):
    clock = scene.shared.runner.clock
    clock.skip_to(clock.now() + seconds)


async def test_it_is_set_in_private_and_pings_that_member_only(scene):
    await scene.run()
    await scene.ana.slash(scene.juno, scene.general, "snooze", do_not_disturb=True)
    text = f"tell @everyone and {scene.ana.mention} <@&{scene.server.everyone.id}>"
    assert (await remind(scene, "in 1s", text)).ephemeral
    posted = await scene.general.next_from(scene.juno)
    assert posted.content.startswith(f"{scene.ben.mention} ⏰")
    assert posted.content.endswith(text)
    assert posted.request["allowed_mentions"] == {"parse": [], "users": [scene.ben.id]}
    assert posted.request["enforce_nonce"]
    assert not scene.model.requests


async def test_buttons_settle_the_hour_and_move_it_to_the_morning(scene):
    scene.configure(waking_hours="09:00-21:00")
    await scene.run()
    assert await scene.ben.autocomplete(scene.juno, scene.general, "remind set", timezone="new y") == [
        "America/New_York"
    ]
    asked = await remind(scene, "tomorrow at 7", repeat="weekly", timezone="new york")
    assert asked.text.endswith("\nDo you mean 7am or 7pm?")
    offer = await asked.click("7am")
    assert "07:00 in `America/New_York`" in offer.text
    moved = await offer.click("morning")
    assert ("09:00 in `America/New_York`" in moved.text, moved.ephemeral) == (True, True)
    assert [button["label"] for button in moved.components] == ["Change", "Cancel"]
    assert (await scene.ben.slash(scene.juno, scene.general, "remind list")).text.count("🔁") == 1


async def test_list_and_cancel_are_private_and_ones_own(scene):
    await scene.run()
    await remind(scene, text="see the doctor", channel=scene.ben.dm(scene.juno))
    listed = await scene.ben.slash(scene.juno, scene.general, "remind list")
    assert (listed.ephemeral, "doctor" in listed.text) == (True, True)
    [which] = await scene.ben.autocomplete(scene.juno, scene.general, "remind cancel", which="doc")
    assert await scene.ana.autocomplete(scene.juno, scene.general, "remind cancel", which="") == []
    assert "no such" in (await scene.ana.slash(scene.juno, scene.general, "remind cancel", which=which)).text
    assert "Cancelled" in (await scene.ben.slash(scene.juno, scene.general, "remind cancel", which=which)).text
    for options, refusal in (({"when": "banana"}, "can't read"), ({"timezone": "Mars"}, "not a time zone")):
        assert refusal in (await remind(scene, **options)).text
    assert "no reminders" in (await scene.ben.slash(scene.juno, scene.general, "remind list")).text


async def test_where_it_cannot_be_posted_or_seen_it_goes_by_dm(scene):
    gone, muted, hidden, off, read_only = map(scene.server.add_channel, ("gone", "muted", "hidden", "off", "news"))
    read_only.set_permissions(scene.ben, send_messages=False)
    await scene.run()
    await scene.ana.slash(scene.juno, off, "channel", mode="off")
    for channel in (gone, muted, hidden, off, read_only):
        confirmation = await remind(scene, text=channel.name, channel=channel)
        assert ("by DM" in confirmation.text) == (channel in (off, read_only))
    gone.delete()
    muted.set_permissions(scene.juno, send_messages=False)
    hidden.set_permissions(scene.ben, view_channel=False)
    await scene.ask()
    skip(scene, 3600)
    dm = scene.ben.dm(scene.juno)
    await until(lambda: len(dm.messages) == 5)
    assert {message.content.partition("\n")[0].split()[-1] for message in dm.messages} == {
        "gone",
        "muted",
        "hidden",
        "off",
        "news",
    }


async def test_a_member_who_opted_out_gets_theirs_by_dm(scene):
    await scene.run()
    await scene.ben.slash(scene.juno, scene.general, "me optout")
    assert "by DM" in (await remind(scene, "in 1s")).text
    assert (await scene.ben.dm(scene.juno).next_from(scene.juno)).content.endswith("stretch")


async def test_an_archived_thread_is_reopened_for_it(scene):
    await scene.run()
    thread = scene.general.add_thread("plans")
    await remind(scene, channel=thread)
    thread.edit(archived=True)
    await scene.ask()
    skip(scene, 3600)
    assert (await thread.next_from(scene.juno)).content.endswith("stretch")


async def test_a_lost_answer_is_settled_by_the_history(scene):
    await scene.run()
    scene.discord.nonce_life_s = 0
    scene.discord.faults.fail("POST", f"/{scene.general.id}/messages", 501, times=ALWAYS, accepted=True)
    await remind(scene, "in 1s")
    await until(lambda: scene.discord.calls_to("GET", f"/{scene.general.id}/messages"))
    await until(lambda: scene.shared.runner.services.reminders.timer.next_due() > time.time() + 3600)
    await scene.shared.runner.services.reminders.timer.deliver_due()
    assert "no reminders" in (await scene.ben.slash(scene.juno, scene.general, "remind list")).text
    assert len(scene.general.sent_by(scene.juno)) == 1


@pytest.mark.parametrize("how", ["removed from the config", "kicked"])
async def test_another_persona_delivers_for_one_that_is_gone(scene, how):
    otto = scene.add_persona("otto")
    await scene.run()
    await remind(scene, bot=otto)
    await scene.end()
    if how == "kicked":
        scene.server.kick(otto)
    else:
        del scene.bots["otto"]
        scene.configure()
    scene.events.clear()
    await scene.run("juno")
    skip(scene, 3600)
    assert (await scene.general.next_from(scene.juno)).content.endswith("stretch")


async def test_the_commands_change_snooze_and_keep_a_zone(scene):
    await scene.run()
    ben, where = scene.ben, (scene.juno, scene.general)
    assert "America/New_York" in (await ben.slash(*where, "remind timezone", timezone="EST")).text
    assert "day 1 of every month" in (await remind(scene, "the 1st at 9am", "rent", repeat="monthly")).text
    [which] = await ben.autocomplete(*where, "remind change", which="rent")
    assert "no such" in (await scene.ana.slash(*where, "remind change", which=which, when="10am")).text
    moved = await ben.slash(*where, "remind change", which=which, when="10am")
    assert ("10:00 in `America/New_York`" in moved.text, "day 1 of" in moved.text) == (True, True)
    await ben.slash(*where, "remind cancel", which=which)
    await remind(scene, "in 1s", "tea https://example.org", everyone=True)
    assert "Ping me too" in (await scene.general.next_from(scene.juno)).content
    posted = await scene.general.next_from(scene.juno)
    assert (posted.request["allowed_mentions"], posted.content[-25:]) == ({"parse": []}, "tea <https://example.org>")
    while "no reminders" not in (await ben.slash(*where, "remind list")).text:
        pass
    assert "everyone here" in (await ben.slash(*where, "remind snooze", when="1h")).text


async def test_a_group_reminder_stops_for_a_member_who_has_lost_the_channel(scene):
    await scene.run()
    await remind(scene, everyone=True)
    scene.general.set_permissions(scene.ben, view_channel=False)
    await scene.ask()
    skip(scene, 3600)
    assert "couldn't reach you" in (await scene.ben.dm(scene.juno).next_from(scene.juno)).content
    assert not any("⏰" in message.content for message in scene.general.sent_by(scene.juno))


async def test_a_reply_changes_the_reminder_that_it_replies_to(scene):
    await scene.run()
    first = await scene.ask(member=scene.ben, text="remind me in 2h to cook")
    await scene.ask(member=scene.ben, text="remind me in 3h to eat")
    scene.ben.say(scene.general, "push it back 10m", reply_to=first)
    assert (await scene.general.next_from(scene.juno)).content.endswith("`cook`")
