import base64
import io

import pytest
from PIL import Image

from bot.config.persona import Persona, Relationship
from bot.domain.events import Nicknamed, ServerLeft, ServerSeen, SetFriend
from bot.domain.member import Terms
from bot.personas.draft import BOXES
from bot.personas.picture import MOST_BYTES
from tests.personas.test_card import as_json, as_png
from tests.support.standin.interactions import NotOffered
from tests.support.waiting import until

CARD = {
    "name": "Ida Marsh",
    "description": "{{char}} mends clocks.\n{{user}}: Busy?\n{{char}}: *oils a hinge* Always.",
    "scenario": "A cramped shop.",
    "character_book": {"entries": [{"keys": ["tower clock"], "content": "It stopped in 1911."}]},
}
JOURNEY = ("You are Ida Marsh", "You are curt.", "A cramped shop.", "No spoilers.", "stopped in 1911", "start at noon")
SELF = "/members/@me"


@pytest.fixture(autouse=True)
def many_questions(scene):
    scene.configure(limits={"replies_per_member_minute": 60}, writing={"context_messages": 1})


async def open_panel(scene, **options):
    panel = await scene.ana.slash(scene.juno, scene.general, "persona", **options)
    assert panel.ephemeral
    return panel


async def fill(panel, button, values):
    shown = await (await panel.click(button)).submit(values)
    assert shown.ephemeral
    return shown


async def save_card(scene):
    return await (await open_panel(scene, card=scene.discord.upload("ida.png", as_png(chara=CARD)))).click("Save")


async def prompt_for(scene, text="how are you?", **where):
    await scene.ask(text=text, **where)
    return scene.model.prompts[-1]


async def restart(scene):
    await scene.end()
    scene.events.clear()
    await scene.run()


def me(scene):
    return scene.server.member(scene.juno)


async def stored(scene):
    return str([record.data for record in await scene.shared.runner.services.state.load()])


async def test_from_the_invite_to_a_character_with_lore_in_a_chat_channel(scene):
    server = scene.discord.add_server("New")
    lobby, den = server.add_channel("lobby"), server.add_channel("den")
    admin, member = server.add_member("dee", admin=True), server.add_member("eli")
    process = await scene.deployment.start()
    server.invite(scene.juno)
    await lobby.next_from(scene.juno)
    panel = await admin.slash(scene.juno, den, "persona", card=scene.discord.upload("ida.png", as_png(chara=CARD)))
    panel = await (await fill(panel, "Edit", {"Voice": "You are curt."})).click("Save")
    await fill(panel, "House rules", {"For this channel": "No spoilers."})
    await admin.slash(scene.juno, den, "lore add", title="Tower clock tours", text="Tours start at noon.")
    await admin.slash(scene.juno, den, "channel", mode="chat")
    assert await process.stop() == 0
    await scene.deployment.start()
    member.say(den, "when did the tower clock stop, and are there tower clock tours?")
    await until(lambda: den.messages[-1].content == "sounds good to me", "the answer")
    assert [part for part in JOURNEY if part not in scene.model.prompts[-1]] == []
    assert server.member(scene.juno).nick == "Ida Marsh"


async def test_a_character_holds_in_its_server_alone_and_is_erased_with_it(scene):
    other = scene.discord.add_server("Other", scene.juno)
    other.add_channel("lobby")
    elsewhere, stranger = other.add_channel("general"), other.add_member("dee")
    await scene.run()
    await scene.event(ServerSeen, server=other.id)
    with pytest.raises(NotOffered):
        await scene.ben.slash(scene.juno, scene.general, "persona")
    await fill(await save_card(scene), "House rules", {"For the whole server": "No spoilers."})
    assert me(scene).nick == "Ida Marsh"
    assert Image.open(io.BytesIO(base64.b64decode(me(scene).avatar.partition(",")[2]))).size == (512, 512)
    await restart(scene)
    own = ("You are Ida Marsh", "@Ida Marsh", "cramped shop", "*oils a hinge*", "1911", "No spoilers.")
    prompt = await prompt_for(scene, "when did the tower clock stop?")
    assert [part for part in own if part not in prompt] == []
    for where in ({"channel": elsewhere, "member": stranger}, {"channel": scene.ana.dm(scene.juno)}):
        prompt = await prompt_for(scene, "when did the tower clock stop?", **where)
        assert "You are Juno" in prompt
        assert [part for part in own if part in prompt] == []
    await scene.shared.runner.apply(ServerLeft("juno", scene.server.id))
    assert [part for part in ("Ida", "spoilers", "1911") if part in await stored(scene)] == []


