"""Memory through the real runner, store and summariser."""

import asyncio
import json
import re
from itertools import count

import pytest

from bot.base.errors import UserError
from bot.commands.admin import Commands
from bot.config.settings import Actions, Mode
from bot.domain import events
from bot.domain.events import MessageEdited, MessagesDeleted, SetMode
from bot.domain.place import dm_place
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, CHANNEL, CLEO, DAY, HOUR, MINUTE, NOON, SERVER

QUIET = {"actions": {"join": False, "fomo": False, "break_silence": False}}
EXAM, MOVE = "I have my chemistry exam tomorrow", "I am moving to Lisbon next month"


async def kept(bench, member):
    return " ".join(item.text for item in await bench.runner.services.memory.about(member)).lower()


async def ask(bench, text, **details):
    bench.mention(BEN, text, **details)
    await bench.wait(MINUTE)
    return bench.model.prompts[-1]


async def test_a_summary_waits_for_the_end_and_covers_more_than_ram_holds(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        bench.say(ANA, EXAM)
        for _ in range(250):
            bench.say(BEN, "ok")
        bench.say(BEN, MOVE)
        await bench.wait(14 * MINUTE)
        assert not bench.model.requests
        await bench.wait(2 * MINUTE)
        assert "exam" in await kept(bench, ANA)
        assert "lisbon" in await kept(bench, BEN)
        calls = len(bench.model.requests)
        await bench.wait(7 * DAY)
        assert len(bench.model.requests) == calls


async def test_a_failed_summary_is_tried_later_even_after_a_restart(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        bench.model.fail(400)
        bench.say(ANA, EXAM)
        await bench.wait(HOUR)
        assert 1 < sum(EXAM in prompt for prompt in bench.model.prompts) < 6
        history = bench.transport.messages
    async with open_bench(tmp_path, start=NOON + DAY, ids=count(5000), **QUIET) as bench:
        bench.transport.messages += history
        await bench.wait(2 * MINUTE)
        bench.transport.messages.clear()
        assert "chemistry" in await ask(bench, "@Juno how did ana's exam go?")


@pytest.mark.parametrize(
    "settings", [{"default_mode": "mentions"}, {"default_mode": "shadow"}, {"memory": {"enabled": False}}]
)
async def test_only_active_channels_are_summarised(tmp_path, settings):
    async with open_bench(tmp_path, **QUIET, **settings) as bench:
        bench.say(ANA, EXAM)
        await bench.wait(HOUR)
        assert not bench.model.requests


async def test_what_was_written_while_it_was_off_is_never_read(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        bench.say(BEN, "ok")
        bench.runner.submit(SetMode(SERVER, CHANNEL, Mode.OFF))
        bench.say(ANA, EXAM)
        bench.runner.submit(SetMode(SERVER, CHANNEL, Mode.ACTIVE))
        bench.say(BEN, MOVE)
        await bench.wait(HOUR)
        assert "Lisbon" in bench.model.prompts[0]
        assert "exam" not in bench.model.prompts[0].replace("example", "")


@pytest.mark.parametrize("edited", [False, True])
async def test_a_deleted_or_edited_message_takes_only_its_own_items(tmp_path, edited):
    async with open_bench(tmp_path, **QUIET) as bench:
        exam = bench.say(ANA, EXAM)
        bench.say(BEN, MOVE)
        await bench.wait(2 * DAY)
        gone = (
            MessageEdited(bench.place, exam.id, "-") if edited else MessagesDeleted(bench.place, frozenset({exam.id}))
        )
        bench.runner.submit(gone)
        await bench.wait(1)
        assert (await kept(bench, ANA), "lisbon" in await kept(bench, BEN)) == ("", True)


async def test_summaries_expire_and_facts_do_not(tmp_path):
    async with open_bench(tmp_path, memory={"keep": "2d"}, **QUIET) as bench:
        bench.say(ANA, EXAM)
        await Commands(bench.runner).privacy.remember(bench.place, ANA, "ana", "I play the oboe")
        await bench.wait(3 * DAY)
        assert await kept(bench, ANA) == "i play the oboe"


async def test_erasing_leaves_no_trace_and_the_history_does_not_bring_it_back(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        privacy = Commands(bench.runner).privacy
        bench.say(BEN, MOVE)
        bench.mention(ANA, f"@Juno {EXAM}")
        bench.say(ANA, EXAM, dm_place("juno", ANA))
        await bench.wait(HOUR)
        assert "exam" in await privacy.show(bench.place, ANA)
        exported = json.loads(await privacy.export(ANA))
        assert len(exported["memories"]) == 2
        assert {record["kind"] for record in exported["state"]} == {"room", "acquaintance"}
        await privacy.erase(ANA)
        assert {key: kept for key, kept in json.loads(await privacy.export(ANA)).items() if kept} == {
            "member": str(ANA),
        }
        assert not re.search(rf"\b{ANA}\b", repr(await bench.runner.services.state.load()))
        history = bench.transport.messages
    async with open_bench(tmp_path, start=NOON + DAY, ids=count(5000), **QUIET) as bench:
        bench.transport.messages += history
        prompt = await ask(bench, "@Juno any news on the move or the test?")
        assert "Lisbon" in prompt
        assert "chemistry" not in prompt


async def test_an_opted_out_members_text_reaches_no_model_even_after_they_opt_in(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        privacy = Commands(bench.runner).privacy
        bench.say(BEN, MOVE)
        await privacy.opt_out(ANA)
        bench.mention(ANA, f"@Juno {EXAM}")
        with pytest.raises(UserError, match="opted out"):
            await privacy.remember(bench.place, ANA, "ana", "I play the oboe")
        await bench.wait(MINUTE)
        assert not bench.texts
        await privacy.opt_in(ANA)
        bench.mention(ANA, "@Juno back again?")
        await bench.wait(HOUR)
        assert len(bench.texts) == 1
        assert "chemistry" not in "".join(bench.model.prompts)


async def test_forget_also_drops_the_conversation_that_awaits_its_summary(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        bench.say(ANA, EXAM)
        await bench.wait(HOUR)
        bench.say(BEN, MOVE)
        await Commands(bench.runner).privacy.forget(bench.place)
        await bench.wait(HOUR)
        assert await kept(bench, ANA) + await kept(bench, BEN) == ""


async def test_a_reminder_delivered_after_an_opt_out_reaches_no_model(tmp_path):
    async with open_bench(tmp_path, **QUIET) as bench:
        await Commands(bench.runner).privacy.opt_out(ANA)
        bench.say(CLEO, "@ana ⏰ chemistry", persona="juno", addressees=frozenset({ANA}))
        assert "chemistry" not in await ask(bench, "@Juno what was that?")


@pytest.mark.parametrize("how", ["member", "message", "room", "server"])
async def test_what_is_erased_while_the_model_writes_is_not_kept_afterwards(tmp_path, how):
    async with open_bench(tmp_path, actions=dict.fromkeys(Actions.model_fields, False)) as bench:
        told = bench.say(ANA, "I got a new bike")
        bench.say(BEN, "I got a new kite")
        bench.model.hang()
        waiting = asyncio.create_task(bench.wait(HOUR))
        await bench.model.wait_for_requests(1)
        erasures = {
            "member": events.EraseMember(ANA),
            "message": events.MessagesDeleted(bench.place, frozenset({told.id})),
            "room": events.ForgetRoom(bench.place),
            "server": events.ServerLeft("juno", SERVER),
        }
        await bench.runner.apply(erasures[how])
        bench.model.release()
        await waiting
        kept = [await bench.runner.services.memory.about(member) for member in (ANA, BEN)]
        assert list(map(len, kept)) == [0, how in ("member", "message")]
