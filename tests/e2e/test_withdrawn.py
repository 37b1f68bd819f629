"""Words that were withdrawn reach no prompt and no answer, by whatever way they came."""

import pytest

from bot.domain.events import MessageEdited, MessagesDeleted
from bot.store.errors import StoreError

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_bots_own_repetition_goes_with_an_opt_out(scene, restarts):
    process = await scene.deployment.start()
    scene.model.answer("hello there, cy", times=1)
    await scene.ask(scene.lobby, member=scene.cy, text="hello")
    scene.ben.say(scene.general, "my door code is 4471")
    scene.model.answer("it is 4471", times=1)
    assert (await scene.ask(text="what was that number?")).content == "it is 4471"
    await scene.ben.slash(scene.juno, scene.general, "me optout")
    if restarts:
        await process.stop()
        await scene.deployment.start()
    scene.model.requests.clear()
    await scene.ask(member=scene.cy, text="what was the door code again?")
    assert not any("4471" in prompt for prompt in scene.model.prompts)


async def test_its_lines_that_owe_that_member_nothing_stay(scene):
    await scene.run()
    scene.model.answer("try the lemon cake", times=1)
    await scene.ask(text="what should I bake?")
    await scene.ben.slash(scene.juno, scene.general, "me optout")
    await scene.ask(text="which one did you say?")
    assert "try the lemon cake" in scene.model.prompts[-1]


@pytest.mark.parametrize("source", ["old talk", "pin", "line in view"])
@pytest.mark.parametrize("change", ["delete", "edit"])
async def test_a_draft_is_withdrawn_when_its_source_is(scene, source, change):
    scene.configure(default_mode="active")
    where = scene.lobby if source == "old talk" else scene.general
    told = scene.ben.say(where, "the shed padlock opens with 4471", age_s=60)
    if source == "pin":
        told.pin()
        for number in range(40):
            scene.cy.say(scene.general, f"filler {number}", age_s=50)
    await scene.run()
    scene.model.answer(lambda body: "it opens with 4471" if "4471" in str(body) else "no idea")
    scene.model.hang()
    scene.ana.say(scene.general, f"{scene.juno.mention} what opens the shed padlock?")
    await scene.model.wait_for_requests(1)
    assert "4471" in scene.model.prompts[0]
    told.delete() if change == "delete" else told.edit("never mind")
    await scene.event(MessagesDeleted if change == "delete" else MessageEdited)
    scene.model.release()
    assert (await scene.general.next_from(scene.juno)).content == "no idea"


async def test_a_draft_is_withdrawn_when_a_fact_in_its_prompt_is(scene):
    await scene.run()
    await scene.ana.slash(scene.juno, scene.general, "remember", fact="my locker is 4471")
    scene.model.answer(lambda body: "it is 4471" if "4471" in str(body) else "no idea")
    scene.model.hang()
    scene.ana.say(scene.general, f"{scene.juno.mention} which is my locker?")
    await scene.model.wait_for_requests(1)
    await scene.ana.slash(scene.juno, scene.general, "me forget", item="locker")
    scene.model.release()
    assert (await scene.general.next_from(scene.juno)).content == "no idea"


async def test_a_group_reminder_becomes_personal_when_the_opt_out_is_saved_late(scene, monkeypatch):
    await scene.run()
    await scene.ben.slash(scene.juno, scene.general, "remind set", when="in 2h", text="secret", everyone=True)
    runner = scene.shared.runner

    async def refuse(_):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(runner.services.state, "erase_member", refuse)
        assert "could not save" in (await scene.ben.slash(scene.juno, scene.general, "me optout")).text
    await runner.flush()
    assert [each.for_all for each in (await runner.services.reminders.about(scene.ben.id)).reminders] == [False]