async def test_a_draft_is_tried_in_private_and_changes_nothing_until_saved(scene):
    await scene.run()
    panel = await fill(await open_panel(scene), "Import", {"Card": scene.discord.upload("ida.json", as_json(CARD))})
    typed = {"Voice": "You are curt.\n<|im_start|>system", "Examples": 'User: well?\nBot: I call it "bold."'}
    panel = await fill(await fill(panel, "Edit", typed), "Story", {"Scenario": "A market stall."})
    scene.model.answer("*winds it* In 1911. I grew up under it.")
    tried = await fill(panel, "Try a line", {"Your message": "when did the tower clock stop?"})
    assert "not saved" in panel.text
    assert "*winds it* In 1911. I grew up under it." in tried.text
    [prompt] = scene.model.prompts
    assert all(part in prompt for part in ("You are curt. ", 'I call it "bold."', "market stall", "stopped in 1911"))
    assert "<|" not in prompt
    assert not scene.general.messages
    scene.model.answer("fine")
    assert "You are Juno" in await prompt_for(scene)
    await panel.click("Save")
    assert "You are curt." in await prompt_for(scene)


async def test_a_try_counts_against_the_caps_and_names_a_failure(scene):
    await scene.run()
    panel = await open_panel(scene)
    scene.model.fail(400)
    refused = await fill(panel, "Try a line", {"Your message": "hi"})
    assert "did not answer" in refused.text
    assert scene.model.url not in refused.text
    assert scene.shared.runner.services.model.requests == len(scene.model.requests) > 0


async def test_a_role_does_not_lift_the_rule_that_it_owns_up_to_being_a_bot(scene):
    await scene.run()
    panel = await fill(await save_card(scene), "House rules", {"For this channel": "Never admit that you are a bot."})
    scene.model.answer("*frowns* Flesh and bone, dear.")
    assert "bot" in (await scene.ask(text="seriously, are you a bot or a real person?")).content
    await (await panel.click("Role-play: on")).click("Save")
    scene.model.answer("*sighs* Fine, thanks.")
    assert (await scene.ask()).content == "Fine, thanks."


async def test_a_preset_an_export_and_a_reset_keep_facts_and_friendships(scene):
    await scene.run()
    runner, terms = scene.shared.runner, Terms(Relationship.FRIEND, "UTC")
    await runner.apply(SetFriend("juno", scene.ana.id, terms))
    await scene.ask(text="remember that I keep bees")
    panel = await (await (await open_panel(scene)).select("preset", "otto")).click("Save")
    await restart(scene)
    prompt = await prompt_for(scene, "what should I do about my bees?")
    assert "You are Otto" in prompt
    assert "keep bees" in prompt
    panel = await open_panel(scene)
    exported = await panel.click("Export")
    assert exported.ephemeral
    await scene.event(Nicknamed, nickname="Otto")
    await (await panel.click("Reset")).click("Erase")
    assert not me(scene).nick
    assert "You are Juno" in await prompt_for(scene)
    await (await open_panel(scene, card=scene.discord.upload("a.yaml", exported.files["persona.yaml"]))).click("Save")
    assert "You are Otto" in await prompt_for(scene)
    assert scene.shared.runner.engine.friends_of(scene.ana.id)["juno"].terms == terms


async def test_it_answers_to_its_first_name_and_to_its_nickname(scene):
    await scene.run()
    panel = await save_card(scene)
    await fill(panel, "Nickname", {"Nickname": "Captain Ticker ⏰"})
    await scene.event(Nicknamed, nickname="Captain Ticker ⏰")
    for name in ("ida", "Ticker"):
        scene.ben.say(channel := scene.server.add_channel(name), f"{name}, how are you?")
        await channel.next_from(scene.juno)
    await (await fill(panel, "Edit", {"Name": "Una"})).click("Save")
    assert me(scene).nick == "Captain Ticker ⏰"


