"""Whatever the server looks like, nothing private, opted out, ignored or erased reaches a prompt through a search."""

import re
from random import Random

import pytest

from bot.domain.events import EraseMember, SetOptOut
from tests.lookup.test_scope import DAY_S, TOPICS, build, may_search
from tests.support.model_server import citing, offered, tool_call
from tests.support.scene import scene
from tests.support.waiting import until

__all__ = ["scene"]


@pytest.mark.parametrize("seed", range(3))
async def test_a_search_gives_only_what_may_be_quoted_here(scene, seed):
    rng = Random(seed)
    modes, people = build(scene, rng)
    said = {}
    for number in range(150):
        channel, kind = rng.choice(list(modes)), rng.choice(list(people))
        message = people[kind].say(channel, f"the {rng.choice(TOPICS)} is at mark{number}", age_s=30 * DAY_S - number)
        said[f"mark{number}"] = (message.pin(rng.random() < 0.2), kind)
    await scene.run()
    await scene.shared.runner.apply(SetOptOut(people["out"].id, True))
    await scene.shared.runner.apply(EraseMember(people["erased"].id))
    from_elsewhere = 0
    for here in [*(channel for channel, (mode, _) in modes.items() if mode != "off"), scene.ana.dm(scene.juno)]:
        before = len(scene.model.requests)
        scene.model.answer("sounds good to me")
        scene.model.call("search_chat", query=f"where is the {rng.choice(TOPICS)}")
        await scene.ask(here, text="nice weather today")
        for mark in re.findall(r"mark\d+", "\n".join(scene.model.prompts[before:])):
            message, kind = said[mark]
            assert kind in ("plain", "crew"), (mark, kind)
            if not (message.channel is here and message.pinned_at):
                assert here.server, mark
                assert may_search(message.channel, here, modes, [scene.ana, *people.values()]), mark
                from_elsewhere += message.channel is not here
    assert from_elsewhere


async def found_by_a_search(scene):
    scene.configure(default_mode="active", limits={"unprompted_per_day": 0})
    old = scene.ben.say(scene.lobby, "the zeppelin is kept in the north hangar", age_s=30 * DAY_S)
    await scene.run()
    return old


async def test_an_answer_that_rests_on_a_search_links_to_the_message(scene):
    old = await found_by_a_search(scene)
    scene.model.answer(citing("Ben said it is in the north hangar.", "hangar"))
    scene.model.call("search_chat", query="zeppelin")
    assert (await scene.ask(text="nice weather today")).content.endswith(f"/{old.id}")


async def test_an_opt_out_between_two_rounds_ends_them(scene):
    def respond(body):
        if body["messages"][-1]["role"] == "tool":
            scene.shared.runner.submit(SetOptOut(scene.ben.id, True))
        return {"content": None, "tool_calls": [tool_call("search_chat", query="zeppelin")]} if offered(body) else "ok"

    await found_by_a_search(scene)
    scene.model.answer(respond)
    scene.ana.say(scene.general, f"{scene.juno.mention} nice weather today")
    await until(lambda: len(scene.model.requests) >= 2 and not scene.shared.runner.engine.is_writing())
    assert ["north hangar" in prompt for prompt in scene.model.prompts] == [False, True]
