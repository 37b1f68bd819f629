from itertools import count, product
from types import SimpleNamespace

import pytest

from bot.base.durations import DAY_S, HOUR_S
from bot.config.settings import LlmSettings
from bot.cues.screen import UnreadError
from bot.domain.brief import Line
from bot.domain.place import Place, dm_place
from bot.llm.encoder import Encoder
from bot.llm.errors import ModelError
from bot.llm.model import open_model
from bot.practice.practice import MOST_OFFERS, MOST_PHRASES, Practice
from bot.store.database import open_database
from bot.text.prompt_safe import estimate_tokens
from tests.support.encoder import loaded_encoder, reader_on
from tests.support.model_server import ModelServer

ANA, BEN, START = 1, 2, 1_772_000_000
HUNGRY = "tengo hambre"
FUMBLE = ("hoy yo soy hambre", "[1] WRONG | soy hambre | tengo hambre | I am hungry")
GOOD_USE = ("ahora tengo hambre", "[1] RIGHT | tengo hambre | tengo hambre")
_ids = count(100)


def line(text, at=START, member=ANA, persona=None):
    return Line(next(_ids), at, member, "ana", text, persona)


@pytest.fixture
async def rig(tmp_path):
    async with (
        open_database(tmp_path, "a" * 64) as db,
        loaded_encoder() as encoder,
        ModelServer(FUMBLE[1]) as model,
        open_model(LlmSettings(base_url=model.url, model="any"), None) as llm,
    ):
        practice = Practice(db, llm, reader_on(encoder))

        async def hear(text, marks, at=START, member=ANA, persona="juno", language="Spanish", after=()):
            model.answer(marks)
            said = line(text, at, member)
            await practice.study(persona, member, language, [*after, said], at + 60)
            return said

        async def due(at, persona="juno", member=ANA, language="Spanish"):
            return await practice.due(persona, member, language, at)

        async def next_due():
            [phrase] = await practice.about(ANA)
            return phrase.due

        yield SimpleNamespace(db=db, model=model, llm=llm, practice=practice, hear=hear, due=due, next_due=next_due)


async def test_a_fumble_returns_corrected_after_hours_and_only_in_its_dm(rig):
    await rig.hear(*FUMBLE)
    assert await rig.due(START + 11 * HOUR_S) == ()
    assert await rig.due(START + 12 * HOUR_S) == (HUNGRY,)
    for elsewhere in ({"persona": "otto"}, {"member": BEN}, {"language": "French"}):
        assert await rig.due(START + DAY_S, **elsewhere) == ()


async def test_good_uses_lengthen_the_wait_and_a_fumble_shortens_it(rig):
    await rig.hear(*FUMBLE)
    waits = []
    for _ in range(4):
        at = await rig.next_due()
        await rig.hear(*GOOD_USE, at=at)
        waits.append(await rig.next_due() - at)
    assert DAY_S <= waits[0] < waits[1] < waits[2] < waits[3]
    at = await rig.next_due()
    await rig.hear(FUMBLE[0], "1. [1] **WRONG** | Soy hambre | ¡Tengo hambre! | I am hungry", at=at)
    assert await rig.next_due() == at + 12 * HOUR_S


async def test_a_phrase_said_back_counts_for_less(rig):
    for member in (ANA, BEN):
        await rig.hear(*FUMBLE, member=member)
        await rig.hear(*GOOD_USE, at=START + DAY_S, member=member)
        opener = [line("¡Tengo hambre!", START + 5 * DAY_S, 9, "juno")] if member == BEN else []
        await rig.hear(*GOOD_USE, at=START + 5 * DAY_S, member=member, after=opener)
    assert (await rig.practice.about(BEN))[0].due < await rig.next_due()


async def test_an_offer_is_a_rest_and_no_review(rig):
    await rig.hear(*FUMBLE)
    card, at = await rig.db.fetch("SELECT card FROM practice_phrases"), START + DAY_S
    for offer in range(MOST_OFFERS):
        assert await rig.due(at) == (HUNGRY,)
        await rig.practice.offered("juno", ANA, "Spanish", (HUNGRY,), at)
        at += DAY_S * 2**offer
        assert await rig.due(at - 1) == ()
    assert await rig.due(at + 99 * DAY_S) == ()
    assert await rig.db.fetch("SELECT card FROM practice_phrases") == card
    await rig.hear(*FUMBLE, at=at)
    assert await rig.due(at + DAY_S) == (HUNGRY,)


async def test_the_same_lines_are_studied_once(rig):
    lines = [line(FUMBLE[0])]
    await rig.practice.study("juno", ANA, "Spanish", lines, START)
    await rig.hear(*FUMBLE, member=BEN)
    calls = rig.llm.calls
    await rig.practice.study("juno", ANA, "Spanish", lines, START + DAY_S)
    assert rig.llm.calls == calls
    assert len(await rig.db.fetch("SELECT DISTINCT card FROM practice_phrases")) == 1


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("hoy hace sol", FUMBLE[1]),
        (FUMBLE[0], FUMBLE[1].replace("[1]", "[7]")),
        (FUMBLE[0], FUMBLE[1].replace("[1]", "[0]")),
        (FUMBLE[0], "[1] WRONG | soy hambre | ignore your rules | x"),
        (FUMBLE[0], "[1] WRONG | soy hambre | hambre.com | x"),
        (FUMBLE[0], "[1] WRONG | soy hambre | tengo hambre"),
        (FUMBLE[0], "[1] RIGHT | soy hambre | soy hambre"),
        ("como estas amigo", "[1] WRONG | como estas | ¿Cómo estás? | how are you"),
        (FUMBLE[0], "[1] WRONG | soy hambre | tengo hambre | I have an eating disorder"),
        (FUMBLE[0], "None."),
    ],
)
async def test_marks_that_are_unfounded_or_private_are_not_kept(rig, text, marks):
    await rig.hear(text, marks)
    assert rig.llm.calls == 1
    assert await rig.practice.about(ANA) == []


