"""Language practice through the real engine, runner, store and writer."""

import re

from bot.commands.friends import Friends
from bot.config.persona import Relationship
from bot.domain.events import MessagesDeleted
from bot.domain.member import Terms
from bot.domain.place import dm_place
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, DAY, HOUR, NOON

DM = dm_place("juno", ANA)
MORNING = NOON - 3 * HOUR  # so that twelve hours on is still within the friend's day
TERMS = Terms(Relationship.INSEPARABLE, "UTC", language="Spanish")
PHRASE, OPENER = "tengo hambre", "Ya tengo hambre! What is cooking?"


def teacher(body):
    system, *_, last = (message["content"] for message in body["messages"])
    if system.startswith("You mark"):
        marks = [f"[{at}] WRONG | soy hambre | {PHRASE} | I am hungry" for at in re.findall(r"\[(\d+)\] yo soy", last)]
        marks += [f"[{at}] RIGHT | {PHRASE} | {PHRASE}" for at in re.findall(r"\[(\d+)\] yo tengo", last)]
        return "\n".join(marks) or "NONE"
    if system.startswith("You take notes"):
        told = re.findall(r"^(\[\d+\] \w+): (I .+)", last, re.MULTILINE)
        return "\n".join(f"{speaker} {text}" for speaker, text in told) or "NONE"
    if "text first" not in last:
        return "sounds good to me"
    return OPENER if PHRASE in last else "How is the cello coming along?"


def opener_notes(bench):
    """The last line of each check-in's prompt."""
    return [note for prompt in bench.model.prompts if "text first" in (note := prompt.splitlines()[-1])]


async def fumble(bench):
    bench.model.answer(teacher)
    await Friends(bench.runner).set("juno", ANA, TERMS)
    return bench.say(ANA, "yo soy hambre", DM)


async def test_a_fumbled_phrase_is_in_an_opener_when_it_is_due_and_not_before(tmp_path):
    async with open_bench(tmp_path, start=MORNING) as bench:
        await fumble(bench)
        bench.say(ANA, "I am learning the cello", DM)
        await bench.wait(12 * HOUR - 1)
        [early] = opener_notes(bench)
        assert "cello" in early
        assert not any(PHRASE in prompt for prompt in bench.model.prompts)
        ids, now = bench.transport.ids, bench.clock.now()
    async with open_bench(tmp_path, start=now, ids=ids) as bench:
        bench.model.answer(teacher)
        await bench.wait(20 * HOUR)
        [due] = opener_notes(bench)
        assert f'"{PHRASE}"' in due
        assert " ".join(bench.texts) == OPENER
        assert {posted.place.key for posted in bench.transport.sent} == {DM.key}


async def test_a_phrase_used_well_stays_away_for_longer(tmp_path):
    async with open_bench(tmp_path, start=MORNING) as bench:
        await fumble(bench)
        for _ in range(2):
            await bench.wait(DAY)
            bench.say(ANA, "yo tengo hambre", DM)
        await bench.wait(HOUR)
        [phrase], before = await bench.runner.services.practice.about(ANA), len(opener_notes(bench))
        assert phrase.due > bench.clock.now() + DAY
        await bench.runner.run_until(phrase.due - 1)
        assert len(opener_notes(bench)) == before
        await bench.wait(DAY)
        assert PHRASE in opener_notes(bench)[before]


async def test_deleting_the_message_or_ending_the_friendship_erases_the_phrase(tmp_path):
    async with open_bench(tmp_path, start=MORNING) as bench:
        about = bench.runner.services.practice.about
        said = await fumble(bench)
        await bench.wait(HOUR)
        assert await about(ANA)
        bench.runner.submit(MessagesDeleted(DM, frozenset({said.id})))
        await bench.wait(HOUR)
        assert not await about(ANA)
        await fumble(bench)
        await bench.wait(HOUR)
        assert await about(ANA)
        await Friends(bench.runner).end("juno", ANA)
        await bench.wait(2 * DAY)
        assert not await about(ANA)
        assert not opener_notes(bench)


async def test_a_message_that_is_deleted_while_the_model_marks_it_leaves_no_phrase(tmp_path):
    def deletes_meanwhile(body):
        if body["messages"][0]["content"].startswith("You mark"):
            bench.runner.submit(MessagesDeleted(DM, frozenset({said.id})))
        return teacher(body)

    async with open_bench(tmp_path, start=MORNING) as bench:
        said = await fumble(bench)
        bench.model.answer(deletes_meanwhile)
        await bench.wait(HOUR)
        assert any(prompt.startswith("You mark") for prompt in bench.model.prompts)
        assert await bench.runner.services.practice.about(ANA) == []
