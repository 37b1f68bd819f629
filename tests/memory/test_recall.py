import asyncio
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.base.durations import DAY_S, HOUR_S
from bot.base.errors import UserError
from bot.domain.place import Place, dm_place
from bot.llm.encoder import Encoder
from bot.memory import vectors as cache
from bot.memory.memory import MOST_FACTS, Memory
from bot.store.database import open_scratch_database
from tests.memory.rig import ANA, BEN, GAMES, GENERAL, JUNO, LATE, NOON, ZONE, asking, item, line, no_encoder, rig_on
from tests.writer.briefs import brief

PUPPY = "yesterday: ana said they adopted a beagle puppy"


async def stock(rig, place=GENERAL):
    said = ["they adopted a beagle puppy", "they are moving to Berlin", "they started learning guitar"]
    await rig.memory.keep(place, JUNO, [item(ANA, text) for text in said], LATE)


async def test_meaning_finds_a_memory_and_an_unrelated_question_finds_none(rig):
    await stock(rig)
    assert await rig.recall("@Juno what should I feed my dog?") == (PUPPY,)
    assert await rig.recall("what is the boiling point of nitrogen?") == ()
    assert await rig.recall("今日は雨ですね 🎉") == ()


async def test_words_alone_find_it_without_the_model_and_it_gets_its_vector_later(wordy_rig, encoder):
    await stock(wordy_rig)
    assert await wordy_rig.recall('are "puppies" NEAR( * OR hard work?') == (PUPPY,)
    assert await wordy_rig.recall("what should I feed my dog?") == ()
    async with rig_on(wordy_rig.db, encoder) as restarted:
        assert await restarted.recall("my puppy") == (PUPPY,)
        await restarted.memory.catch_up()
        assert await restarted.recall("what should I feed my dog?") == (PUPPY,)


async def test_recall_starts_the_model_only_if_something_is_stored_and_never_waits_for_it(wordy_rig, monkeypatch):
    started = []

    async def load_for_ever(_):
        started.append(asyncio.current_task())
        await asyncio.Event().wait()

    monkeypatch.setattr(Encoder, "_load", load_for_ever)
    await stock(wordy_rig)
    memory = Memory(wordy_rig.db, wordy_rig.llm, Encoder(), None, lambda *_: True)
    assert tuple((await memory.recall(dm_place("juno", ANA), asking("my puppy"), NOON + DAY_S, ZONE)).values()) == ()
    assert not started
    assert tuple((await memory.recall(GENERAL, asking("my puppy"), NOON + DAY_S, ZONE)).values()) == (PUPPY,)
    await asyncio.sleep(0)
    assert started.pop().cancel()


async def test_without_the_encoder_other_scripts_are_matched_by_their_words(wordy_rig):
    rig = wordy_rig
    said = ["来月東京に引っ越す", "子犬を飼い始めた", "сдаёт экзамен по химии"]
    await rig.memory.keep(GENERAL, JUNO, [item(ANA, text) for text in said], LATE)
    assert await rig.recall("東京の家賃は高いですか") == (f"yesterday: ana said {said[0]}",)
    assert await rig.recall("Экзамен был сложный") == (f"yesterday: ana said {said[2]}",)
    assert await rig.recall("今日は雨ですね") == ()


@pytest.mark.parametrize(
    ("asked", "about"),
    [("womit soll ich meinen Hund füttern?", 1), ("my dog is so cute", 1), ("¿qué tal el examen?", 2)],
)
async def test_meaning_finds_a_memory_across_languages_and_scripts(rig, asked, about):
    said = ["来月東京に引っ越す", "子犬を飼い始めた", "сдаёт экзамен по химии"]
    await rig.memory.keep(GENERAL, JUNO, [item(ANA, text) for text in said], LATE)
    assert (await rig.recall(asked))[0] == f"yesterday: ana said {said[about]}"


