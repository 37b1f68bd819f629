"""The first sentence of /why, and what /mood and /setup foretell."""

import pytest

from bot.domain.decision import Reason
from bot.domain.events import NoDraft, Pause, SetPause, SetServer, Talkativeness
from bot.domain.place import dm_place
from bot.explain import describe_habits, describe_room
from tests.support.engine_scene import ANA, BEN, DAY, HOUR, MINUTE, SERVER, Scene, channel


def lead(scene, place=None):
    return describe_room(scene.view(place), lambda at: "six").splitlines()[0]


@pytest.mark.parametrize(
    ("settings", "place", "words"),
    [
        ({"default_mode": "off"}, None, "switched off"),
        ({"default_mode": "mentions"}, None, "only speaks here when you mention it"),
        ({"default_mode": "shadow"}, None, "shadow mode"),
        ({"default_mode": "chat"}, None, "answers every message"),
        ({}, channel(private=True), "private"),
        ({}, channel(personas=()), "does not let it send"),
        ({}, dm_place("juno", ANA), "`/friend`"),
        ({}, None, "no talk to join"),
        ({"actions": {"join": False}}, None, "no talk to join"),
        ({"actions": {"join": False, "fomo": False}}, None, "switched that off"),
        ({"limits": {"unprompted_per_hour": 0}}, None, "limit to zero"),
        ({"limits": {"unprompted_per_day": 0}}, None, "limit to zero"),
    ],
)
def test_a_standing_cause_comes_first_and_without_numbers(settings, place, words):
    sentence = lead(Scene(**settings), place)
    assert sentence.startswith("Juno ")
    assert words in sentence
    assert not any(map(str.isdigit, sentence))


def test_it_follows_an_evening():
    scene = Scene()
    scene.talk(4)
    assert "at least 5 more messages" in lead(scene)
    scene.talk(6)
    scene.wait(10)
    assert lead(scene) == "Juno wanted to chime in, but kept quiet. There was no gap in the talk."
    scene.wait(MINUTE)
    assert lead(scene) == "Juno just spoke. The talk was lively."
    scene.mention(ANA, "@Juno shut up")
    scene.wait(20 * MINUTE)
    assert "won't speak first before six. Somebody told it to be quiet" in lead(scene)


@pytest.mark.parametrize(("pause", "words"), [(Pause.SNOOZE, "**snoozed**"), (Pause.DO_NOT_DISTURB, "do not disturb")])
def test_a_pause_is_named_before_a_longer_wait(pause, words):
    scene = Scene(limits={"unprompted_per_day": 0})
    scene.tell(SetPause(SERVER, 0, pause, HOUR))
    assert words in lead(scene)
    assert lead(scene).endswith("until six.")


@pytest.mark.parametrize("mode", ["mentions", "chat", "active"])
def test_a_failed_answer_stays_the_cause_until_it_answers_again(mode):
    scene = Scene(default_mode=mode)
    scene.drafting = False
    scene.mention(ANA)
    scene.wait(5)
    assert "on its way" in lead(scene)
    scene.tell(NoDraft(scene.writes[-1].pending, Reason.MODEL_FAILED))
    scene.wait(3 * HOUR)
    assert lead(scene) == "Juno did not answer. Its AI model did not answer."
    scene.drafting = True
    scene.mention(BEN)
    scene.wait(5)
    assert lead(scene) == "Juno just spoke. It was mentioned."


def test_a_persona_that_is_kept_out_is_not_the_cause():
    scene = Scene(presets=("juno", "otto"))
    assert "Juno" not in describe_room(scene.view(channel(personas=["otto"])), str)


def test_a_mood_is_told_by_what_it_does():
    shy, annoyed = (describe_habits(Scene(mood).view().personas["juno"].temperament) for mood in ("shy", "annoyed"))
    assert all(words in shy for words in ("40 messages", "20% of its chances", "2h 40m", "a few words"))
    assert "ignores 30%" in annoyed
    assert "ignores" not in shy


def test_quiet_normal_and_chatty_differ_within_an_evening_and_setup_foretells_it():
    said = []
    for level in Talkativeness:
        scene = Scene()
        scene.welcome = True
        scene.tell(SetServer(SERVER, talkativeness=level))
        for _ in range(15):
            scene.talk(10, every=20)
            scene.wait(9 * MINUTE)
        said.append(len(scene.unprompted))
        assert not scene.engine.rates(SERVER, scene.now).counted
        scene.wait(DAY)
        rates = scene.engine.rates(SERVER, scene.now)
        assert (rates.counted, rates.messages) == (True, 150)
        assert [*rates.per_day.values()] == sorted(set(rates.per_day.values()))
    assert 0 < said[0] < said[1] < said[2]


def test_a_missed_answer_comes_before_a_remark_that_waits():
    scene = Scene(limits={"replies_per_member_hour": 0})
    scene.talk(10)
    scene.mention(ANA)
    scene.wait(10)
    assert scene.view().waiting
    assert lead(scene) == "Juno did not answer. Whoever runs it set that limit to zero."