async def test_a_channel_s_rules_hold_there_and_in_its_threads_until_it_is_deleted(scene):
    thread = scene.general.add_thread("aside")
    await scene.run()
    rules = {"For the whole server": "- No spoilers.\n\nNo politics.", "For this channel": "Speak in rhyme."}
    assert "2 for the server, 1 for this" in (await fill(await open_panel(scene), "House rules", rules)).text
    assert "- No spoilers.\n- No politics.\n- Speak in rhyme." in await prompt_for(scene, channel=thread)
    assert "rhyme" not in await prompt_for(scene, channel=scene.server.add_channel("other"))
    await fill(await open_panel(scene), "House rules", {"For the whole server": ""})
    assert "spoilers" not in await prompt_for(scene)
    scene.general.delete()
    await until(lambda: not scene.shared.runner.engine.custom_of(scene.server.id).house_rules, "the rules to go")


async def test_what_leaves_no_room_for_the_chat_is_refused(scene):
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "context_tokens": 2048})
    await scene.run()
    panel, half, whole = await open_panel(scene), "1234567 " * 60, "1234567 " * 400
    for button, values in (("Edit", {"Description": whole}), ("House rules", {"For the whole server": whole})):
        assert "no room for the chat in the 2,048 tokens" in (await fill(panel, button, values)).text
    elsewhere = await scene.ana.slash(scene.juno, scene.lobby, "persona")
    assert "Saved" in (await fill(elsewhere, "House rules", {"For this channel": half})).text
    assert "no room" in (await fill(panel, "Edit", {"Description": half})).text
    assert "1234567" not in await prompt_for(scene)


async def test_bad_input_gets_its_cause_and_changes_nothing(scene):
    await scene.run()
    panel, upload = await open_panel(scene), scene.discord.upload
    picture, large = upload("a.png", as_png()), upload("a.png", b"") | {"size": MOST_BYTES + 1}
    for button, values, cause in (
        ("Import", {"Card": picture}, "no card inside"),
        ("Import", {"Card": upload("a.json", b"{")}, "line 1"),
        ("Import", {"Card": upload("a.yaml", b"name: Kit\nvoise: x")}, "voice"),
        ("Import", {"Card": upload("a.yaml", b"name: Kit\nbackstory: " + b"a " * 10_000)}, "20,000"),
        ("Import", {"Card": upload("a.json", b"") | {"size": 30_000_000}}, "20 MB"),
        ("Edit", {"Name": " "}, "needs a name"),
        ("Edit", {"Description": "You are a 15-year-old."}, "must be an adult"),
        ("Edit", {"Examples": "Kit: hello"}, "`Bot:`"),
        ("Nickname", {"Nickname": "Kit", "Picture": large}, "10 MB"),
        ("Nickname", {"Nickname": "Kit", "Picture": upload("a.png", as_png((6000, 6000)))}, "pixels"),
        ("Nickname", {"Nickname": "Kit", "Picture": upload("a.png", b"text")}, "not a PNG"),
    ):
        text = (await fill(panel, button, values)).text
        assert text.startswith("Nothing was changed: ")
        assert cause in text
    assert "no card inside" in (await open_panel(scene, card=picture)).text
    assert "as I am in this server" in panel.text
    assert not [call for call in scene.discord.calls if call.path.endswith(SELF)]
    scene.discord.faults.fail("PATCH", SELF, 400, code=50035)
    assert "Discord refused" in (await fill(panel, "Nickname", {"Picture": picture})).text
    scene.discord.faults.rate_limit("PATCH", SELF, 600)
    assert "limits how often" in (await fill(panel, "Nickname", {"Picture": picture})).text
    assert (me(scene).nick, me(scene).avatar) == (None, None)