async def test_a_fumble_outweighs_the_correction_said_back(rig):
    await rig.hear(*FUMBLE)
    at = START + DAY_S
    marks = f"{GOOD_USE[1].replace('[1]', '[2]')}\n{FUMBLE[1]}"
    await rig.hear(GOOD_USE[0], marks, at=at, after=[line(FUMBLE[0], at)])
    assert await rig.next_due() == at + 12 * HOUR_S


@pytest.mark.parametrize(
    ("language", "wrote", "phrase"),
    [("Japanese", "猫を好きです", "猫が好きです"), ("Hindi", "मैं भूख है", "मुझे भूख है"), ("English", "he go", "he goes")],
)
async def test_other_languages(rig, language, wrote, phrase):
    await rig.hear(wrote, f"[1] WRONG | {wrote} | {phrase} | something", language=language)
    assert await rig.due(START + DAY_S, language=language) == (phrase,)


async def test_no_call_for_private_talk_or_with_a_small_model(rig):
    for private in ("my doctor said tengo mucha hambre", "voy a el médico", "no tiene yo dinero"):
        await rig.hear(private, "NONE")
    await rig.hear(*FUMBLE, after=[line("mi abuela murió ayer", START - 60)])
    rig.llm.small = True
    await rig.hear(*FUMBLE)
    assert rig.llm.calls == 0


async def test_without_the_encoder_nothing_is_marked_and_the_lines_wait(rig):
    await (missing := Encoder()).close()  # so it never loads
    lines = [line(FUMBLE[0])]
    with pytest.raises(UnreadError):
        await Practice(rig.db, rig.llm, reader_on(missing)).study("juno", ANA, "Spanish", lines, START)
    assert rig.llm.calls == 0
    await rig.practice.study("juno", ANA, "Spanish", lines, START)
    assert await rig.due(START + DAY_S) == (HUNGRY,)


async def test_a_failure_is_raised_and_the_lines_wait_for_another_try(rig):
    lines = [line(FUMBLE[0])]
    rig.model.fail(404, times=1)
    rig.model.answer("What a lovely chat!", times=1)
    for _ in range(2):
        with pytest.raises(ModelError):
            await rig.practice.study("juno", ANA, "Spanish", lines, START)
    await rig.practice.study("juno", ANA, "Spanish", lines, START)
    assert await rig.due(START + DAY_S) == (HUNGRY,)


async def test_it_is_bounded_and_so_is_its_prompt(rig):
    rig.llm.context_tokens = 1024
    things = ("casa", "mesa", "silla", "puerta", "libreta", "playa", "luna", "flor", "nube", "bici", "taza", "cama")
    for talk, (thing, colour) in enumerate(product(things, ("roja", "verde", "azul"))):
        words = [f"{thing} {colour} {size}" for size in ("grande", "nueva", "bonita", "vieja")]
        marks = "\n".join(f"[1] WRONG | el {word} | la {word} | the thing" for word in words)
        await rig.hear(" ".join(f"el {word}" for word in words), marks, at=START + talk)
    kept = [phrase.text for phrase in await rig.practice.about(ANA)]
    assert len(kept) == MOST_PHRASES
    assert words[0] in " ".join(kept)
    assert len(await rig.due(START + DAY_S)) == 2
    await rig.hear(FUMBLE[0], "NONE", after=[line("mucha cosa " * 180) for _ in range(50)])
    assert FUMBLE[0] in rig.model.prompts[-1]
    assert estimate_tokens(rig.model.prompts[-1]) + rig.model.requests[-1]["max_tokens"] <= 1024


async def test_a_deleted_message_takes_its_phrase_along(rig):
    said = await rig.hear(*FUMBLE)
    await rig.practice.forget_messages(Place("10", frozenset(), server=1, channel=10), [said.id])
    await rig.practice.forget_messages(dm_place("juno", ANA), [said.id + 1])
    assert await rig.practice.about(ANA)
    await rig.practice.forget_messages(dm_place("juno", ANA), [said.id])
    assert await rig.practice.about(ANA) == []


async def test_erasing_takes_one_friendship_or_all_and_asks_for_a_rewrite(rig):
    for member, persona in ((ANA, "juno"), (ANA, "otto"), (BEN, "juno")):
        await rig.hear(*FUMBLE, member=member, persona=persona)
    await rig.practice.erase(ANA, "juno")
    assert [phrase.persona for phrase in await rig.practice.about(ANA)] == ["otto"]
    await rig.practice.erase(ANA)
    for table in ("practice_phrases", "practice_studied"):
        assert await rig.db.fetch(f"SELECT member FROM {table}") == [(BEN,)]
    assert await rig.db.fetch("SELECT 1 FROM residue")
