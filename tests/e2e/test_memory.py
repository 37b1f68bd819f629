"""What it remembers, and where, with the real process and real embeddings."""

import asyncio
import itertools
import json
import signal

import pytest

from bot.base.durations import DAY_S
from tests.e2e.recall import kept_about, poll, prepare, prompt_for, remembered
from tests.support.process import CHECKOUT
from tests.support.small_model import SMALL_MODEL, small_model_env, small_model_file

pytestmark = pytest.mark.slow

EXAM = "ugh, i have my chemistry exam tomorrow morning and i still have two chapters to go"
PUPPY = "we are finally picking up our new puppy on saturday"
NOTES = {EXAM: "ana has a chemistry exam tomorrow morning", PUPPY: "ben is picking up a new puppy on saturday"}


def other_talk(count):
    lines = (json.loads(line)["text"] for line in (CHECKOUT / "samples/game-night.jsonl").read_text().splitlines())
    return itertools.islice(itertools.cycle(text for text in lines if text and "juno" not in text.lower()), count)


@pytest.mark.parametrize("first_day", ["built-in model", "endpoint, killed before the summary"])
async def test_an_exam_is_recalled_the_next_day_when_it_matters(scene, first_day):
    ana, general = scene.ana, scene.general
    if first_day == "built-in model":
        await asyncio.to_thread(small_model_file)
        scene.deployment.env |= small_model_env()
        await prepare(scene, NOTES, llm={"model": SMALL_MODEL})
    else:
        await prepare(scene, NOTES, memory={"after": "15m"})
    process = await scene.deployment.start()
    ana.say(general, EXAM)
    scene.talk(general, other_talk(150))
    scene.ben.say(general, PUPPY)
    scene.talk(general, other_talk(49))
    if first_day == "built-in model":
        await remembered(scene, ana, "exam")
        assert await process.stop() == 0
    else:
        await ana.slash(scene.juno, general, "mood", name="eager")  # answered once all before it is on disk
        assert await kept_about(scene, ana) == []
        await process.stop(signal.SIGKILL)

    scene.discord.ids.ahead_s = DAY_S
    await prepare(scene, NOTES, llm={"base_url": scene.model.url, "model": "any"})
    process = await scene.deployment.start()
    await remembered(scene, ana, "exam")
    await remembered(scene, scene.ben, "puppy")

    async def recalls_by_meaning():
        unrelated = await prompt_for(
            scene, scene.server.add_channel("pets"), scene.cy, "what is a good name for a dog?"
        )
        assert "chemistry" not in unrelated
        return "puppy" in unrelated

    await poll(recalls_by_meaning, "the embedding model, which no reply waits for", times=40)
    assert "chemistry exam" in await prompt_for(scene, general, ana, "just got out of the test, do you think i passed?")
    assert await process.stop() == 0
    assert "WARNING" not in process.output


async def test_a_memory_stays_with_those_who_could_read_it(scene):
    ana, juno = scene.ana, scene.juno
    staff = scene.server.add_channel("staff", private=True)
    elsewhere = scene.discord.add_server("Elsewhere", juno)
    elsewhere.add_member(ana.user)
    trips = {"Lisbon": scene.general, "Oslo": staff, "Cairo": elsewhere.add_channel("chat"), "Quito": ana.dm(juno)}
    told = {city: f"i am going on a trip to {city} next month with my sister" for city in trips}
    await prepare(
        scene,
        {text: f"ana plans a trip to {city} next month" for city, text in told.items()},
        servers={scene.server.id: {"channels": {staff.id: {"mode": "active"}}}},
    )
    await scene.deployment.start()
    for city, channel in trips.items():
        ana.say(channel, told[city])
    for city in trips:
        await remembered(scene, ana, city)

    tries = itertools.count(1)  # each question differs, as an earlier one may still be written again

    async def recalled_in(channel):
        prompt = await prompt_for(scene, channel, ana, f"where is my trip going to be? (try {next(tries)})")
        return {city for city in trips if city in prompt}

    assert await recalled_in(scene.server.add_channel("public")) == {"Lisbon"}
    assert await recalled_in(scene.server.add_channel("staff too", private=True)) == {"Lisbon", "Oslo"}
    assert await recalled_in(elsewhere.add_channel("public")) == {"Cairo"}
    assert await recalled_in(ana.dm(juno)) == {"Quito"}
    scene.general.set_permissions(scene.server.everyone, view_channel=False)
    scene.general.set_permissions(juno, view_channel=True)
    assert await recalled_in(scene.server.add_channel("public")) == set()


async def test_a_memory_goes_with_its_message_or_its_channel_even_after_a_restart(scene):
    ana, general = scene.ana, scene.general
    doomed, forum, thread = scene.server.add_channel("doomed"), scene.server.add_channel("old"), general.add_thread("t")
    places = {
        "Lisbon": general,
        "Oslo": general,
        "Cairo": doomed,
        "Quito": ana.dm(scene.juno),
        "Hanoi": thread,
        "Turin": forum.add_thread("post"),
        "Perth": scene.lobby,
    }
    told = {city: f"i am going on a trip to {city} next month" for city in places}
    await prepare(scene, {text: f"ana plans a {city} trip next month" for city, text in told.items()})
    process = await scene.deployment.start()
    said = {city: ana.say(channel, told[city]) for city, channel in places.items()}
    for city in places:
        await remembered(scene, ana, city)
    await process.stop()
    for archived in (thread, places["Turin"]):
        archived.edit(archived=True)

    await scene.deployment.start()
    said["Perth"].update(pinned=True)
    said["Lisbon"].edit("never mind")
    for gone in (said["Oslo"], said["Quito"], said["Hanoi"], doomed, forum):
        gone.delete()

    async def left():
        kept = " ".join(await kept_about(scene, ana))
        return [city for city in places if city in kept]

    async def all_are_gone():
        return len(await left()) <= 1

    await poll(all_are_gone, "the deletions")
    assert await left() == ["Perth"]


async def test_a_member_corrects_it_in_words(scene):
    await prepare(scene, {})
    process = await scene.deployment.start()
    for said, answer in (
        ("remember that I live in Leeds", "I'll remember `I live in Leeds`"),
        ("remember that I have two cats", "I'll remember `I have two cats`"),
        ("remember that I moved to York", "I'll remember `I moved to York`"),
        ("please forget that I have cats", "forgotten `I have two cats`"),
    ):
        assert answer in (await scene.ask(text=said)).content
    await scene.ask(text="remember that time we went bowling?")
    assert "I moved to York" in str(await kept_about(scene, scene.ana))
    assert len(await kept_about(scene, scene.ana)) == 2
    assert await process.stop() == 0
    assert "York" not in process.output
