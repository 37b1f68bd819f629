import asyncio

import pytest

from bot.domain.events import Reaction
from tests.support.standin.interactions import NotOffered
from tests.support.waiting import until

WRONG, RIGHT = "Game night is on Tuesdays.", "Game night is on Fridays at 20:00."
FACT, RULE = "What is right?", "Or what should I not do again?"


def moderator(scene, name="mo"):
    return scene.server.add_member(name, roles=[scene.server.add_role("mods", manage_messages=True)])


async def recorded(scene, message):
    place = scene.shared.places.get(scene.server.id, message.channel.id)
    await until(lambda: scene.shared.runner.engine.post_of(place, message.id), "the record of a message")
    return message


async def wrong_answer(scene, channel=None):
    scene.model.answer(WRONG)
    return await recorded(scene, await scene.ask(channel, text="when is game night?"))


async def correct(scene, member, message, values):
    return await (await member.use_menu(scene.juno, message, "Correct this")).submit(values)


async def test_the_worst_comes_first_and_only_from_channels_that_the_moderator_can_read(scene):
    mo, staff = moderator(scene), scene.server.add_channel("staff", private=True)
    staff.set_permissions(scene.ana, view_channel=True)
    await scene.run()
    disliked, plain, hidden = [await wrong_answer(scene, each) for each in (scene.general, scene.general, staff)]
    other_bot = scene.server.add_member("dyno", bot=True)
    for member in (other_bot, scene.ben, scene.cy):
        member.react(disliked, "👎")
    await scene.event(Reaction, member=scene.cy.id)
    shown = await mo.slash(scene.juno, scene.general, "review")
    assert shown.ephemeral
    assert f"👎 2 “{WRONG}” {disliked.link}" in shown.text.splitlines()[1]
    assert plain.link in shown.text.splitlines()[2]
    assert str(hidden.id) not in shown.text
    with pytest.raises(NotOffered):
        await scene.ben.slash(scene.juno, scene.general, "review")


async def test_a_moderators_thumb_deletes_a_chime_in(scene):
    scene.configure(default_mode="active")
    mo = moderator(scene)
    await scene.run()
    scene.talk(scene.general)
    said = await recorded(scene, await scene.general.next_from(scene.juno))
    mo.react(said, "👎")
    await until(lambda: said not in scene.general.messages, "the deletion")
    assert "Taken down." in (await mo.slash(scene.juno, scene.general, "review")).text
    assert "0 liked and 1 disliked" in (await scene.ana.slash(scene.juno, scene.general, "stats")).text


async def test_a_correction_edits_the_message_reaches_the_prompt_and_can_be_undone(scene):
    mo = moderator(scene)
    await scene.run()
    answer = await wrong_answer(scene)
    await correct(scene, mo, answer, {FACT: RIGHT})
    assert answer.content == f"A moderator corrected this: {RIGHT}"
    await scene.ask(scene.server.add_channel("other"), member=scene.ben, text="which evening do we play games?")
    assert RIGHT in scene.model.prompts[-1]
    await (await mo.slash(scene.juno, scene.general, "review")).select("corrections", "0")
    await scene.ask(scene.server.add_channel("third"), member=scene.cy, text="which evening do we play games?")
    assert RIGHT not in scene.model.prompts[-1]


async def test_a_rule_removes_the_message_and_becomes_a_house_rule(scene):
    mo = moderator(scene)
    await scene.run()
    answer = await wrong_answer(scene)
    await correct(scene, mo, answer, {RULE: "Never guess a date."})
    assert answer not in scene.general.messages
    await scene.ask(scene.server.add_channel("other"))
    assert "- Never guess a date." in scene.model.requests[-1]["messages"][0]["content"]


async def test_bad_corrections_get_a_clear_result_and_nothing_is_lost(scene):
    mo, max_ = moderator(scene), moderator(scene, "max")
    await scene.run()
    answer = await wrong_answer(scene)
    theirs = scene.ben.say(scene.general, "hello")
    assert "my own messages" in (await mo.use_menu(scene.juno, theirs, "Correct this")).text
    assert "Fill in one" in (await correct(scene, mo, answer, {})).text
    forms = [await each.use_menu(scene.juno, answer, "Correct this") for each in (mo, max_)]
    answer.delete()
    results = await asyncio.gather(forms[0].submit({FACT: RIGHT}), forms[1].submit({FACT: "Bring snacks."}))
    assert all("may have been deleted" in each.text for each in results)
    assert sum("I keep both" in each.text for each in results) == 1
    assert len(scene.shared.runner.engine.custom_of(scene.server.id).corrections) == 2


async def test_a_moderators_words_lead_to_the_form(scene):
    mo = moderator(scene)
    await scene.run()
    answer = await wrong_answer(scene)
    mo.say(scene.general, "that's wrong, it's on Fridays", reply_to=answer)
    offer = await scene.general.next_from(scene.juno)
    assert "somebody else" in (await scene.ben.press(offer, "Correct this")).text
    await (await mo.press(offer, "Correct this")).submit({FACT: RIGHT})
    assert RIGHT in answer.content


async def test_only_an_admin_gets_the_switches_and_the_weekly_post_needs_a_channel(scene):
    mo = moderator(scene)
    scene.ana.roles += mo.roles
    await scene.run()
    assert (await mo.slash(scene.juno, scene.general, "review")).components == []
    panel = await scene.ana.slash(scene.juno, scene.general, "review")
    await panel.click("stop learning")
    assert not scene.shared.runner.engine.server_view(scene.server.id).learns
    assert "`/setup` first" in (await panel.click("weekly")).text


async def test_setup_chooses_the_banter_and_the_model_is_told(scene):
    await scene.run()
    panel = await (await scene.ana.slash(scene.juno, scene.general, "setup")).click("more settings")
    assert "Rough talk" in (await panel.select("how rough", "rough")).text
    await scene.ask(text="roast my aim")
    assert "Friendly ribbing is normal" in scene.model.prompts[-1]