async def test_catching_up_reaches_every_item_of_every_server(wordy_rig, encoder, monkeypatch):
    monkeypatch.setattr("bot.memory.memory.CATCH_UP_ITEMS", 2)
    places = [GENERAL, Place("20", JUNO, 2, 20), dm_place("juno", ANA)]
    for place in places:
        await stock(wordy_rig, place)
    await wordy_rig.memory.catch_up()  # without an encoder it gives up at once
    async with rig_on(wordy_rig.db, encoder) as restarted:
        await restarted.memory.catch_up()
        for place in places:
            assert await restarted.recall("what should I feed my dog?", place=place) == (PUPPY,)
    assert await wordy_rig.db.fetch("SELECT id FROM memories WHERE vector IS NULL") == []


async def test_the_person_asked_about_goes_first(rig):
    await rig.memory.keep(GENERAL, JUNO, [item(ANA, "they have an exam"), item(BEN, "they have an exam")], LATE)
    assert "ana said" in (await rig.recall("how was my exam?"))[0]
    assert "ben said" in (await rig.recall("how was Ben's exam?"))[0]
    assert await rig.recall("what is ben up to?") == ("yesterday: ben said they have an exam",)
    assert await rig.recall("do you remember what I told you?") == ("yesterday: ana said they have an exam",)


@pytest.mark.parametrize(
    ("hours_later", "said", "standing"),
    [
        (1, "today", "that is still to come, tomorrow"),
        (21, "yesterday", "that is today, and may be still to come"),
        (30, "yesterday", "that was today"),
        (5 * 24, "5 days ago", "that was 4 days ago"),
        (22 * 24, "3 weeks ago", "that was 3 weeks ago"),
    ],
)
async def test_tomorrow_does_not_go_stale(rig, hours_later, said, standing):
    await rig.hear(line(ANA, "I have an exam tomorrow"))
    recalled = await rig.recall("about that exam", NOON + hours_later * HOUR_S)
    assert recalled == (f"{said}: ana said: have an exam on Thursday 5 March ({standing})",)


async def test_a_bare_greeting_recalls_only_that_member_s_event_of_the_day(rig):
    await rig.hear(line(ANA, "I have an exam tomorrow"), line(ANA, "I got a new bike"), line(BEN, "my gig is tomorrow"))
    [recalled] = await rig.recall("guess how it went")
    assert "exam" in recalled


async def test_what_is_in_the_prompt_anyway_or_has_expired_is_left_out(rig):
    await rig.hear(told := line(ANA, "I adopted a beagle puppy"))
    assert (
        tuple((await rig.memory.recall(GENERAL, brief(lines=(told, line(ANA, "name my puppy"))), NOON, ZONE)).values())
        == ()
    )
    assert await rig.recall("name my puppy") == ("yesterday: ana said: I adopted … beagle puppy",)
    assert await rig.recall("name my puppy", now=LATE) == ()


async def test_keeping_the_same_messages_again_adds_nothing(rig):
    [first] = await rig.hear(line(ANA, "I adopted a beagle puppy"))
    await rig.recall("my puppy", preset="otto")
    await rig.memory.keep(
        GENERAL, {"juno", "otto"}, [replace(first, text="ana has a puppy"), item(ANA, "they row")], LATE
    )
    assert [kept.text for kept in await rig.memory.about(ANA)] == [first.text, "ana said they row"]
    assert await rig.recall("my puppy", preset="otto") == ("yesterday: ana said: I adopted … beagle puppy",)


async def test_permissions_are_those_of_the_moment(rig):
    await stock(rig, GAMES)
    assert await rig.recall("my puppy") == (PUPPY,)
    rig.hidden.add(GAMES.channel)
    assert await rig.recall("my puppy") == ()
    assert await rig.recall("my puppy", place=GAMES) == (PUPPY,)


async def test_facts_last_and_come_only_to_whoever_told_them(rig):
    await stock(rig)
    for _ in range(2):
        await rig.memory.remember(GENERAL, JUNO, ANA, "ana", " my puppy\nis Miso ", NOON)
    fact = 'ana asked you to remember "my puppy is Miso"'
    assert await rig.recall("my puppy", summaries=False) == (f"yesterday: {fact}",)
    assert await rig.recall("the puppy", author=BEN) == (PUPPY,)
    await rig.memory.expire(LATE)
    assert await rig.recall("hello", now=LATE) == (f"3 months ago: {fact}",)


