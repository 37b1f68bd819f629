import logging
from collections import Counter
from itertools import count
from random import Random

import pytest

from bot.base.errors import UserError
from bot.commands.admin import Commands
from bot.domain import notices
from bot.domain.events import Reaction, SendFault
from bot.domain.transport import SendError
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, CLEO, DEV, HOUR, MINUTE, NOON, channel, fresh_thought


async def test_over_a_thousand_messages_model_calls_equal_decisions_to_speak(tmp_path):
    async with open_bench(tmp_path, limits={"unprompted_per_day": 8}, memory={"enabled": False}) as bench:
        numbers, rng = count(), Random(4)
        bench.model.answer(lambda _: fresh_thought(next(numbers)))
        for number in range(1200):
            author = rng.choice((ANA, BEN, CLEO, DEV))
            bench.mention(author) if number % 300 == 299 else bench.say(author)
            await bench.wait(rng.expovariate(1 / 30))
            bench.runner.submit(Reaction(bench.place, number + 1000, ANA, "👍"))
        outcomes = Counter((decision.outcome, decision.unprompted) for decision in bench.decisions)
        assert outcomes["quiet", True] > 20
        assert outcomes["spoke", True] >= 3
        assert outcomes["spoke", False] == 4
        in_words = [decision for decision in bench.decisions if decision.outcome == "spoke" and not decision.reaction]
        repeats = sum(decision.reason == "repeat" for decision in bench.decisions)  # found only once written
        assert len(bench.model.requests) - repeats == len(in_words) == len(bench.texts)


@pytest.mark.parametrize("trouble", ["hang", "fail"])
async def test_a_broken_model_costs_one_notice_and_the_log_names_the_cause(tmp_path, caplog, trouble):
    async with open_bench(tmp_path, llm={"timeout": 0.5}) as bench:
        getattr(bench.model, trouble)()
        bench.mention(ANA, "@Juno a personal anecdote")
        await bench.wait(5)
        assert bench.texts == [notices.MODEL_DOWN]
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert "The model at 127.0.0.1" in record.message
    assert not record.exc_info
    assert "personal anecdote" not in caplog.text


@pytest.mark.parametrize("fault", [SendError(SendFault.FORBIDDEN, "no"), RuntimeError("a bug")])
async def test_a_fault_in_one_channel_does_not_stop_another(tmp_path, fault):
    async with open_bench(tmp_path) as bench:
        bench.transport.faults[bench.place.key] = fault
        bench.mention(ANA)
        bench.mention(BEN, place=channel(20))
        await bench.wait(5)
        assert [posted.place.channel for posted in bench.transport.sent] == [20]


async def test_a_long_answer_arrives_whole(tmp_path):
    async with open_bench(tmp_path) as bench:
        code = "\n".join(f"print('line number {number}')" for number in range(200))
        bench.model.answer(f"Here it is:\n```python\n{code}\n```")
        bench.mention(ANA)
        await bench.wait(5)
        assert all(len(text) <= 2000 and text.count("```") % 2 == 0 for text in bench.texts)
        assert sum(text.count("print(") for text in bench.texts) == 200


async def test_commands_hold_after_a_restart(tmp_path):
    async with open_bench(tmp_path, default_mode="mentions") as bench:
        commands = Commands(bench.runner)
        assert "**bubbly**, pinned" in await commands.mood(bench.place, "juno", " Bubbly", "3h")
        assert "**active**" in await commands.channel(bench.place, "active")
        assert f"<t:{int(NOON + HOUR)}:f>" in await commands.snooze(bench.place, None, False, False)
    async with open_bench(tmp_path, default_mode="mentions", start=NOON + MINUTE) as bench:
        commands = Commands(bench.runner)
        why = commands.why(bench.place)
        assert all(part in why for part in ("**bubbly**", "**active**", "**snoozed**", "so it only answers"))
        await commands.snooze(bench.place, "off", False, False)
        assert "momentum over 0.66" in commands.why(bench.place)


@pytest.mark.parametrize(
    ("name", "duration", "message"),
    [("bubly", None, "Did you mean bubbly"), ("shy", "soon", "cannot read that duration"), ("shy", "30", "30m or 30h")],
)
async def test_a_mistyped_command_names_the_remedy(tmp_path, name, duration, message):
    async with open_bench(tmp_path) as bench:
        with pytest.raises(UserError, match=message):
            await Commands(bench.runner).mood(bench.place, "juno", name, duration)
