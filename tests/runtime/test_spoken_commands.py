"""Reminders and check-ins where they meet ordinary talk."""

import pytest

from bot.commands.admin import Commands
from bot.config.persona import Relationship
from bot.domain.events import SendFault
from bot.domain.member import Terms
from bot.domain.place import dm_place
from bot.domain.transport import SendError
from bot.terminal.room import TerminalRoom
from bot.terminal.screen import Screen
from bot.terminal.session import Session
from tests.support.bench import open_bench, takes_notes
from tests.support.engine_scene import ANA, BEN, DAY, HOUR, MINUTE, NOON

DM = dm_place("juno", ANA)
CLOSE = Terms(Relationship.CLOSE_FRIEND, "UTC")


async def dues(bench):
    return [one.due for one in (await bench.runner.services.reminders.about(ANA)).reminders]


@pytest.mark.parametrize("text", ["yes", "night!", "1 sec"])
async def test_words_to_another_member_move_no_reminder(tmp_path, text):
    async with open_bench(tmp_path) as bench:
        bench.mention(ANA, "@Juno remind me at 11pm to take my pills")
        await bench.wait(MINUTE)
        before = await dues(bench)
        asked = bench.say(BEN, "ana are you coming on saturday?")
        await bench.wait(10)
        bench.say(ANA, text, reply_to=asked.id, addressees=frozenset({BEN}))
        await bench.wait(10)
        assert (await dues(bench), bench.texts[1:]) == (before, [])


async def test_a_yes_to_a_later_question_moves_no_reminder(tmp_path):
    async with open_bench(tmp_path) as bench:
        bench.say(ANA, "remind me at 11pm to take my pills", DM)
        await bench.wait(MINUTE)
        before = await dues(bench)
        bench.model.answer("oh nice, did you like it?")
        bench.say(ANA, "anyway I saw Dune", DM)
        await bench.wait(MINUTE)
        bench.say(ANA, "yes", DM)
        await bench.wait(10)
        assert await dues(bench) == before, bench.texts


async def test_a_grumble_cancels_no_reminder(tmp_path):
    async with open_bench(tmp_path) as bench:
        bench.say(ANA, "remind me friday at 3pm to submit the tax form", DM)
        await bench.wait(DAY)
        bench.model.answer("how is the dentist thing?")
        bench.say(ANA, "hello", DM)
        await bench.wait(MINUTE)
        bench.say(ANA, "ugh stop reminding me about it", DM)
        await bench.wait(MINUTE)
        assert await dues(bench), bench.texts


@pytest.mark.parametrize(
    "text",
    [
        "don't forget to remind me at 5pm to call mum",
        "remember to remind me at 5pm to call mum",
        "i want to set a reminder for 5pm",
    ],
)
async def test_plain_requests_reach_the_desk(tmp_path, text):
    async with open_bench(tmp_path) as bench:
        bench.say(ANA, text, DM)
        await bench.wait(MINUTE)
        assert await dues(bench)


async def test_only_mornings_holds_no_late_reminder_for_a_day(tmp_path):
    start = NOON - 2 * HOUR
    async with open_bench(tmp_path, start=start) as bench:
        await Commands(bench.runner).friends.set("juno", ANA, CLOSE)
        bench.say(ANA, "only text me in the mornings", DM)
        await bench.wait(MINUTE)
        bench.say(ANA, "remind me at 11:55am to leave for the airport", DM)
        await bench.wait(MINUTE)
        assert await dues(bench)
    async with open_bench(tmp_path, start=NOON + 2 * MINUTE) as bench:
        await bench.wait(HOUR)
        assert any("airport" in text for text in bench.texts)


async def test_only_mornings_does_not_call_3pm_night(tmp_path):
    async with open_bench(tmp_path) as bench:
        await Commands(bench.runner).friends.set("juno", ANA, CLOSE)
        bench.say(ANA, "only text me in the mornings", DM)
        await bench.wait(MINUTE)
        bench.say(ANA, "remind me at 3pm to call mum", DM)
        await bench.wait(MINUTE)
        assert "outside the waking hours" not in bench.texts[-1]


async def test_a_check_in_that_discord_did_not_take_is_tried_again(tmp_path):
    async with open_bench(tmp_path) as bench:
        bench.model.answer(takes_notes(lambda _: "how did the chemistry exam go?"))
        bench.model.answer("good luck", times=1)
        await Commands(bench.runner).friends.set("juno", ANA, CLOSE)
        bench.say(ANA, "I have my chemistry exam on thursday", DM)
        await bench.wait(HOUR)
        bench.transport.faults[DM.key] = SendError(SendFault.TRANSIENT, "503")
        for _ in range(200):
            await bench.wait(HOUR)
            if any(decision.reason == "send_failed" for decision in bench.decisions):
                break
        else:
            raise RuntimeError("the rig never tried")
        bench.transport.faults.clear()
        await bench.wait(5 * DAY)
        assert len(bench.texts) == 2, [decision.reason for decision in bench.decisions][-3:]


async def test_a_friends_new_time_zone_holds_for_reminders(tmp_path):
    async with open_bench(tmp_path) as bench:
        await bench.runner.services.reminders.keep_zone(ANA, "Europe/Berlin")
        await Commands(bench.runner).friends.set("juno", ANA, Terms(Relationship.FRIEND, "America/New_York"))
        bench.say(ANA, "remind me tomorrow at 3pm to call mum", DM)
        await bench.wait(MINUTE)
        assert "New_York" in bench.texts[-1]


async def test_the_terminal_cancels_a_reminder(tmp_path):
    async with open_bench(tmp_path) as bench:
        room = TerminalRoom(bench.runner, Screen(bench.runner.config))
        session = Session(room)
        for line in ("/remind in 20m to stretch", "/remind cancel 1"):
            await session.enter(line)
            await bench.wait(30)
        assert not (await bench.runner.services.reminders.about(1)).reminders, bench.texts
