import logging
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from discord import ChannelType

from bot.domain.decision import Move, Reason
from bot.domain.events import ForgetRoom, Message, SetOptOut
from bot.domain.place import Place
from bot.lookup import reach
from bot.memory.memory import Memory
from bot.runtime.context import Gatherer
from tests.support.model_server import citing
from tests.support.standin.events import CANCELLED
from tests.support.standin.faults import ALWAYS
from tests.support.waiting import until

DAY_S = 86400
GAME_NIGHT = datetime(2031, 3, 7, 20, tzinfo=UTC).timestamp()


@pytest.fixture
def archive(scene):
    """An active channel, other than the one where it is asked."""
    channel = scene.server.add_channel("archive")
    scene.configure(
        servers={scene.server.id: {"channels": {channel.id: {"mode": "active"}}}},
        limits={"replies_per_member_minute": 60},
    )
    return channel


def searches(scene):
    return scene.discord.calls_to("GET", "/search$")


def old_pin(scene, author, text):
    """So far up that the room's own lines do not hold it."""
    pin = author.say(scene.general, text, age_s=90 * DAY_S).pin()
    for number in range(30):
        scene.ana.say(scene.general, f"filler {number}", age_s=DAY_S)
    return pin


async def prompt_for(scene, text, **where):
    await scene.ask(text=text, **where)
    return scene.model.prompts[-1]


async def test_an_old_message_reaches_the_model_with_who_and_when_and_the_answer_links_to_it(scene, archive, briefs):
    told = scene.ben.say(archive, "the wifi password is tangerine42", age_s=300 * DAY_S)
    scene.cy.say(archive, "i adopted a greyhound", age_s=200 * DAY_S)
    scene.model.answer(citing("ben said it's tangerine42", "tangerine42"))
    await scene.run()
    answer = await scene.ask(text="what's the wifi password?")
    day = datetime.fromtimestamp(time.time() - 300 * DAY_S, UTC)
    assert [excerpt.source.partition("] ")[2] for excerpt in briefs[0].excerpts] == [f"ben on {day.day} {day:%B %Y}"]
    assert told.content in scene.model.prompts[0]
    assert answer.content.endswith(f"\nhttps://discord.com/channels/{scene.server.id}/{archive.id}/{told.id}")
    assert len(searches(scene)) <= 4


@pytest.mark.parametrize("draft", ["the wifi password? ask the staff", "no idea if the wifi password changed"])
async def test_an_answer_that_does_not_rest_on_it_has_no_link(scene, archive, draft):
    scene.ben.say(archive, "the wifi password changed to tangerine42", age_s=DAY_S)
    scene.model.answer(draft)
    await scene.run()
    assert "http" not in (await scene.ask(text="what's the wifi password?")).content


async def test_it_finds_the_answer_that_follows_a_hit_and_other_forms_of_a_word(scene, archive, briefs):
    asked = scene.ben.say(archive, "where is the tournament?", age_s=9 * DAY_S)
    for number in range(4):
        scene.ana.say(archive, f"lol {number}", age_s=9 * DAY_S - 10)
    scene.cy.say(archive, "the library, upstairs", age_s=9 * DAY_S - 60, reply_to=asked)
    scene.cy.say(archive, "we went camping by the lake", age_s=3 * DAY_S)
    await scene.run()
    await scene.ask(text="remind us where the tournament is")
    assert "the library, upstairs\n(after ben wrote: where is the tournament?)" in [e.text for e in briefs[0].excerpts]
    assert "by the lake" in await prompt_for(scene, "who camped?")


async def test_a_members_name_chooses_among_hits_and_is_not_searched_for(scene, archive, briefs):
    scene.ben.say(archive, "my birthday is in May", age_s=9 * DAY_S)
    scene.ana.say(archive, "my birthday is in June", age_s=3 * DAY_S)
    await scene.run()
    await scene.ask(text="when is Ben's birthday?", member=scene.cy)
    assert briefs[0].excerpts[0].text == "my birthday is in May"
    assert not any("ben" in call.query["content"] for call in searches(scene))