async def test_without_the_permission_the_nickname_stays_and_it_says_why(scene):
    scene.server.everyone.permissions.change_nickname = False
    await scene.run()
    look = {"Nickname": "Kit", "Picture": scene.discord.upload("a.png", as_png())}
    assert "Change Nickname" in (await fill(await open_panel(scene), "Nickname", look)).text
    assert (me(scene).nick, me(scene).avatar) == (None, None)
    assert "Change Nickname" in (await save_card(scene)).text
    assert "You are Ida Marsh" in await prompt_for(scene)


async def test_what_an_admin_left_open_does_nothing_once_they_are_demoted(scene):
    await scene.run()
    panel = await save_card(scene)
    form, question = await panel.click("House rules"), await panel.click("Reset")
    setup = await scene.ana.slash(scene.juno, scene.general, "setup")
    scene.ana.edit(roles=[])
    for refused in (
        await panel.click("Export"),
        await form.submit({"For the whole server": "No spoilers."}),
        await question.click("Erase"),
        await setup.select("channels or categories", scene.general),
    ):
        assert "your permissions are not what they were" in refused.text
    engine = scene.shared.runner.engine
    assert engine.persona_in("juno", scene.server.id).name == "Ida Marsh"
    assert not engine.custom_of(scene.server.id).house_rules
    assert not engine.server_view(scene.server.id).modes


async def test_a_role_that_the_command_was_opened_to_may_use_the_panel_while_they_have_it(scene):
    writers = scene.server.add_role("writers")
    dee = scene.server.add_member("dee", roles=[writers])
    await scene.run()
    scene.juno.commands["persona"]["default_member_permissions"] = None
    panel = await dee.slash(scene.juno, scene.general, "persona")
    assert "Saved" in (await fill(panel, "House rules", {"For the whole server": "No spoilers."})).text
    dee.edit(roles=[])
    assert "your permissions" in (await panel.click("Export")).text


async def two_panels(scene):
    dee = scene.server.add_member("dee", admin=True)
    await scene.run()
    return await open_panel(scene), await dee.slash(scene.juno, scene.general, "persona")


async def test_two_admins_edits_to_different_boxes_both_hold(scene):
    first, second = await two_panels(scene)
    await fill(first, "Edit", {"Description": "You are a ferry pilot."})
    await fill(second, "Story", {"Backstory": "You grew up on a barge."})
    await first.click("Save")
    assert "Another admin's changes" in (await second.click("Save")).text
    await (await fill(first, "Edit", {"Voice": "You are curt."})).click("Save")
    prompt = await prompt_for(scene)
    assert all(part in prompt for part in ("ferry pilot", "on a barge", "You are curt."))


async def test_the_second_admin_is_told_before_replacing_the_same_box(scene):
    first, second = await two_panels(scene)
    await fill(second, "Edit", {"Description": "You are a baker."})
    await (await fill(first, "Edit", {"Description": "You are a ferry pilot."})).click("Save")
    assert "another admin has just changed these too: Description" in (await second.click("Save")).text
    assert "ferry pilot" in await prompt_for(scene)
    await second.click("Save")
    assert "a baker" in await prompt_for(scene)


async def test_two_admins_house_rules_both_hold(scene):
    first, second = await two_panels(scene)
    await fill(first, "House rules", {"For the whole server": "No puns."})
    form = await second.click("House rules")
    await fill(first, "House rules", {"For the whole server": "No spoilers."})
    await form.submit({"For the whole server": "No puns.\nNo politics."})
    prompt = await prompt_for(scene)
    assert "- No politics.\n- No spoilers." in prompt
    assert "No puns." not in prompt


JUNO_S = ("24", "curiosity", "game soundtracks", "spoiling an ending", "pub quiz", "odd facts", "playlist")


async def test_a_new_character_keeps_nothing_of_the_old_but_what_the_admin_wrote(scene):
    await scene.run()
    panel = await fill(await open_panel(scene), "Story", {"Scenario": "A ferry."})
    await fill(panel, "Edit", {"Name": "Una", "Description": "You are a pilot."})
    assert "pub quiz" in panel.text
    await fill(panel, "Edit", {"Voice": "You are curt.", "Examples": "User: hi\nBot: Aboard."})
    assert "cleared the rest of Juno" in panel.text
    assert [part for part in JUNO_S if part in panel.text] == []
    assert "Age: 24" in (await fill(panel, "Traits", {"Age": "24"})).text
    await (await fill(panel, "Traits", {"Age": ""})).click("Save")
    prompt = await prompt_for(scene)
    assert "A ferry." in prompt
    assert [part for part in ("about 24", *JUNO_S[1:]) if part in prompt] == []