async def test_a_fact_s_tomorrow_does_not_go_stale_either(rig):
    await rig.memory.remember(GENERAL, JUNO, ANA, "ana", "my exam is tomorrow", NOON)
    [fact] = await rig.recall("hello", now=NOON + 3 * DAY_S)
    assert fact.endswith('"my exam is on Thursday 5 March" (that was 2 days ago)')


async def test_facts_have_limits_and_the_fitting_ones_are_chosen(rig):
    async def remember(text):
        await rig.memory.remember(GENERAL, JUNO, ANA, "ana", text, NOON)

    for text, cause in (("x" * 201, "I can keep 200"), (" \u200b", "nothing in that")):
        with pytest.raises(UserError, match=cause):
            await remember(text)
    await remember("I have a beagle")
    for number in range(MOST_FACTS - 1):
        await remember(f"I like the number {number}")
    with pytest.raises(UserError, match="20 facts"):
        await remember("one more")
    recalled = await rig.recall("what should I feed my dog?")
    assert len(recalled) == 5
    assert "beagle" in recalled[-1]


async def test_the_cache_is_bounded_and_what_left_it_is_still_found(wordy_rig, monkeypatch):
    monkeypatch.setattr(cache, "CACHED_ITEMS", 30)
    wordy_rig.memory._cache = cache.VectorCache(wordy_rig.db)
    places = [Place(str(100 + server), JUNO, server, 100 + server) for server in range(1, 12)]
    for place in places:
        await stock(wordy_rig, place)
    for place in places * 2:
        assert await wordy_rig.recall("my puppy", place=place) == (PUPPY,)
        assert wordy_rig.memory._cache.size <= 30


PERSONAS = ["juno", "otto"]
PLACES = [
    GENERAL,
    GAMES,
    Place("12", JUNO, 1, 12, private=True),
    Place("13", JUNO, 1, 13, parent=10, private_thread=True),
    Place("20", JUNO, 2, 20),
    Place("21", JUNO, 11, 21),
    *(dm_place(persona, member) for persona in PERSONAS for member in (ANA, BEN)),
]
KEYS = st.sampled_from([place.key for place in PLACES])
STEPS = st.tuples(
    st.sampled_from(PLACES),
    st.sampled_from(PERSONAS),
    st.sampled_from(["item", "fact", "nothing"]),
    st.sets(st.tuples(KEYS, KEYS), max_size=8) | st.none(),  # who may quote whom just now; None for everyone
)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(steps=st.lists(STEPS, min_size=4, max_size=12), embeds=st.booleans())
@pytest.mark.slow
async def test_nothing_is_recalled_beyond_its_scope_and_something_is_within_it(encoder, steps, embeds):
    async with open_scratch_database() as db:
        allowed, made = None, []

        def can_quote(source, destination):
            return allowed is None or (source.key, destination.key) in allowed

        memory = Memory(db, None, encoder if embeds else await no_encoder(), None, can_quote)
        for number, (place, persona, kind, allowed) in enumerate(steps):  # noqa: B007 (can_quote reads it)
            text = f"a secret exam code{number}x"
            if kind == "item":
                await memory.keep(place, {persona}, [item(ANA, text)], LATE)
            elif kind == "fact":
                await memory.remember(place, {persona}, ANA, "ana", text, NOON)
            made += [(text, place, persona)] * (kind != "nothing")
            for there in PLACES:
                rightful = [
                    text
                    for text, source, owner in made
                    if owner == persona
                    and (source == there or (0 != source.server == there.server and can_quote(source, there)))
                ]
                recalled = tuple(
                    (await memory.recall(there, asking("the secret exam", preset=persona), NOON, ZONE)).values()
                )
                thread = await memory.thread(there, persona, ANA, NOON, ZONE)
                for found in (*recalled, *([thread.recollection.text] if thread else [])):
                    assert any(text in found for text in rightful)
                assert bool(recalled) == bool(thread) == bool(rightful)
