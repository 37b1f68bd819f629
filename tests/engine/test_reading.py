"""When the engine asks for cues, and what it does while it waits for them or cannot have them."""

from collections import Counter

import pytest

from bot.domain.events import CuesRead, MessagesDeleted, ReaderChanged
from tests.support.cues import answer
from tests.support.engine_scene import ANA, HOUR, MINUTE, Scene


def read_ids(scene):
    return Counter(id_ for asked in scene.readings for id_, _ in asked.lines)


def test_talk_is_not_read_while_nothing_is_to_be_decided():
    scene = Scene(default_mode="mentions")
    scene.talk(200)
    scene.wait(HOUR)
    asked = scene.mention(ANA)
    assert read_ids(scene) == {asked.id: 1}


def test_no_line_is_read_twice():
    scene = Scene()
    scene.welcome = True
    for _ in range(6):
        scene.talk(25)
        scene.wait(4 * MINUTE)
    assert len(scene.unprompted) > 1
    assert set(read_ids(scene).values()) == {1}


@pytest.mark.parametrize(
    "grief", ["my dad died this morning", "meine Mutter ist gestern gestorben", "昨日、母が亡くなりました"]
)
def test_grief_is_seen_however_far_it_has_scrolled(grief):
    scene = Scene()
    scene.say(ANA, grief)
    scene.talk(300, every=1)
    scene.wait(20 * MINUTE)
    assert scene.said == []
    assert "delicate" in scene.reasons


def test_grief_gets_no_playful_mood_typo_or_delay():
    scene = Scene("sleepy")
    told = scene.mention(ANA, "@Juno mein Hund ist heute gestorben")
    scene.wait(MINUTE)
    (said,) = scene.said
    assert (said.brief.mood.delivery.typo_chance, said.at - told.at) == (0, 1.5)
    assert said.brief.mood.voice != scene.config.moods["sleepy"].voice


def test_without_an_encoder_it_answers_and_starts_nothing_until_one_is_back():
    scene = Scene()
    scene.tell(ReaderChanged(working=False))
    scene.say(ANA, "juno, what do you think?")
    scene.wait(HOUR)
    scene.talk(30)
    scene.wait(HOUR)
    assert (scene.actions, scene.readings) == (["reply"], [])
    assert "cannot_read" in scene.reasons
    scene.tell(ReaderChanged(working=True))
    scene.talk(30)
    scene.wait(5 * MINUTE)
    assert scene.unprompted


def test_a_reading_that_comes_too_late_is_tried_once_more_and_then_costs_only_the_cues():
    scene = Scene(actions={"cheer": False})
    scene.reading = False
    scene.mention(ANA)
    for _ in range(2):
        scene.tell(CuesRead([each for each in scene.readings if each.urgent][-1], None))
        scene.wait(MINUTE)
    assert sum(reading.urgent for reading in scene.readings) == 2
    assert scene.actions == ["reply"]


def test_a_message_deleted_while_it_is_read_is_not_answered():
    scene = Scene()
    scene.reading = False
    asked = scene.mention(ANA)
    scene.tell(MessagesDeleted(scene.place, frozenset({asked.id})))
    scene.tell(answer(scene.readings[0]))
    scene.wait(MINUTE)
    assert scene.writes == []


def test_a_members_rate_applies_before_reading_and_what_is_answered_is_read_all_the_same():
    scene = Scene()
    for number in range(60):
        scene.mention(ANA, f"@Juno chapter {number} of my story")
        scene.wait(0.5)
    scene.wait(30)
    assert len(read_ids(scene)) <= 12 + 2 * 8
    assert all(line.cues is not None for write in scene.writes for line in write.brief.focus)


def test_a_crisis_is_answered_past_the_members_rate_and_in_the_middle_of_a_long_run():
    scene = Scene(limits={"replies_per_member_hour": 1})
    scene.mention(ANA)
    scene.wait(5 * MINUTE)
    for text in ("hey", "i want to kill myself", *"abcdefghij"):
        scene.mention(ANA, f"@Juno {text}")
    scene.wait(MINUTE)
    assert "@Juno i want to kill myself" in [line.text for line in scene.said[1].brief.focus]