async def test_two_common_words_are_searched_for_together(scene, archive):
    for number in range(30):
        scene.ben.say(archive, "minecraft!", age_s=(number + 2) * DAY_S)
        scene.cy.say(archive, "address!", age_s=(number + 2) * DAY_S - 1)
    scene.cy.say(archive, "our minecraft world has moved, its address is mc.example.org", age_s=99 * DAY_S)
    await scene.run()
    assert "mc.example.org" in await prompt_for(scene, "minecraft address?")


async def test_the_passages_are_limited_by_the_models_context(scene, archive, briefs):
    for number in range(20):
        scene.ben.say(archive, f"the raid starts at {number}", age_s=(number + 1) * DAY_S)
    await scene.run()
    prompt = await prompt_for(scene, "when does the raid start?")
    assert len(briefs[0].excerpts) == 8
    assert all(excerpt.text in prompt for excerpt in briefs[0].excerpts)


async def test_old_talk_does_not_crowd_out_a_pin_in_other_words(scene, archive):
    for number in range(20):
        scene.ben.say(archive, f"the raid starts at {number}", age_s=(number + 1) * DAY_S)
    old_pin(scene, scene.cy, "our attack on the dungeon begins at nine")
    await scene.run()
    await scene.shared.runner.services.encoder.embed(["hello"])
    prompt = await prompt_for(scene, "when does the raid start?")
    assert prompt.index("[Sources") < prompt.rindex("begins at nine") < prompt.rindex("when does the raid start?")


async def test_an_event_is_found_by_its_day(scene, briefs):
    for days, name in ((9, "Karaoke"), (3, "Picnic"), (20, "Bowling")):
        scene.server.add_event(name, time.time() + days * DAY_S, creator=scene.ben, location="Town")
    await scene.run()
    day = datetime.fromtimestamp(scene.server.events[1].starts_at, UTC)
    await prompt_for(scene, f"anything on {day:%A}?")
    assert briefs[0].excerpts[0].text.startswith("Picnic")


@pytest.mark.parametrize("move", [Move.FREE, Move.CHEER])
async def test_a_join_searches_less_and_takes_only_a_strong_match(scene, archive, briefs, monkeypatch, move):
    gather = Gatherer.gather
    monkeypatch.setattr(
        Gatherer,
        "gather",
        lambda self, write, turn: gather(self, replace(write, brief=replace(write.brief, move=move)), turn),
    )
    scene.ben.say(archive, "my sourdough starter died when i fed it bleached flour", age_s=9 * DAY_S)
    scene.cy.say(archive, "my sourdough starter died!", age_s=5 * DAY_S)
    scene.cy.say(archive, "the starter motor of my van is broken", age_s=3 * DAY_S)
    await scene.run()
    await scene.ask(text="my sourdough starter died")
    assert [excerpt.text[:12] for excerpt in briefs[0].excerpts] == ["my sourdough"]
    assert len(searches(scene)) == 2


async def test_a_move_that_is_beyond_a_small_model_recalls_nothing(scene, monkeypatch):
    gather, recalled, results = Gatherer.gather, [], []

    async def freely(self, write, turn):
        results.append(await gather(self, replace(write, brief=replace(write.brief, move=Move.FREE)), turn))
        return results[-1]

    monkeypatch.setattr(Gatherer, "gather", freely)
    monkeypatch.setattr(Memory, "recall", lambda *arguments: recalled.append(arguments))
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": "small"})
    await scene.run()
    scene.ana.say(scene.general, f"{scene.juno.mention} my sourdough starter died")
    assert await until(lambda: results, "the gathering") == [Reason.NO_HOOK]
    assert not recalled


