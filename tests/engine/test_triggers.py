from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from bot.domain.events import Presence, Status, Voice
from bot.report_words import describe
from tests.support.engine_scene import (
    ANA,
    BEN,
    CLEO,
    DAY,
    DEV,
    EVA,
    FINN,
    HOUR,
    MINUTE,
    NOON,
    SERVER,
    Scene,
    channel,
    utc,
)


def all_online(scene, members=(ANA, BEN, CLEO)):
    for member in members:
        scene.tell(Presence(SERVER, member, Status.ONLINE, baseline=True))


def steady_traffic(scene, hours, per_hour=50, among=(ANA, BEN, CLEO, DEV, EVA), seed=1):
    rng, end = Random(seed), scene.now + hours * HOUR
    while scene.now < end:
        scene.say(rng.choice(among))
        scene.wait(rng.expovariate(per_hour / HOUR))


def test_five_brisk_messages_among_three_pass_a_momentum_of_seven_tenths():
    scene = Scene()
    scene.talk(5, every=15)
    assert 0.7 < scene.view().momentum < 0.9
    scene.talk(5, every=15)
    assert scene.view().momentum == 1
    scene.wait(HOUR)
    assert scene.view().momentum == 0


def test_the_worked_example():
    scene = Scene("excited", roll=0.43)
    scene.mention(DEV)
    scene.wait(2)
    acted_at = scene.said[0].at
    scene.talk(7, every=49, among=(ANA, BEN))
    scene.wait(acted_at + 450 - scene.now)
    scene.say(CLEO)
    scene.wait(2 * MINUTE)

    assert scene.actions == ["reply", "join"]
    numbers = scene.decisions[-1].numbers
    assert numbers["momentum"] > 0.7
    for comparison in ("> 0.66", "messages 8 > 5", "since action 7m 30s > 5m", "roll 0.43 < 0.9"):
        assert comparison in describe(scene.decisions[-1])


def test_bubbly_joins_after_five_messages_and_breaks_a_silence_after_twenty_minutes():
    scene = Scene("bubbly", limits={"opener_spacing": 0})
    scene.welcome = True
    scene.talk(5)
    scene.wait(2 * MINUTE)
    assert scene.actions == ["join"]
    scene.say(BEN)
    quiet_since = scene.now
    scene.wait(HOUR)
    assert scene.actions == ["join", "break_silence"]
    assert scene.said[-1].at - quiet_since == pytest.approx(20 * MINUTE)


def test_shy_waits_for_forty_messages_then_joins_and_lets_two_hours_pass():
    scene = Scene("shy", limits={"share_of_talk": 1})
    scene.welcome = True
    all_online(scene)
    scene.talk(39, every=30)
    scene.wait(90)
    assert not scene.writes
    scene.say(ANA)
    scene.wait(90)
    assert scene.actions == ["join"]
    scene.talk(5)
    scene.wait(2 * HOUR)
    assert scene.actions == ["join"]
    scene.wait(HOUR)
    assert scene.actions == ["join", "break_silence"]


@pytest.mark.parametrize("seed", range(3))
def test_neutral_acts_half_to_two_times_an_hour_spread_over_the_day(seed):
    scene = Scene(seed=seed)
    scene.welcome = True
    steady_traffic(scene, hours=48, seed=seed)
    assert 0.5 <= len(scene.said) / 48 <= 2
    assert max(later.at - earlier.at for earlier, later in pairwise(scene.said)) < 4 * HOUR


@pytest.mark.slow
def test_moods_differ_in_how_often_they_speak():
    counts = Counter()
    for mood in ("bubbly", "curious", "neutral", "bored", "annoyed", "shy"):
        for seed in range(4):
            scene = Scene(mood, seed=seed)
            scene.welcome = True
            steady_traffic(scene, hours=4, per_hour=80, seed=seed)
            counts[mood] += len(scene.said)
    assert all(livelier > quieter > 0 for livelier, quieter in pairwise(counts.values())), counts


def test_a_stretch_of_talk_gets_one_roll():
    scene = Scene("bubbly", roll=0.99)
    scene.talk(25, every=10)
    assert scene.reasons == ["roll"]


def test_a_silence_gets_one_roll():
    scene = Scene("bubbly", roll=0.99, actions={"join": False})
    all_online(scene)
    scene.talk(6, every=5 * MINUTE)
    scene.wait(DAY)
    assert [(decision.action, decision.reason) for decision in scene.decisions] == [("break_silence", "roll")]


def test_two_friends_hear_from_it_at_a_lull():
    scene = Scene(roll=0.99)
    scene.talk(36, every=40, among=(ANA, BEN))
    assert not scene.said
    lull_at = scene.now
    scene.wait(5 * MINUTE)
    assert scene.actions == ["fomo"]
    assert scene.said[0].at - lull_at == pytest.approx(3 * MINUTE)


def test_one_person_talking_alone_is_left_in_peace():
    scene = Scene("bubbly")
    scene.talk(60, every=30, among=(ANA,))
    scene.wait(DAY)
    assert not scene.writes


