from dataclasses import replace

import pytest

from bot.config.persona import Occupation
from bot.domain.events import ConfigChanged, SetMood
from bot.domain.place import dm_place
from bot.domain.requests import React
from tests.support.engine_scene import ANA, BEN, HOUR, MINUTE, SERVER, Scene, channel, utc

WARM, SOUR = "I love this, what a great and lovely day", "this is awful, I hate this stupid horrible game"


def mood(scene, persona="juno", place=None):
    return scene.view(place).personas[persona].temperament.name


def chat(scene, times, text="@Juno what about the third level?", **details):
    for _ in range(times):
        scene.mention(ANA, text, **details)
        scene.wait(MINUTE)


def reactions(scene):
    return [(request.message, request.emoji) for request in scene.others if isinstance(request, React)]


class TestDrift:
    def test_attention_lifts_it_step_by_step_and_it_returns(self):
        scene = Scene(default_mode="mentions")
        chat(scene, 5)
        assert mood(scene) == "curious"
        chat(scene, 5)
        scene.restart()
        assert mood(scene) == "bubbly"
        scene.wait(HOUR)
        assert mood(scene) == "neutral"

    def test_it_is_for_one_persona_in_one_server(self):
        scene = Scene(presets=("juno", "otto"))
        chat(scene, 1, f"@Juno {WARM}")
        assert (mood(scene), mood(scene, "otto"), mood(scene, place=channel(50, server=2))) == (
            "curious",
            "neutral",
            "neutral",
        )

    def test_one_members_dms_do_not_move_it_for_another(self):
        scene = Scene(start=utc("2026-03-02T15:00"))
        chat(scene, 6, WARM, place=dm_place("juno", ANA))
        assert mood(scene, place=dm_place("juno", BEN)) == "neutral"

    def test_being_ignored_bores_it_without_making_it_harder_to_join(self):
        scene = Scene(limits={"share_of_talk": 0.5})
        resting = scene.view().personas["juno"].temperament
        while len(scene.said) < 3:
            scene.talk(12)
            scene.wait(12 * MINUTE)
        bored = scene.view().personas["juno"].temperament
        assert (bored.name, bored.join_messages, bored.momentum_bar) == ("bored", 9, resting.momentum_bar)
        assert bored.mood.delivery.reply_delay > resting.mood.delivery.reply_delay

    @pytest.mark.parametrize(("allowed", "expected"), [(False, "neutral"), (True, "annoyed")])
    def test_it_reaches_a_mood_that_leaves_people_on_read_only_if_allowed(self, allowed, expected):
        scene = Scene(character={"drift_to_aloof": allowed})
        chat(scene, 1, f"@Juno {SOUR}?")
        assert mood(scene) == expected

    def test_a_shy_persona_stays_reserved_however_it_drifts(self):
        scene = Scene("shy", default_mode="mentions")
        chat(scene, 10)
        assert mood(scene) == "bubbly"
        assert scene.view().personas["juno"].temperament.join_messages >= 30

    def test_night_makes_it_sleepy_unless_pinned_or_switched_off(self):
        night = utc("2026-03-02T23:00")
        scene = Scene(start=night)
        assert (mood(scene), mood(Scene(start=night, character={"drift": False}))) == ("sleepy", "neutral")
        scene.tell(SetMood(SERVER, "juno", "excited"))
        chat(scene, 1)
        assert (mood(scene), scene.said[0].brief.sleepy) == ("excited", True)


class TestSchedule:
    def busy_scene(self, **settings):
        scene = Scene(**settings)
        schedule = (Occupation(hours="11:00-14:00", doing="sorting playlists"),)
        personas = {"juno": scene.config.personas["juno"].model_copy(update={"schedule": schedule})}
        scene.tell(ConfigChanged(replace(scene.config, personas=personas)))
        return scene

    def waits(self, scene, texts):
        waits = []
        for text in texts:
            asked_at = scene.now
            scene.say(ANA, text, dm_place("juno", ANA))
            scene.wait(2 * MINUTE)
            waits.append(scene.said[-1].at - asked_at)
        return waits

    def test_in_a_dm_only_the_first_answer_is_late(self):
        scene = self.busy_scene()
        assert self.waits(scene, ["you there?", "guess what"]) == [61.5, 1.5]
        assert scene.said[0].brief.busy_with == "sorting playlists"

    def test_distress_does_not_wait(self):
        assert self.waits(self.busy_scene(), ["my dad died this morning"]) == [1.5]

    @pytest.mark.parametrize("follows", [False, True])
    def test_a_server_follows_it_only_if_the_admin_asks(self, follows):
        scene = self.busy_scene(character={"follow_schedule": follows})
        scene.talk(12)
        scene.wait(15 * MINUTE)
        assert (scene.actions, scene.reasons) == (([], ["busy"]) if follows else (["join"], []))


class TestReactions:
    def test_thanks_gets_a_reaction_and_no_model_call(self):
        scene = Scene()
        chat(scene, 1)
        thanks = scene.mention(ANA, "thanks @Juno!")
        scene.wait(MINUTE)
        assert (len(scene.writes), reactions(scene)) == (1, [(thanks.id, "💛")])

    @pytest.mark.parametrize("text", ["@Juno", "thanks @Juno, and the fourth?", "@Juno no thanks"])
    def test_anything_more_gets_words(self, text):
        scene = Scene()
        chat(scene, 1)
        chat(scene, 1, text)
        assert len(scene.said) == 2
