import pytest

from bot.text.orders import read_memory_order
from tests.memory.rig import ANA, BEN, GENERAL, JUNO, LATE, NOON, ZONE, line


@pytest.mark.parametrize(
    ("said", "keeps", "text"),
    [
        ("remember that I'm vegetarian", True, "I'm vegetarian"),
        ("please remember that game night is on Fridays.", True, "game night is on Fridays"),
        ("can you remember that my cat is called Miso?", True, "my cat is called Miso"),
        ("I live in Porto now, remember that", True, "I live in Porto now"),
        ("forget everything about me", False, "everything"),
        ("remember I play support", True, "I play support"),
        ("remember: no spoilers for me", True, "no spoilers for me"),
        ("don't forget that I hate olives", True, "I hate olives"),
        ("oh and keep in mind my birthday is 3 May", True, "my birthday is 3 May"),
        ("remember that Ben likes tea", True, "Ben likes tea"),
        ("merk dir, dass ich in Bonn wohne", True, "ich in Bonn wohne"),
        ("forget that I live in Leeds", False, "I live in Leeds"),
        ("forget about my exam", False, "my exam"),
        ("forget where I live", False, "where I live"),
        ("forget what I said about the trip", False, "the trip"),
        ("forget what I just said", False, ""),
        ("olvida que tengo un gato", False, "tengo un gato"),
    ],
)
def test_an_order_is_read(said, keeps, text):
    assert read_memory_order(said) == (keeps, text)


@pytest.mark.parametrize(
    "said",
    [
        "remember that time we went bowling?",
        "remember that time we went bowling",
        "remember that guy who sells hats",
        "remember that movie we watched",
        "remember that weird dream I had",
        "remember that I'm vegetarian?",
        "do you remember that I'm vegetarian",
        "I remember that you like tea",
        "remember when I moved",
        "remember I told you about my cat",
        "remember my cat",
        "remember me",
        "we went bowling once, remember that?",
        "remember to buy milk",
        "can you remember what I said?",
        "can you remember my name?",
        "forget it",
        "forget that",
        "forget about it",
        "never mind",
        "forget I asked",
        "forget I said anything",
        "forget that, I have a better idea",
        "forget that guy",
        "I always forget that I have tea",
        "did you forget that I live in Leeds?",
    ],
)
def test_talk_is_no_order(said):
    assert read_memory_order(said) is None


FACTS = ("I live in Berlin", "my sister lives in Berlin", "my cat is called Miso", "I like pizza", "ich spiele Klavier")


@pytest.mark.parametrize(
    ("phrase", "gone"),
    [
        ("I live in Berlin", [0]),
        ("where I live", [0]),
        ("my sister", [1]),
        ("I have a cat", [2]),
        ("my cat's name", [2]),
        ("I love pizza", [3]),
        ("I play the piano", []),
        ("I like pasta", []),
        ("ben likes pizza", []),
        ("I live in Paris", []),
        ("my dog is called Miso", []),
        ("I", []),
    ],
)
async def test_only_what_is_meant_is_forgotten_and_only_ones_own(rig, phrase, gone):
    for member, name in ((ANA, "ana"), (BEN, "ben")):
        for fact in FACTS:
            await rig.memory.remember(GENERAL, JUNO, member, name, fact, NOON)
    await rig.memory.forget(GENERAL, ANA, phrase, [], NOON)
    left = [[kept.text for kept in await rig.memory.about(member)] for member in (ANA, BEN)]
    assert left == [[fact for at, fact in enumerate(FACTS) if at not in gone], list(FACTS)]


async def test_a_note_about_another_member_is_not_ones_own(rig):
    rig.model.answer("[1, 2] ana plans a hiking trip to the Dolomites")
    talk = line(ANA, "I'm planning a hiking trip"), line(BEN, "try the Dolomites")
    await rig.memory.keep(GENERAL, JUNO, await rig.memory.summarise(GENERAL, talk, NOON, ZONE), LATE)
    [note] = await rig.memory.about(BEN)
    assert await rig.memory.forget(GENERAL, BEN, "the Dolomites", [], NOON) == ([], False, None)
    assert await rig.memory.forget_item(BEN, note.id) is None
    assert await rig.memory.forget_item(ANA, note.id) == note


async def test_what_is_only_close_in_meaning_is_named_and_not_erased(rig):
    await rig.memory.remember(GENERAL, JUNO, ANA, "ana", "ich spiele Klavier", NOON)
    erased, _, perhaps = await rig.memory.forget(GENERAL, ANA, "I play the piano", [], NOON)
    assert (erased, [perhaps]) == ([], await rig.memory.about(ANA))


@pytest.mark.parametrize(
    ("old", "new"),
    [("I live in Berlin", "I moved to Linux"), ("I live in Berlin", "I moved to Munich"), ("I love tea", "I hate tea")],
)
async def test_no_note_or_fact_erases_an_older_one(rig, old, new):
    await rig.hear(line(ANA, old))
    await rig.hear(line(ANA, new, NOON + 1))
    notes = await rig.memory.about(ANA)
    for at, fact in enumerate((old, new), 2):
        await rig.memory.remember(GENERAL, JUNO, ANA, "ana", fact, NOON + at)
    assert [kept.text for kept in await rig.memory.about(ANA)] == [*(note.text for note in notes), old, new]