def test_a_channel_left_for_a_week_gets_one_opener():
    scene = Scene("bubbly", actions={"join": False})
    all_online(scene)
    scene.talk(8)
    scene.wait(7 * DAY)
    assert scene.actions == ["break_silence"]
    assert len(scene.writes) == 1
    assert scene.said[0].brief.focus


def test_an_opener_needs_a_thread_to_pick_up():
    scene = Scene("bubbly")
    all_online(scene)
    scene.talk(2, text="hey")
    scene.wait(DAY)
    assert not scene.writes


def test_silence_is_measured_from_the_last_person():
    scene = Scene("bubbly", actions={"join": False})
    scene.talk(6)
    scene.mention(ANA)
    scene.wait(MINUTE)
    scene.say(999, "level up!", bot=True)
    scene.say(0, "good night", persona="juno")
    scene.wait(15 * MINUTE)
    assert scene.view().silence_s == 16 * MINUTE
    assert scene.actions == ["reply"]


def test_an_opener_waits_for_somebody_who_is_around_and_not_in_a_call():
    scene = Scene("shy")
    scene.talk(12)
    scene.tell(Presence(SERVER, ANA, Status.ONLINE, baseline=True))
    scene.tell(Voice(SERVER, ANA, in_call=True))
    scene.wait(4 * HOUR)
    assert not scene.writes
    scene.tell(Voice(SERVER, ANA, in_call=False))
    scene.wait(2 * MINUTE)
    assert scene.actions == ["break_silence"]


def test_six_friends_hear_from_it_all_evening_and_it_opens_nothing_at_night():
    scene = Scene(seed=2, start=utc("2026-03-02T19:00"))
    scene.welcome = True
    all_online(scene)
    steady_traffic(scene, hours=7, per_hour=70, among=(ANA, BEN, CLEO, DEV, EVA, FINN))
    scene.wait(6 * HOUR)
    assert scene.said[0].at < utc("2026-03-02T21:00")
    assert scene.said[-1].at > utc("2026-03-03T00:30")
    assert scene.said[-1].brief.mood.voice == scene.config.moods["sleepy"].voice
    assert "break_silence" not in scene.actions


def test_forty_channels_that_fall_quiet_together_get_a_few_openers_spaced_apart():
    scene = Scene("bubbly", actions={"join": False})
    scene.drafting = False
    all_online(scene)
    for id_ in range(40):
        scene.talk(6, every=0, place=channel(500 + id_))
    for _ in range(20 * 60):
        written = len(scene.writes)
        scene.wait(MINUTE)
        for write in scene.writes[written:]:
            scene.finish(write)
    assert 1 <= len(scene.said) == len(scene.writes) <= 4
    assert all(later.at - earlier.at >= 45 * MINUTE for earlier, later in pairwise(scene.said))


class TestEngage:
    def acquainted(self, **details):
        scene = Scene("bubbly")
        scene.place = channel(**details)
        scene.tell(Presence(SERVER, ANA, Status.ONLINE, baseline=True))
        scene.mention(ANA)
        scene.wait(10 * MINUTE)
        return scene

    def plays(self, scene, game="Celeste", member=ANA, status=Status.ONLINE):
        scene.tell(Presence(SERVER, member, status, game=game))
        scene.wait(15 * MINUTE)

    def test_a_game_is_remarked_on_where_they_last_talked_once_a_day(self):
        scene = self.acquainted()
        scene.welcome = True
        self.plays(scene)
        brief = scene.said[-1].brief
        assert (brief.cause, brief.detail, brief.member_name) == ("started_game", "Celeste", "ana")
        assert scene.said[-1].place == scene.place
        scene.say(BEN)
        scene.restart(clean=True)
        scene.tell(Presence(SERVER, ANA, Status.ONLINE, baseline=True))
        scene.wait(2 * HOUR)
        self.plays(scene, "Hades")
        assert scene.actions == ["reply", "engage"]
        assert scene.reasons[-1] == "engaged_today"

    @pytest.mark.parametrize(("away", "engages"), [(10 * MINUTE, False), (5 * HOUR, True)])
    def test_coming_back_counts_only_after_hours(self, away, engages):
        scene = self.acquainted()
        scene.tell(Presence(SERVER, ANA, Status.OFFLINE))
        scene.wait(away)
        self.plays(scene, "")
        assert ("engage" in scene.actions) == engages

    def test_not_for_a_stranger_or_do_not_disturb_or_a_repeated_presence(self):
        scene = self.acquainted()
        scene.tell(Presence(SERVER, BEN, Status.ONLINE, baseline=True))
        self.plays(scene, member=BEN)
        self.plays(scene, status=Status.DND)
        self.plays(scene)
        assert scene.actions == ["reply"]

    def test_not_after_a_week(self):
        scene = self.acquainted()
        scene.wait(8 * DAY)
        self.plays(scene)
        assert scene.actions == ["reply"]

    def test_not_on_a_large_server(self):
        scene = self.acquainted(server_size=101)
        self.plays(scene)
        assert scene.actions == ["reply"]

    def test_not_at_night(self):
        scene = self.acquainted()
        scene.wait(NOON + 11 * HOUR - scene.now)
        self.plays(scene)
        assert scene.reasons == ["asleep"]
        assert scene.view().last_quiet is None