async def test_small_talk_makes_no_search_and_brings_up_no_pin(scene, archive, briefs):
    old_pin(scene, scene.ben, "Be kind, and have a good day. The wifi password is tangerine42")
    await scene.run()
    for text in ("how are you?", "i have pancakes for breakfast", "what day is it?"):
        await scene.ask(text=text)
    assert not scene.discord.calls_to("GET", "/search$")
    assert not any(brief.excerpts for brief in briefs)


async def test_a_question_that_looks_like_small_talk_still_finds_todays_event(scene):
    scene.server.add_event("Karaoke", time.time(), creator=scene.ben, location="Town")
    await scene.run()
    await scene.shared.runner.services.encoder.embed(["hello"])
    assert "Karaoke" in await prompt_for(scene, "what's happening today?")


@pytest.mark.parametrize("trouble", ["not indexed", "refused", "rate limited", "slow"])
async def test_a_search_that_fails_leaves_the_pins_an_answer_and_one_log_line(
    scene, archive, trouble, caplog, monkeypatch
):
    caplog.set_level(logging.INFO, "bot.lookup")
    old_pin(scene, scene.ben, "the wifi password is tangerine42")
    faults = scene.discord.faults
    scene.server.indexed = trouble != "not indexed"
    if trouble == "refused":
        faults.fail("GET", "/search$", 403, code=50001, times=ALWAYS)
    elif trouble == "rate limited":
        faults.rate_limit("GET", "/search$", 600, times=ALWAYS)
    elif trouble == "slow":
        monkeypatch.setattr(reach, "WAIT_S", 1)
        faults.hold("GET", "/search$", times=ALWAYS)
    await scene.run()
    assert "tangerine42" in await prompt_for(scene, "what's the guest wifi password?")
    [logged] = [record.getMessage() for record in caplog.records if record.name.startswith("bot.lookup")]
    assert "without old talk" in logged
    assert "wifi" not in logged


async def test_pins_serve_without_memory_and_are_fetched_again_only_after_a_change(scene, archive):
    pin = old_pin(scene, scene.ben, "Be kind. " * 80 + "The door code is 1111. " + "No spam. " * 80)
    later = scene.cy.say(scene.general, "the side door code is 3333", age_s=80 * DAY_S)
    scene.configure(memory={"enabled": False}, writing={"context_messages": 12})
    await scene.run()

    async def codes():
        prompt = await prompt_for(scene, "what's the door code?")
        return {code for code in ("1111", "2222", "3333", "4444") if f"is {code}" in prompt}

    assert await codes() == await codes() == {"1111"}
    assert len(scene.discord.calls_to("GET", "/pins$")) == 1
    pin.edit("the door code is 2222")
    assert await codes() == {"2222"}
    later.pin()
    pin.delete()
    assert await codes() == {"3333"}
    async with scene.discord.gateway.gap(scene.juno):
        later.edit("the side door code is 4444")
    await scene.event(Message, id=scene.ana.say(scene.lobby, "back").id)
    assert await codes() == {"4444"}
    assert not searches(scene)


async def test_a_pin_that_is_deleted_during_its_fetch_is_left_out(scene):
    pin = old_pin(scene, scene.ben, "the door code is 1111")
    await scene.run()
    held = scene.discord.faults.hold("GET", "/pins$")
    scene.ana.say(scene.general, f"{scene.juno.mention} what's the door code?")
    await held.reached()
    pin.delete()
    await scene.event(Message, id=scene.ben.say(scene.lobby, "done").id)
    held.lift()
    await scene.general.next_from(scene.juno)
    assert "is 1111" not in scene.model.prompts[-1]


