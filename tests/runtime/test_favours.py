"""Facts and changes to reminders, asked for in words, as the member reads them."""

import pytest

from bot.commands.admin import Commands
from bot.domain.events import EraseMember
from bot.domain.member import Asker, Remember
from bot.domain.place import dm_place
from bot.tools import own
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, DAY, HOUR, MINUTE, NOON, channel

DM = dm_place("juno", ANA)
CHAT = "sounds good to me"


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        await bench.runner.services.reader.prepare()
        yield bench


async def tell(bench, text, member=ANA, *, addressed=True, **details):
    """What it answers."""
    before = len(bench.texts)
    bench.mention(member, f"@Juno {text}", **details) if addressed else bench.say(member, text, **details)
    await bench.wait(20)
    return "\n".join(bench.texts[before:])


async def kept(bench, member=ANA):
    return [one.text for one in await bench.runner.services.memory.about(member)]


async def dues(bench):
    return [(one.due - NOON) / HOUR for one in (await bench.runner.services.reminders.about(ANA)).reminders]


async def test_a_fact_is_kept_and_forgotten_without_a_model(bench):
    assert (await tell(bench, "remember that I live in Leeds")).startswith("I'll remember `I live in Leeds`")
    await tell(bench, "remember that I play chess")
    assert "I also have `I live in Leeds`" in await tell(bench, "remember that I live in York")
    assert "nothing like that" in await tell(bench, "forget that Ana plays chess", BEN)
    assert "forgotten `I play chess`" in await tell(bench, "forget that I play chess")
    assert not bench.model.requests
    await bench.wait(DAY)
    assert await kept(bench) == ["I live in Leeds", "I live in York"]


@pytest.mark.parametrize("undo", ["forget that", "actually, forget what I just said"])
async def test_a_fact_that_was_just_given_can_be_taken_back(bench, undo):
    await tell(bench, "remember that I play chess")
    assert "forgotten" in await tell(bench, undo)
    assert await kept(bench) == []


@pytest.mark.parametrize("said", ["remember that time we went bowling?", "forget it", "forget that", "make it 9pm"])
async def test_talk_goes_to_the_model(bench, said):
    await tell(bench, "remember that I play chess")
    await tell(bench, "which opening is best?")
    bench.model.answer("bowling at nine")
    assert await tell(bench, said) == "bowling at nine"
    assert await kept(bench) == ["I play chess"]


async def test_what_is_forgotten_before_its_summary_never_becomes_a_note(bench):
    await tell(bench, "I have my chemistry exam on friday", place=DM)
    await tell(bench, "I got a new bike", place=DM)
    assert "won't make one" in await tell(bench, "forget about my exam", place=DM)
    await bench.wait(DAY)
    assert await kept(bench) == ["ana said: got a new bike"]


async def test_what_was_told_in_another_channel_is_not_quoted(bench):
    await tell(bench, "remember that I live in Leeds", place=channel(11, private=True))
    answer = await tell(bench, "forget where I live")
    assert ("forgotten 1 earlier item" in answer, "Leeds" in answer, await kept(bench)) == (True, False, [])


@pytest.mark.parametrize(
    "fact",
    [
        "I have diabetes",
        "my password is hunter2",
        "I owe the bank 9000 euros",
        "I live in Baker Street",
        "I live in debt",
    ],
)
async def test_what_is_sensitive_is_not_kept_and_it_says_so(bench, fact):
    assert (await tell(bench, f"remember that {fact}")).startswith("I haven't kept that")
    await bench.wait(DAY)
    assert await kept(bench) == []


async def test_distress_gets_an_answer_and_no_receipt(bench):
    assert "kept" not in await tell(bench, "remember that I want to kill myself")
    assert (await kept(bench), bool(bench.texts)) == ([], True)


async def test_nothing_is_kept_after_an_opt_out(bench):
    await Commands(bench.runner).privacy.opt_out(ANA)
    assert await tell(bench, "remember that I play chess") == ""
    refusal = await bench.runner.favours.answer_in_chat(
        Remember(Asker("juno", bench.place, ANA, "ana"), "I play chess")
    )
    assert "opted out" in refusal.text
    assert await kept(bench) == []


@pytest.mark.parametrize("addressed", [True, False])
async def test_a_reminder_is_moved_and_snoozed(bench, addressed):
    await tell(bench, "remind me at 6pm to cook")
    await tell(bench, "nice weather", BEN, addressed=False)
    assert (await tell(bench, "actually make it 7pm", addressed=addressed)).startswith("Moved")
    await bench.runner.run_until(NOON + 7 * HOUR)
    assert bench.texts[-1].endswith(": cook")
    await tell(bench, "snooze 30m", addressed=addressed)
    assert await dues(bench) == [7.5]
    assert CHAT not in bench.texts


async def test_words_that_may_be_for_another_member_change_nothing(bench):
    await tell(bench, "remind me at 6pm to cook")
    await tell(bench, "game at 8?", BEN, addressed=False)
    assert await tell(bench, "actually make it 9pm", addressed=False) == ""
    assert await tell(bench, "snooze 10m", BEN, addressed=False) == ""
    assert await dues(bench) == [6]


async def test_once_the_talk_has_moved_on_it_means_something_else(bench):
    await tell(bench, "remind me at 6pm to cook")
    await tell(bench, "write an invitation for a party at 8pm")
    await tell(bench, "actually make it 9pm")
    assert await dues(bench) == [6]


async def test_a_group_reminder_pings_nobody_until_its_member_opts_out(bench):
    await tell(bench, "remind us every hour to stretch")
    await bench.wait(HOUR)
    await Commands(bench.runner).privacy.opt_out(ANA)
    await bench.wait(HOUR)
    assert [text[0] for text in bench.texts[1:]] == ["⏰", "<"]


async def test_in_a_dm_a_reminder_about_a_message_replies_to_it(bench):
    await tell(bench, "remind me about this in 5m", place=DM, reply_to=77)
    await bench.wait(5 * MINUTE)
    assert (bench.transport.sent[-1].text[0], bench.transport.sent[-1].reply_to) == ("⏰", 77)


async def test_a_tool_call_can_be_followed_up_in_words(bench):
    async def call(member, name, **arguments):
        asker, day = Asker("juno", bench.place, member), bench.runner.engine.day_of(bench.place, member)
        [tool] = [tool for tool in own.favours(asker, day, bench.runner.favours.answer_in_chat) if tool.name == name]
        return (await tool.run(arguments)).text

    assert await call(ANA, "set_reminder", when="tomorrow at 7", text="run") == "Do you mean 7am or 7pm?"
    await tell(bench, "7pm", addressed=False)
    await call(ANA, "change_reminder", when="2026-03-04T12:00")
    assert await dues(bench) == [48]
    assert "no such" in await call(BEN, "cancel_reminder", which="#1")
    assert "Cancelled" in await call(ANA, "cancel_reminder")


@pytest.mark.parametrize("ends", ["by time", "by erasure"])
async def test_an_open_question_about_a_time_ends(bench, ends):
    await tell(bench, "@Juno remind me to pay rent")
    await (bench.wait(HOUR) if ends == "by time" else bench.runner.apply(EraseMember(ANA)))
    await bench.wait(1)
    await tell(bench, "5pm", addressed=False)
    assert await dues(bench) == []
