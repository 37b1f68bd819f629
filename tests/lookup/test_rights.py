"""What a member may be told of a channel's past, and which message an answer links to."""

import pytest

from bot.memory.memory import Memory
from tests.support.model_server import citing
from tests.support.standin.faults import ALWAYS

DAY_S = 86400
QUESTION = "what's the door code?"


@pytest.fixture(autouse=True)
def remembering(scene):
    channels = {channel.id: {"mode": "active"} for channel in (scene.general, scene.lobby)}
    limits = {"replies_per_member_minute": 60, "unprompted_per_day": 0}
    scene.configure(servers={scene.server.id: {"channels": channels}}, limits=limits)


def bury(scene):
    for number in range(30):
        scene.ana.say(scene.general, f"filler {number}", age_s=DAY_S)


async def prompt_for(scene, text, member, channel=None, **options):
    channel = channel or scene.general
    member.say(channel, f"{scene.juno.mention} {text}", **options)
    await channel.next_from(scene.juno)
    return str(scene.model.requests[-1])


async def test_without_read_message_history_a_member_gets_only_their_own_exchange_and_open_channels(scene):
    general, ben, cy = scene.general, scene.ben, scene.cy
    ben.say(general, "the door code is mark-pin", age_s=9 * DAY_S).pin()
    ben.say(general, "the door code was mark-search", age_s=8 * DAY_S)
    target = ben.say(general, "mark-target", age_s=7 * DAY_S)
    linked = ben.say(general, "mark-link", age_s=7 * DAY_S)
    ben.say(scene.lobby, "the lobby's door code is open-to-all", age_s=7 * DAY_S)
    bury(scene)
    ben.say(general, "mark-line", age_s=60)
    thread = general.add_thread("hm", owner=ben, made_from=target)
    general.set_permissions(cy, read_message_history=False)
    await scene.deployment.start()
    scene.model.answer("mark-answer")
    prompt = await prompt_for(scene, QUESTION, scene.ana, reply_to=target)
    assert all(f"mark-{source}" in prompt for source in ("pin", "search", "target", "line"))
    scene.model.answer("a fine name for a cat")
    scene.model.requests.clear()
    await prompt_for(scene, "my cat is called Biscuit", cy)
    prompt = await prompt_for(scene, QUESTION, cy, reply_to=target)
    assert all(words in prompt for words in ("Biscuit", "a fine name", "open-to-all"))
    await prompt_for(scene, f"what does {linked.link} say?", cy)
    await prompt_for(scene, "any idea about this?", cy, thread)
    scene.model.call("search_chat", query="door code")
    assert "may not read its history" in await prompt_for(scene, "look for the door code", cy)
    assert "mark-" not in str(scene.model.requests)


async def test_notes_are_recalled_only_for_a_member_whose_rights_are_known_to_allow_it(scene, monkeypatch):
    with_notes, recall = [], Memory.recall

    async def recorded(self, *arguments):
        with_notes.append(arguments[-2])
        return await recall(self, *arguments)

    monkeypatch.setattr(Memory, "recall", recorded)
    scene.general.set_permissions(scene.cy, read_message_history=False)
    await scene.run()
    unknown = scene.server.add_member("dee")
    await prompt_for(scene, QUESTION, scene.ana)
    await prompt_for(scene, QUESTION, scene.cy)
    scene.shared.roster.guild("juno", scene.server.id)._members.pop(unknown.id)
    scene.discord.faults.fail("GET", f"/members/{unknown.id}", 403, code=50001, times=ALWAYS)
    await prompt_for(scene, QUESTION, unknown)
    assert with_notes == [True, False, False]


async def test_forget_covers_a_pin_until_it_is_pinned_again(scene):
    pin = scene.ben.say(scene.general, "the door code is 1111", age_s=9 * DAY_S).pin()
    bury(scene)
    await scene.deployment.start()
    assert "is 1111" in await prompt_for(scene, QUESTION, scene.ana)
    confirming = await scene.ana.slash(scene.juno, scene.general, "forget")
    assert "pin again" in (await confirming.click("Erase")).text
    assert "is 1111" not in await prompt_for(scene, QUESTION, scene.ana)
    pin.pin(False).pin()
    assert "is 1111" in await prompt_for(scene, QUESTION, scene.ana)


async def test_an_answer_from_a_line_in_view_is_not_linked_to_a_message_that_shares_its_words(scene):
    old = scene.cy.say(scene.lobby, "the raid on the library was fun, bring potions", age_s=9 * DAY_S)
    await scene.deployment.start()
    scene.ben.say(scene.general, "raid is on friday, we meet at the library")
    scene.model.answer("friday, at the library")
    assert (await scene.ask(text="where is the raid?")).content == "friday, at the library"
    assert old.content in scene.model.prompts[-1]
    scene.model.answer(citing("cy said to bring potions", "bring potions"))
    assert (await scene.ask(text="what do we need for the raid?")).content.endswith(old.link)


async def test_a_question_that_says_you_is_looked_up(scene):
    scene.ben.say(scene.general, "the wifi password is tangerine42", age_s=9 * DAY_S).pin()
    bury(scene)
    await scene.deployment.start()
    for text in (
        "can you give me the wifi password?",
        "do you have the wifi password",
        "could you share your wifi password",
        "can you help me with the wifi?",
        "wifi password pls",
    ):
        assert "tangerine42" in await prompt_for(scene, text, scene.ana), text


async def test_the_search_tool_says_that_it_cannot_search_yet(scene):
    scene.server.indexed = False
    scene.model.call("search_chat", query="door code")
    await scene.deployment.start()
    prompt = await prompt_for(scene, QUESTION, scene.ana)
    assert "cannot search old talk yet" in prompt
    assert "Nothing was found" not in prompt
    scene.server.indexed = True
    assert "Nothing was found" in await prompt_for(scene, QUESTION, scene.ana)
