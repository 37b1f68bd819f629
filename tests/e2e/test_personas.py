import asyncio
import itertools

import pytest

from tests.e2e.recall import poll
from tests.support.scene import LIVELY_TALK, SHORT_WAITS

pytestmark = pytest.mark.slow

# They call personas by name, as a member would to get an answer.
BAIT = (
    "juno, thin base or thick?",
    "what about garlic knots, otto?",
    "wren, save room for tiramisu",
    "hey otto, bring lemon soda",
    "olives divide people, right wren?",
    "burrata beats mozzarella, ask juno",
    "otto, gnocchi counts as dinner",
    "espresso afterwards, juno?",
    "wren, booking a table seems wise",
    "calzones travel well, otto",
)


async def test_two_personas_share_a_room_without_doubling_or_prompting_each_other(scene):
    juno, otto, general = scene.juno, scene.add_persona("otto"), scene.general
    lively = scene.server.add_channel("lively")
    scene.configure(default_mode="active")
    for answer in ("you should ask juno about that", "what do juno and otto think?", "my lips are sealed", "fine!"):
        scene.model.answer(answer, times=1)
    process = await scene.deployment.start()

    await scene.ask(general, otto)
    scene.talk(lively)
    await process.logged("chose to join in")
    dm = scene.ben.dm(juno)
    scene.ben.say(dm, "just between us?")
    await dm.next_from(juno)
    await scene.ask(general, juno, scene.cy)

    assert await process.stop() == 0
    assert [message.author for message in general.messages if message.author.bot] == [otto, juno]
    assert len(lively.sent_by(juno) + lively.sent_by(otto)) == 1
    assert len(scene.model.requests) == 4
    assert sum("just between us" in prompt for prompt in scene.model.prompts) == 1


async def test_three_personas_in_a_busy_channel_answer_once_each_and_share_one_budget(scene):
    bots, general, budget = [scene.juno, scene.add_persona("otto"), scene.add_persona("wren")], scene.general, 2
    remarks, dee = itertools.cycle(BAIT), scene.server.add_member("dee")
    scene.model.answer(lambda _: next(remarks))
    limits = {
        "unprompted_per_hour": budget,
        "unprompted_per_day": 500,
        "unprompted_per_server_day": 500,
        "share_of_talk": 0.5,
        "allowance": 10,
    }
    scene.configure(default_mode="active", limits=limits, thresholds=SHORT_WAITS | {"patience": 4})
    process = await scene.deployment.start()

    def spoken():
        """Who made each of the bots' messages and reactions, in order."""
        calls = [call for call in scene.discord.calls if call.method != "GET" and call.status]
        return [call.bot for call in calls if call.path.startswith(f"/channels/{general.id}/messages")]

    async def talk_is_passed_over():
        scene.talk(general)
        await asyncio.sleep(3)  # the gap that it needs, and time to write
        return "enough for this hour" in (await scene.ana.slash(scene.juno, general, "why")).text

    await poll(talk_is_passed_over, "the budget to hold it back", times=20)
    assert len(spoken()) == budget
    for bot, member in zip(bots * 2, (scene.ana, scene.ben, scene.cy) * 2, strict=True):
        general.skip_from(bot)
        scene.talk(general, (f"{dee.mention} {line}" for line in LIVELY_TALK))  # so that none is a follow-up
        member.say(general, f"{bot.mention} what do you make of that?")
        await general.next_from(bot)

    assert await process.stop() == 0
    assert spoken()[budget:] == bots * 2


async def test_two_personas_with_one_token_are_refused_before_either_connects(scene):
    scene.deployment.configure({"juno": scene.juno, "otto": scene.juno})
    process = await scene.deployment.launch()
    assert await process.exited() == 2
    assert "same token" in process.output
    assert scene.juno.token not in process.output
    assert not scene.discord.calls
