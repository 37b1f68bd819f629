from datetime import date

from tests.support.engine_scene import DAY, HOUR, SERVER, Scene, channel

TODAY = date(2026, 3, 2).toordinal()


def test_it_counts_talk_answers_and_shadow_moments_by_day_and_keeps_two_weeks():
    scene = Scene(actions={"break_silence": False}, servers={SERVER: {"channels": {20: "shadow"}}})
    for welcome, place in ((True, scene.place), (False, scene.place), (False, channel(20))):
        scene.welcome = welcome
        scene.talk(10, place=place)
        scene.wait(HOUR)
    scene.restart(clean=True)
    today = scene.engine.tally_of(SERVER)[TODAY]
    assert (today.messages, today.awaited, today.answered) == (30, 2, 1)
    assert (today.sent, today.shadowed) == ({"join": 2}, {"join": 1})
    scene.wait(14 * DAY)
    scene.talk(1)
    assert list(scene.engine.tally_of(SERVER)) == [TODAY + 14]
