from datetime import date

from bot.domain.events import SendFault
from tests.support.engine_scene import ANA, DAY, HOUR, MINUTE, SERVER, Scene, channel

TODAY = date(2026, 3, 2).toordinal()


def test_it_counts_talk_answers_and_shadow_moments_by_day_and_keeps_six_weeks():
    scene = Scene(actions={"break_silence": False}, servers={SERVER: {"channels": {20: "shadow"}}})
    for welcome, place in ((True, scene.place), (False, scene.place), (False, channel(20))):
        scene.welcome = welcome
        scene.talk(10, place=place)
        scene.wait(HOUR)
    scene.restart(clean=True)
    today = scene.engine.tally_of(SERVER)[TODAY]
    assert (today.messages, today.shadow_messages, today.awaited, today.answered) == (20, 10, 2, 1)
    assert (today.sent, today.shadowed) == ({"join": 2}, {"join": 1})
    scene.wait(42 * DAY)
    scene.talk(1)
    assert list(scene.engine.tally_of(SERVER)) == [TODAY + 42]


def test_a_message_is_not_ignored_until_its_answer_time_is_over():
    scene = Scene(actions={"break_silence": False})
    scene.talk(10)
    scene.wait(2 * MINUTE)
    scene.restart(clean=True)
    today = scene.engine.tally_of(SERVER)[TODAY]
    assert (today.waiting(scene.now), today.ignored(scene.now)) == (1, 0)
    scene.wait(HOUR)
    assert (today.waiting(scene.now), today.ignored(scene.now)) == (0, 1)


def test_a_send_that_failed_was_neither_sent_nor_ignored():
    scene = Scene(actions={"break_silence": False})
    scene.send_fault = SendFault.TRANSIENT
    scene.talk(10)
    scene.wait(HOUR)
    scene.mention(ANA)
    scene.wait(HOUR)
    today = scene.engine.tally_of(SERVER)[TODAY]
    assert (today.sent, today.awaited, today.ignored(scene.now), today.refused["send_failed"]) == ({}, 0, 0, 2)