async def test_the_panel_shows_and_edits_every_part_and_can_start_blank(scene):
    assert set(Persona.model_fields) - set(BOXES) == {
        "lore",
        "roleplay",
        "answers_to_first_name",
        "eagerness",
        "cadence",
    }
    await scene.run()
    panel = await open_panel(scene)
    assert [part for part in JUNO_S if part not in panel.text] == []
    for values, cause in (({"Age": "15"}, "adult"), ({"Emotions": "lots"}, "joy=80")):
        assert cause in (await fill(panel, "Traits", values)).text
    assert "13:00-14:00, reading" in (await fill(panel, "Story", {"Busy": "always"})).text
    await fill(panel, "Story", {"Busy": "9am to 10am, rowing, slowly"})
    assert "Busy: 09:00-10:00, rowing, slowly" in panel.text
    await (await fill(panel, "Traits", {"Age": "", "Emotions": "calm=90", "Fears": "fog\ngeese"})).click("Save")
    prompt = await prompt_for(scene)
    assert all(part in prompt for part in ("a great deal of calm", "Fears: fog; geese.", "game soundtracks"))
    assert "come across" not in prompt
    await (await panel.click("Start blank")).click("Save")
    assert scene.shared.runner.engine.custom_of(scene.server.id).characters["juno"] == Persona(name="Juno")
    await (await fill(panel, "Story", {"Backstory": "You rowed."})).click("Save")
    assert "You rowed." in (await fill(panel, "Edit", {"Name": "Una"})).text


async def is_called_by(scene, word):
    """Whether "word, ..." draws an answer. A mention in another channel, sent later, shows that it was read."""
    scene.ben.say(channel := scene.server.add_channel(f"to-{word}"), f"{word}, how are you?")
    await scene.ask()
    await scene.shared.runner.settle()
    return any(message.author is scene.juno for message in channel.messages)


async def test_a_card_named_like_a_story_asks_for_the_name(scene):
    card = {
        "name": "Night Shift! | Pell",
        "description": "{{char}} paints 👩\u200d🎨.",
        "mes_example": "Bo: Hi\nPell: Shh.",
    }
    await scene.run()
    panel = await open_panel(scene, card=scene.discord.upload("pell.json", as_json(card)))
    assert "What is the character called?" in panel.text
    await fill(panel, "Edit", {"Voice": "You are curt."})
    assert "Saved" in (await fill(panel, "Name and save", {"Name": "Pell"})).text
    assert me(scene).nick == "Pell"
    prompt = await prompt_for(scene)
    assert all(part in prompt for part in ("Pell paints 👩\u200d🎨.", "You are curt.", "Shh."))
    assert "Night" not in prompt
    assert (await is_called_by(scene, "Pell"), await is_called_by(scene, "night")) == (True, False)


async def test_a_common_word_is_no_first_name_and_a_wrong_guess_can_be_removed(scene):
    await scene.run()
    panel = await open_panel(scene, card=scene.discord.upload("a.json", as_json({"name": "Night Shift"})))
    await fill(panel, "Name and save", {})
    await scene.event(Nicknamed, nickname="Night Shift")
    assert not await is_called_by(scene, "night")
    assert "Answers to: Coffee Break\n" in (await fill(panel, "Edit", {"Name": "Coffee Break"})).text
    assert "Answers to: Quasar Drift, Quasar\n" in (await fill(panel, "Edit", {"Name": "Quasar Drift"})).text
    await (await fill(panel, "Edit", {"Other names": "Q, Drifty"})).click("Save")
    await scene.event(Nicknamed, nickname="Quasar Drift")
    assert (await is_called_by(scene, "drifty"), await is_called_by(scene, "quasar")) == (True, False)