async def test_events_are_kept_current_and_one_in_a_hidden_call_stays_hidden(scene, archive):
    night = scene.server.add_event("Game night", GAME_NIGHT, creator=scene.ben, location="Cafe Meeple")
    staff = scene.server.add_channel("staff", kind=ChannelType.voice, private=True)
    scene.server.add_event("Secret game night", GAME_NIGHT, creator=scene.ben, channel=staff)
    await scene.run()
    prompt = await prompt_for(scene, "when is game night?")
    assert "Game night: Friday, 7 March 2031, 20:00 UTC (Cafe Meeple)" in prompt
    assert "Secret" not in prompt
    night.edit(status=CANCELLED)
    scene.server.add_event(
        "Karaoke", GAME_NIGHT + DAY_S, creator=scene.cy, location="Bar", description="Bring earplugs"
    )
    prompt = await prompt_for(scene, "any events this weekend?")
    assert "earplugs" in prompt
    assert "Meeple" not in prompt
    await scene.shared.runner.apply(SetOptOut(scene.cy.id, True))
    assert "earplugs" not in await prompt_for(scene, "when is karaoke?")


async def test_a_member_who_opts_out_during_the_search_is_left_out(scene, archive):
    scene.ben.say(archive, "the wifi password is tangerine42", age_s=DAY_S)
    await scene.run()
    held = scene.discord.faults.hold("GET", f"/channels/{archive.id}/messages$")
    scene.ana.say(scene.general, f"{scene.juno.mention} what's the wifi password?")
    await held.reached()
    await scene.shared.runner.apply(SetOptOut(scene.ben.id, True))
    held.lift()
    await scene.general.next_from(scene.juno)
    assert "tangerine42" not in scene.model.prompts[0]


async def test_what_was_said_before_a_forget_is_not_found_again(scene, archive):
    scene.ben.say(archive, "the wifi password is tangerine42", age_s=300 * DAY_S)
    await scene.run()
    assert "tangerine42" in await prompt_for(scene, "what's the wifi password?")
    await scene.shared.runner.apply(ForgetRoom(Place(str(archive.id), frozenset(), scene.server.id, archive.id)))
    assert "tangerine42" not in await prompt_for(scene, "what's the wifi password again?")


async def test_an_answer_is_dropped_if_whom_it_quotes_opts_out_while_it_is_written(scene, archive):
    scene.ben.say(archive, "the wifi password is tangerine42", age_s=300 * DAY_S)

    def answer(_):
        scene.shared.runner.submit(SetOptOut(scene.ben.id, opted_out=True))
        return "ben said it's tangerine42"

    scene.model.answer(answer)
    await scene.run()
    asked = scene.ana.say(scene.general, f"{scene.juno.mention} what's the wifi password?")
    await until(lambda: asked.reactions, "the sign that it has nothing to say")
    assert scene.general.sent_by(scene.juno) == []


async def test_a_small_model_answers_a_general_question_and_a_loose_match_only_follows(scene, archive):
    old_pin(scene, scene.cy, "Members get a coffee for half price at the kiosk")
    scene.ben.say(archive, "coffee stain", age_s=DAY_S)
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": "small"})
    scene.model.answer("soak it in cold water")
    await scene.run()
    answer = await scene.ask(text="how do I get a coffee stain out of a shirt?")
    own, quoted = answer.content.split("\nThis may help:\n")
    assert (own, quoted.splitlines()[1:]) == (
        "soak it in cold water",
        ["> Members get a coffee for half price at the kiosk"],
    )
    assert "kiosk" not in scene.model.prompts[-1]


async def test_a_small_model_adds_no_quotation_to_a_members_news(scene):
    old_pin(scene, scene.cy, "Bikes go in the rack behind the shed, so please keep your new bike off the lawn")
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": "small"})
    scene.model.answer("enjoy the ride")
    await scene.run()
    assert (await scene.ask(text="just got a new bike and I love it")).content == "enjoy the ride"
    assert "behind the shed" in (await scene.ask(text="where can I leave my new bike?")).content


async def test_a_small_model_owns_up_to_guessing_about_the_server(scene):
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": "small"})
    scene.model.answer("on friday")
    await scene.run()
    guess = await scene.ask(text="when is the club's next quiz?")
    assert guess.content == "on friday\n-# Unless I quote a source, I am only guessing about this server."
    scene.model.answer("in 1969")
    assert (await scene.ask(text="when was the first moon landing?")).content == "in 1969"
