"""The line that a message takes up, and the three occasions."""

import pytest

from bot.domain.decision import Reason
from bot.domain.events import MessageEdited, ModelLoaded, NoDraft
from bot.domain.requests import React
from tests.support.engine_scene import ANA, BEN, CLEO, DEV, HOUR, MINUTE, Scene

NEWS = "I bought a second-hand piano yesterday"
HELLO, WIN, QUESTION = "hi everyone, I'm new here", "I passed my driving test!", "does anyone know a good co-op game?"
ONLY_OCCASIONS = {"join": False, "fomo": False, "break_silence": False}
SMALL = {"size": "small"}


def joins_after(*texts, **settings):
    scene = Scene(actions={"cheer": False}, **settings)
    scene.talk(9, text="yeah that one")
    said = [scene.say(author, text) for author, text in zip((ANA, BEN, CLEO), texts, strict=True)]
    scene.wait(2 * MINUTE)
    return scene, said


def reactions(scene):
    return [(each.message, each.emoji) for each in scene.others if isinstance(each, React)]


def test_a_capable_model_is_given_the_talk_and_no_task():
    scene, _ = joins_after(NEWS, "the other one", "it was better before")
    assert [(said.brief.move, said.brief.focus) for said in scene.said] == [("free", ())]


def test_a_small_model_joins_by_congratulating_on_good_news():
    scene, (*_, news) = joins_after("the other one", "it was better before", WIN, llm=SMALL)
    (said,) = scene.said
    assert (said.brief.move, [line.id for line in said.brief.focus]) == ("cheer", [news.id])


@pytest.mark.parametrize("text", [NEWS, "it was better before", "my salary is 40k a year now", "tabs beat spaces"])
def test_a_small_model_is_not_called_without_a_good_line(text):
    scene, _ = joins_after("the other one", "he said the same thing", text, llm=SMALL)
    assert (scene.writes, reactions(scene), scene.reasons[-1]) == ([], [], Reason.NO_HOOK)


def test_a_file_that_proves_large_is_treated_as_capable():
    scene = Scene(llm=SMALL)
    scene.tell(ModelLoaded(is_small=False))
    scene.talk(12)
    scene.wait(2 * MINUTE)
    assert [said.brief.move for said in scene.said] == ["free"]


@pytest.mark.parametrize(
    ("text", "emoji"),
    [
        ("our puppy fell asleep in my shoe", "🐾"),
        ("gute nacht zusammen, bis morgen", "👋"),
        ("here is a little drawing I made last night", "👀"),
    ],
)
def test_a_good_line_brings_about_a_reaction_and_calls_no_model(text, emoji):
    scene = Scene(llm=SMALL)
    line = scene.say(ANA, text, addressees=frozenset({BEN}))
    scene.wait(HOUR)
    assert (reactions(scene), scene.writes) == ([(line.id, emoji)], [])


@pytest.mark.parametrize(
    ("author", "response", "laughs"), [(BEN, "hahaha", True), (ANA, "hahaha", False), (BEN, "lol no way man", False)]
)
def test_it_laughs_only_where_somebody_else_did(author, response, laughs):
    scene = Scene(llm=SMALL)
    line = scene.say(ANA, "that one is more of a door than a window")
    scene.wait(10)
    scene.say(author, response)
    scene.wait(HOUR)
    assert reactions(scene) == [(line.id, "😄")] * laughs


@pytest.mark.parametrize(("text", "emoji"), [(WIN, "🎉"), (HELLO, "👋")])
def test_an_emoji_stands_in_when_the_model_has_no_words(text, emoji):
    scene = Scene(llm=SMALL)
    scene.drafting = False
    line = scene.say(ANA, text)
    for _ in range(60):
        scene.wait(0 if scene.writes else 10)
    scene.tell(NoDraft(scene.writes[0].pending, Reason.DECLINED))
    assert reactions(scene) == [(line.id, emoji)]


def test_a_sick_pet_gets_no_reaction():
    scene = Scene(llm=SMALL)
    scene.say(ANA, "our puppy died this morning")
    scene.wait(HOUR)
    assert (reactions(scene), scene.writes) == ([], [])


@pytest.mark.parametrize(
    ("text", "action", "not_before_s"),
    [(HELLO, "welcome", 3 * MINUTE), (WIN, "cheer", 0), (QUESTION, "answer", 5 * MINUTE)],
)
class TestOccasions:
    def test_it_is_taken_once_people_have_had_their_turn(self, text, action, not_before_s):
        scene = Scene(actions=ONLY_OCCASIONS)
        line = scene.say(DEV, text)
        scene.wait(HOUR)
        (said,) = scene.said
        assert (said.action, said.brief.focus[0].id) == (action, line.id)
        assert not_before_s <= said.at - line.at <= 10 * MINUTE

    def test_it_has_a_switch(self, text, action, not_before_s):
        scene = Scene(actions=ONLY_OCCASIONS | {action: False})
        scene.say(DEV, text)
        scene.wait(HOUR)
        assert scene.said == []

    def test_grief_holds_it_back(self, text, action, not_before_s):
        scene = Scene(actions=ONLY_OCCASIONS)
        scene.say(ANA, "my dad died this morning")
        scene.say(DEV, text)
        scene.wait(HOUR)
        assert scene.said == []


@pytest.mark.parametrize(("text", "response"), [(HELLO, "welcome dev"), (QUESTION, "Overcooked is a great co-op game")])
def test_people_go_first(text, response):
    scene = Scene(actions=ONLY_OCCASIONS)
    scene.say(DEV, text)
    scene.wait(150)
    scene.say(ANA, response)
    scene.wait(HOUR)
    assert scene.said == []


def test_a_question_stays_open_under_unrelated_lines():
    scene = Scene(actions=ONLY_OCCASIONS | {"cheer": False})
    question = scene.say(DEV, QUESTION)
    for author, text in ((ANA, "made ramen from scratch tonight"), (BEN, "it's snowing in Madrid"), (CLEO, "wow")):
        scene.wait(40)
        scene.say(author, text)
    scene.wait(HOUR)
    assert [(said.action, said.reply_to) for said in scene.said] == [("answer", question.id)]


def test_a_mention_that_is_edited_in_is_answered_once():
    scene = Scene(default_mode="mentions")
    line = scene.say(ANA, "what is a good soup?")
    for text in ("@Juno what is a good soup?", "@Juno what is a good cold soup?"):
        scene.tell(MessageEdited(scene.place, line.id, text, mentions=frozenset({"juno"})))
        scene.wait(MINUTE)
    assert [said.brief.focus[0].text for said in scene.said] == ["@Juno what is a good soup?"]
