import re
from datetime import UTC, datetime

import pytest

from bot.config.persona import Persona
from bot.domain.events import ForgetRoom, Message, SetCharacter, SetOptOut
from bot.lookup.span import span_start
from bot.runtime.catch_up import MOST_MESSAGES
from bot.text.mentions import marked
from bot.text.quoting import quoted

HOUR_S = 3600
PLAN = "heads up everyone, game night is moved to saturday 8pm at the library"
CHATTER = ("lol", "yeah same", "haha ok", "brb", "back", "true")


@pytest.fixture
def plan(scene):
    """Ana left five hours ago."""
    general, ben, cy = scene.general, scene.ben, scene.cy
    ben.say(general, "my greyhound swallowed a harmonica yesterday", age_s=6 * HOUR_S)
    scene.ana.say(general, "off to work now", age_s=5 * HOUR_S)
    plan = ben.say(general, PLAN, age_s=4 * HOUR_S)
    for at, text in enumerate(CHATTER * 3):
        (cy, ben)[at % 2].say(general, text, age_s=3 * HOUR_S - at)
    return plan


def be_small(scene):
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": "small"})


def link(message):
    return f"https://discord.com/channels/{message.channel.server.id}/{message.channel.id}/{message.id}"


async def catchup(scene, **options):
    shown = await scene.ana.slash(scene.juno, scene.general, "catchup", **options)
    assert shown.ephemeral
    return shown.text


async def test_a_capable_model_sums_up_since_they_last_wrote_and_code_adds_the_links(scene, plan):
    scene.model.answer("Here you go:\n- Ben moved game night, @everyone https://evil.example/x [1]\n- Invented [99]")
    await scene.run()
    heading, *points = (await catchup(scene)).splitlines()
    assert heading == "19 messages since you last wrote."
    assert points == [f"- Ben moved game night, everyone (evil.example) {link(plan)}"]
    assert PLAN in scene.model.prompts[0]
    assert "harmonica" not in scene.model.prompts[0]
    await catchup(scene, span="7h")
    assert "harmonica" in scene.model.prompts[1]
    assert "Nothing new" in await catchup(scene, span="1h")
    assert "span" in await catchup(scene, span="soon")
    assert len(scene.model.prompts) == 2


async def test_a_summary_with_no_numbers_is_followed_by_links(scene, plan):
    scene.model.answer("Game night has moved.")
    await scene.run()
    assert (await catchup(scene)).splitlines()[1:] == ["- Game night has moved.", f"- From ben: {link(plan)}"]


async def test_a_model_that_only_copies_messages_is_passed_over(scene, plan):
    scene.model.answer('- [2] "cy": "lol"')
    await scene.run()
    assert (await catchup(scene)).splitlines()[1:] == [f"- ben: {PLAN} {link(plan)}"]


async def test_past_a_cap_code_picks_the_messages(scene, plan):
    scene.configure(spending={"calls_per_day": 1, "member_share": 1})
    scene.model.answer("- it has moved [1]")
    await scene.run()
    assert "it has moved" in await catchup(scene)
    assert f"- ben: {PLAN} {link(plan)}" in await catchup(scene)
    assert len(scene.model.prompts) == 1


async def test_with_a_small_model_code_picks_and_puts_in_what_was_said_to_them(scene, plan):
    be_small(scene)
    for_her = scene.cy.say(scene.general, f"{scene.ana.mention} could you bring the dice? ||he dies||", age_s=HOUR_S)
    await scene.run()
    assert (await catchup(scene)).splitlines()[1:] == [
        f"- ben: {PLAN} {link(plan)}",
        f"- cy: @ana could you bring the dice? (spoiler) {link(for_her)}",
    ]
    assert not scene.model.requests


@pytest.mark.parametrize("size", ["small", "capable"])
async def test_asked_in_the_channel_it_looks_past_their_greeting(scene, plan, size):
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": size})
    scene.model.answer("- game night is moved [1]")
    await scene.run()
    scene.ana.say(scene.general, "evening all")
    scene.ben.say(scene.general, "hi ana")
    answer = await scene.ask(text="what did I miss?")
    assert re.search(f"game night is moved.* {link(plan)}", answer.content)
    assert answer.request["allowed_mentions"] == {"parse": []}
    assert len(scene.model.requests) == (size == "capable")
    assert "harmonica" not in str([answer.content, *scene.model.prompts])


async def test_it_reads_no_more_than_its_limit_and_says_so(scene):
    scene.ben.say(scene.general, PLAN, age_s=2 * HOUR_S)
    for at in range(MOST_MESSAGES):
        (scene.ben, scene.cy)[at % 2].say(scene.general, f"parcel {at} has arrived " * 80, age_s=HOUR_S - at)
    await scene.run()
    assert f"latest {MOST_MESSAGES}" in await catchup(scene)
    assert "library" not in scene.model.prompts[0]
    assert len(scene.model.prompts[0]) < 4 * 4096


