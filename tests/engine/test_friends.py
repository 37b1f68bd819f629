from dataclasses import replace
from itertools import pairwise

import pytest

from bot.config.persona import Relationship
from bot.config.settings import BackoffPolicy
from bot.config.values import Hours
from bot.domain.events import EraseMember, Presence, SendFault, SetFriend, Status
from bot.domain.member import Terms
from bot.domain.place import dm_place
from bot.domain.requests import Announce
from tests.support.engine_scene import ANA, BEN, DAY, HOUR, MINUTE, SERVER, Scene, channel

DM = dm_place("juno", ANA)
CLOSE = Terms(Relationship.CLOSE_FRIEND, "UTC")


def befriended(terms=CLOSE, **settings):
    scene = Scene(seed=1, **settings)
    scene.tell(SetFriend("juno", ANA, terms))
    return scene


def check_ins(scene):
    return [said for said in scene.said if said.action == "check_in"]


def notices(scene):
    return [request.text for request in scene.others if isinstance(request, Announce)]


def until_check_in(scene):
    before = len(check_ins(scene))
    for _ in range(400):
        scene.wait(10 * MINUTE)
        if len(check_ins(scene)) > before:
            return check_ins(scene)[-1]
    raise AssertionError("no check-in")


def test_nobody_gets_a_dm_without_asking():
    scene = Scene()
    scene.say(ANA, "I have an exam tomorrow", DM)
    scene.wait(7 * DAY)
    assert scene.actions == ["reply"]


def test_each_unanswered_doubles_the_wait_and_three_mean_silence_until_they_write():
    scene = befriended(replace(CLOSE, waking_hours=Hours(0, 0)))
    for _ in range(10):
        scene.wait(DAY)
        scene.restart()
    first, second = (later.at - earlier.at for earlier, later in pairwise(check_ins(scene)))
    assert (first >= 6 * HOUR, second >= 12 * HOUR) == (True, True)
    scene.say(ANA, "sorry, was away", DM)
    back_at = scene.now
    assert 3 * HOUR <= until_check_in(scene).at - back_at <= 5 * HOUR


def test_until_morning_starts_afresh_each_day():
    scene = befriended(replace(CLOSE, policy=BackoffPolicy.UNTIL_MORNING))
    scene.wait(7 * DAY)
    assert len(check_ins(scene)) >= 7


def test_talking_in_a_channel_is_not_being_quiet():
    scene = befriended(default_mode="mentions")
    for _ in range(24):
        scene.say(ANA)
        scene.wait(2 * HOUR)
    assert not scene.writes


@pytest.mark.parametrize(
    ("rooms", "mode", "expected"), [({"10"}, "active", "10"), (set(), "active", DM.key), ({"10"}, "mentions", DM.key)]
)
def test_it_writes_where_they_last_spoke_to_it_if_they_and_the_admin_allow(rooms, mode, expected):
    scene = befriended(replace(CLOSE, rooms=frozenset(rooms)), default_mode=mode)
    scene.mention(ANA)
    assert until_check_in(scene).place.key == expected


def test_what_they_said_in_a_channel_is_not_asked_in_the_dm_even_after_a_restart():
    scene = befriended(default_mode="mentions")
    scene.mention(ANA, "@Juno just had a sandwich for lunch")
    scene.wait(2 * MINUTE)
    scene.restart()
    scene.script = ["what did you have for lunch?"]
    scene.wait(4 * HOUR)
    assert scene.reasons == ["repeat"]
    assert "sandwich" not in repr(scene.writes[-1].brief.lines)


def test_saying_so_changes_the_cadence_and_code_confirms_it():
    scene = befriended()
    for text in ("less often", "only mornings"):
        scene.say(ANA, text, DM)
    assert notices(scene) == [
        "Okay, this is my new pace. I text first after 6h of quiet, at most 3 times a day.",
        "Okay, I'll only text you first within 09:00-12:00, your time.",
    ]
    scene.restart()
    assert 9 * HOUR <= until_check_in(scene).at % DAY < 12 * HOUR
    scene.say(ANA, "stop", DM)
    scene.restart()
    scene.wait(7 * DAY)
    assert len(check_ins(scene)) == 1
    assert "paused" in notices(scene)[-1]


def test_ending_it_drops_the_message_that_is_being_written():
    scene = befriended()
    scene.drafting = False
    while not scene.writes:
        scene.wait(MINUTE)
    scene.tell(SetFriend("juno", ANA, None))
    scene.finish()
    assert (scene.said, scene.reasons) == ([], ["not_invited"])


def test_closed_dms_end_the_check_ins():
    scene = befriended()
    scene.send_fault = SendFault.FORBIDDEN
    scene.wait(DAY)
    scene.restart()
    scene.wait(7 * DAY)
    assert len(scene.writes) == 1
    assert scene.engine.friends_of(ANA)["juno"].dms_closed


def test_affinity_grows_with_answers_fades_without_and_shows_in_the_tone():
    scene = befriended()
    for _ in range(6):
        until_check_in(scene)
        scene.say(ANA, "it went well", DM)
    scene.wait(30 * DAY)
    scene.say(ANA, "long time", DM)
    scene.wait(2 * MINUTE)
    warmths = [said.brief.friendship.warmth for said in scene.said]
    assert (warmths[0], "fond" in warmths, warmths[-1]) == ("easy", True, "reserved")


def test_on_a_large_server_only_those_who_allowed_the_channel_are_greeted():
    scene = Scene(actions={"check_in": False})
    scene.place = channel(server_size=500)
    scene.tell(SetFriend("juno", ANA, replace(CLOSE, rooms=frozenset({scene.place.key}))))
    for member in (BEN, ANA):
        scene.tell(Presence(SERVER, member, Status.ONLINE, baseline=True))
        scene.mention(member, "@Juno nice to meet you")
        scene.wait(10 * MINUTE)
        scene.tell(Presence(SERVER, member, Status.ONLINE, "Celeste"))
        scene.wait(10 * MINUTE)
    assert [said.brief.member_name for said in scene.unprompted] == ["ana"]


def test_erasing_a_member_ends_it_and_leaves_no_record():
    scene = befriended()
    until_check_in(scene)
    scene.tell(EraseMember(ANA))
    scene.restart(clean=True)
    scene.wait(7 * DAY)
    assert len(scene.writes) == 1
    assert [record.kind for record in scene.stored.values()] == ["objections"]


@pytest.mark.parametrize(
    ("text", "held"), [("exam today, so nervous and worried", False), ("my dad died this morning", True)]
)
def test_distress_holds_a_check_in_for_a_day_and_mere_nerves_do_not(text, held):
    scene = befriended()
    scene.history = (scene.say(ANA, text, DM),)
    told_at = scene.now
    assert (until_check_in(scene).at - told_at > DAY) is held


@pytest.mark.parametrize(("locale", "expected"), [("de", "de"), ("", "en")])
def test_a_check_in_is_in_the_language_that_it_was_asked_for_in(locale, expected):
    assert until_check_in(befriended(replace(CLOSE, locale=locale))).brief.language == expected
