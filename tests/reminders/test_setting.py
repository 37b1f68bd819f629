import pytest

from bot.base.errors import UserError
from bot.domain.place import dm_place
from tests.support.engine_scene import ANA, BEN, HOUR, NOON, SERVER, channel


async def test_a_confirmation_has_timestamps_and_names_the_zone_of_a_clock_time(rig):
    soon, due = (await rig.set("in 20m")).text, int(NOON + 1200)
    assert f"<t:{due}:F> (<t:{due}:R>)" in soon
    assert "UTC" not in soon
    assert "09:00 in `UTC`.\nIf that isn't your time zone" in (await rig.set("tomorrow 9")).text


async def test_a_members_own_zone_wins_from_then_on_and_for_nobody_else(rig):
    await rig.reminders.keep_zone(ANA, "new york")
    rig.restart()
    assert (await rig.say("remind me tomorrow 9 about rent")).text.endswith("09:00 in `America/New_York`.")
    await rig.set("tomorrow 9", member=BEN)
    assert (await rig.held(), await rig.held(BEN)) == ([("03-03 14:00", "rent")], [("03-03 09:00", "stretch")])
    with pytest.raises(UserError, match="did you mean Europe/Berlin"):
        await rig.reminders.keep_zone(ANA, "Berlinn")


@pytest.mark.parametrize(
    ("time", "answers", "expected"),
    [
        ("", ["in 20m"], "03-02 12:20"),
        ("", ["@Juno friday please", "um, 6pm"], "03-06 18:00"),
        ("tomorrow at 7", ["pm"], "03-03 19:00"),
        ("tomorrow at 7", ["yes", "the evening one"], "03-03 19:00"),
        ("tomorrow at 7", ["in 2 hours"], "03-02 14:00"),
        ("on 3/4 at 7", ["april", "the second one"], "04-03 19:00"),
        ("today at 10am", ["yes please"], "03-03 10:00"),
        ("every other day", ["daily at 10"], "03-03 10:00"),
        ("friday 11pm", ["in the morning"], "03-07 09:00"),
        ("at 3am", ["yes"], "03-03 09:00"),
        ("at 3am", ["no, keep it"], "03-03 03:00"),
        ("friday at 8", ["i meant 8pm"], "03-06 20:00"),
    ],
)
async def test_a_question_in_chat_is_answered_there(rig, time, answers, expected):
    said = await rig.say(f"@Juno can you remind me to pay rent {time}, please?")
    for answer in answers:
        assert said.asks
        said = await rig.say(answer)
    assert not said.asks
    assert await rig.held() == [(expected, "pay rent")]


async def test_a_question_is_one_members_in_one_place(rig):
    await rig.say("remind me to pay rent")
    assert not await rig.say("5pm", member=BEN)
    assert not await rig.say("5pm", place=channel(11))
    assert "no reminder" in (await rig.say("never mind")).text
    assert await rig.held() == await rig.held(BEN) == []


async def test_a_repeat_at_night_moves_to_the_mornings_after(rig):
    offer = await rig.set("every friday 11pm")
    assert "outside the waking hours" in offer.text
    [morning] = offer.question.choices.values()
    assert "days: Saturday." in (await rig.handle(morning)).text
    assert await rig.held() == [("03-07 09:00", "stretch")]
    await rig.cancel("all")
    with pytest.raises(UserError, match="cancelled"):
        await rig.handle(morning)


async def test_the_morning_is_not_offered_to_somebody_who_is_plainly_up(rig):
    await rig.wait(11 * HOUR)
    assert [(await rig.set(when)).asks for when in ("in 20m", "in 4h")] == [False, True]


async def test_chat_shows_and_cancels_only_what_was_set_there(rig):
    await rig.set("in 1h", "see the doctor", dm_place("juno", ANA))
    await rig.set("in 1h", "ban cleo", channel(11))
    await rig.set("in 1h", "doctor who", member=BEN)
    await rig.say("remind me to stretch in 2h")
    await rig.say("remind me to pay rent in 3h")
    shown = (await rig.say("@Juno list my reminders")).text
    assert [word in shown for word in ("stretch", "rent", "doctor", "cleo")] == [True, True, False, False]
    assert "no such reminder" in (await rig.say("cancel my doctor reminder")).text
    assert "rent" in (await rig.say("@Juno cancel that reminder")).text
    assert "stretch" in (await rig.say("stop reminding me to stretch")).text
    assert [text for _, text in await rig.held()] == ["see the doctor", "ban cleo"]


async def test_cancelling_takes_one_of_ones_own(rig):
    for text in ("call mum", "call dad"):
        await rig.set("in 1h", text)
    for member, which, refusal in ((BEN, "#1", "no such"), (ANA, "call", "fits #1, #2"), (ANA, "🙂", "no such")):
        with pytest.raises(UserError, match=refusal):
            await rig.cancel(which, member)
    await rig.cancel("Mum")
    await rig.wait(HOUR)
    assert [posted.text[-8:] for posted in rig.transport.sent] == ["call dad"]


async def test_limits_are_refused_plainly_and_a_full_list_fits_one_message(rig):
    with pytest.raises(UserError, match="500 characters"):
        await rig.set("in 1h", "x" * 501)
    assert "500 characters" in (await rig.say(f"remind me in 1h to {'x ' * 2000}")).text
    for number in range(20):
        await rig.set("5pm", f"{number:`<500}", channel(2**62), repeat="daily")
    assert "the most" in (await rig.say("remind me in 1h")).text
    listing = await rig.listing()
    assert (len(listing) <= 2000, listing.count("\n"), listing.count("`")) == (True, 20, 80)


async def test_erasure_takes_reminders_and_zone(rig):
    await rig.reminders.keep_zone(ANA, "Tokyo")
    for member in (ANA, BEN):
        await rig.set("in 1h", "server", member=member)
        await rig.set("in 1h", "dm", dm_place("juno", member), member)
    await rig.reminders.erase_member(ANA)
    await rig.reminders.erase_server(SERVER)
    assert ((await rig.reminders.about(ANA)).timezone, await rig.held()) == (None, [])
    assert await rig.held(BEN) == [("03-02 13:00", "dm")]