async def test_nothing_from_before_forget_is_told(scene, plan):
    await scene.run()
    await scene.ask(member=scene.ben)
    [place] = [
        place for place in scene.shared.runner.engine.places_in(scene.server.id) if place.channel == plan.channel.id
    ]
    await scene.shared.runner.apply(ForgetRoom(place))
    assert "Nothing new" in await catchup(scene)


async def test_an_opt_out_while_the_model_writes_is_heeded(scene, plan, monkeypatch):
    await scene.run()
    runner, complete = scene.shared.runner, scene.shared.runner.services.model._complete

    async def overtaken(*arguments):
        completion = await complete(*arguments)
        await runner.apply(SetOptOut(scene.ben.id, True))
        return completion

    monkeypatch.setattr(runner.services.model, "_complete", overtaken)
    scene.model.answer("- Cy laughed [1]")
    scene.model.answer("- Ben moved game night [1]", times=1)
    assert "game night" not in await catchup(scene)


@pytest.mark.parametrize("restarts", [False, True])
async def test_what_it_quoted_in_the_channel_reaches_no_model_once_its_author_opts_out(scene, plan, restarts):
    def quote():
        return scene.general.post(scene.juno, f"- ben: {PLAN} {link(plan)}", age_s=60)

    if restarts:
        quote()
    await scene.run()
    if not restarts:
        await scene.event(Message, id=quote().id)
    scene.general.skip_from(scene.juno)
    await scene.shared.runner.apply(SetOptOut(scene.ben.id, True))
    await scene.ask(member=scene.cy)
    assert "haha ok" in scene.model.prompts[0]
    assert "library" not in scene.model.prompts[0]


async def test_a_history_that_cannot_be_read_is_said_so(scene, plan):
    scene.general.set_permissions(scene.juno, read_message_history=False)
    await scene.run()
    assert "Read Message History" in await catchup(scene)


NOW = datetime(2031, 3, 7, 20, tzinfo=UTC)  # a Friday


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("1h 30m", 1.5),
        ("1h30m", 1.5),
        ("what happened in the last 2 hours?", 2),
        ("tldr of the past hour", 1),
        ("the last couple of days", 48),
        ("anything since Yesterday?", 44),
        ("since monday", 116),
        ("what did I miss in those 300 messages?", None),
        ("400d", None),
        ("what did I miss about the 3d printer", None),
        ("what did I miss on the 3D-printer?", None),
        ("what did I miss about printing in 3d?", None),
        ("catch me up on the 2m tall sunflower", None),
        ("recap the Sunday Roast drama", None),
        ("what did I miss about sunday?", None),
        ("what happened with the 24 hour stream", None),
        ("what happened at the last 5h raid", None),
        ("tldr of the saturday night fever thing", None),
        ("what did I miss about a day in the life", None),
        ("what did I miss on ps5s or win11s", None),
        (f"what did I miss from {marked('@since monday')} and {marked('#2h')}?", None),
        ("what did I miss about the 3d printer in the last 2h?", 2),
        ("what did I miss about the Sunday Roast yesterday", 44),
        ("anything about the raid since monday guys?", 116),
        ("i was gone for 3d, what did I miss", 72),
        ("left 3h ago what did i miss", 3),
        ("catch me up, 90m please", 1.5),
        ("what happened today in here", 20),
        ("summarise the past week", 168),
        ("recap the last 2 hours folks", 2),
        ("what happened on monday evening?", 116),
    ],
)
def test_a_span_is_read_as_people_say_it(text, hours):
    assert span_start(text, NOW) == (hours and NOW.timestamp() - hours * HOUR_S)


def test_a_quotation_can_neither_hide_a_link_nor_open_markup():
    assert quoted("[win](https://www.evil.example/a) <@1> **x\n```") == r"\[win]((evil.example)) \<@1> \*\*x \`\`\`"
    assert quoted(f"{'word ' * 39}||{'secret ' * 9}||") == f"{'word ' * 38}word…"


async def test_what_was_missed_is_read_with_the_names_that_it_has_in_that_server(scene, plan, monkeypatch):
    be_small(scene)
    await scene.run()
    runner, names_by_text = scene.shared.runner, {}
    await runner.apply(SetCharacter(scene.server.id, "juno", Persona(name="Ida Marsh")))
    read = runner.services.reader.read

    async def noted(texts, names=(), **options):
        names_by_text.update(dict.fromkeys(texts, names))
        return await read(texts, names, **options)

    monkeypatch.setattr(runner.services.reader, "read", noted)
    assert "game night" in await catchup(scene)
    assert {"Ida Marsh", "Ida"} <= set(names_by_text[PLAN])
