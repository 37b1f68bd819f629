import pytest

from bot.engine.place import dm_place
from tests.support.engine_scene import ANA, DAY, HOUR, MINUTE, Scene

LUNCHES = [
    "had lunch yet?",
    "did you all eat?",
    "what's for lunch?",
    "anyone eaten yet?",
    "what did you have for lunch today?",
    "lunch plans?",
]


@pytest.fixture
def scene():
    loose = {"share_of_talk": 1, "unprompted_per_hour": 60, "unprompted_per_day": 500, "unprompted_per_server_day": 500}
    scene = Scene(thresholds={"cooldown": 0, "patience": 120}, limits=loose)
    scene.welcome = True
    return scene


def join_with(scene, text):
    scene.script = [text]
    scene.talk(12)
    scene.wait(2 * MINUTE)


def test_six_ways_to_ask_about_lunch_within_half_an_hour_make_one_message(scene):
    for text in LUNCHES:
        join_with(scene, text)
    assert [said.text for said in scene.said] == LUNCHES[:1]
    assert scene.reasons == ["repeat"] * 5


def test_a_subject_stays_closed_over_a_restart_and_opens_the_next_day(scene):
    join_with(scene, LUNCHES[0])
    scene.restart()
    join_with(scene, LUNCHES[2])
    scene.wait(DAY)
    join_with(scene, LUNCHES[4])
    assert [said.text for said in scene.said if said.action == "join"] == [LUNCHES[0], LUNCHES[4]]


def test_what_a_member_said_in_a_dm_holds_a_message_back_and_reaches_no_prompt(scene):
    scene.say(ANA, "just had a sandwich for lunch", dm_place("juno", ANA))
    scene.wait(HOUR / 4)
    join_with(scene, LUNCHES[0])
    assert scene.reasons == ["repeat"]
    assert "sandwich" not in repr(scene.writes[-1].brief.lines)


def test_a_reply_may_say_the_same_again(scene):
    for _ in range(2):
        scene.script = ["it starts at eight"]
        scene.mention(ANA, "@Juno when does it start?")
        scene.wait(MINUTE)
    assert len(scene.said) == 2
