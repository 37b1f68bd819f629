import pytest

from bot.domain import notices
from bot.explain import describe_room
from bot.report_words import describe
from tests.support.engine_scene import ANA, BEN, CLEO, DAY, HOUR, MINUTE, Scene


def after_a_join(text="that level took me ages", **settings):
    scene = Scene("bubbly", **settings)
    scene.drafting = False
    scene.talk(6)
    scene.wait(MINUTE)
    scene.finish(text=text)
    scene.drafting = True
    scene.wait(5)
    return scene


def after_a_reply(**settings):
    scene = Scene(**settings)
    scene.mention(ANA, "@Juno which game should I start with?")
    scene.wait(10)
    return scene


class TestFloor:
    @pytest.mark.parametrize(("text", "gap_s"), [("it was long", 55), ("who else beat it?", 55 / 3)])
    def test_a_question_to_the_room_hands_over_the_floor(self, text, gap_s):
        scene = Scene()
        scene.talk(8)
        asked = scene.say(CLEO, text)
        scene.wait(2 * MINUTE)
        assert scene.said[0].at - asked.at == pytest.approx(gap_s)

    def test_a_question_to_a_member_does_not(self):
        scene = Scene()
        scene.talk(8)
        scene.say(CLEO, "did you beat it?", addressees=frozenset({ANA}))
        scene.wait(50)
        assert not scene.writes

    @pytest.mark.parametrize("text", ["lol", "ok thanks", "good night all"])
    def test_talk_that_is_winding_down_is_left_alone(self, text):
        scene = Scene(actions={"cheer": False})
        scene.talk(8)
        scene.say(CLEO, text)
        scene.wait(20 * MINUTE)
        assert (scene.writes, scene.reasons) == ([], ["winding_down"])

    def test_no_opener_follows_goodbyes(self):
        scene = Scene("bubbly", actions={"join": False})
        scene.talk(8)
        scene.say(ANA, "gotta go, see you")
        scene.wait(DAY)
        assert not scene.writes

    def test_a_pair_in_a_wider_room_keeps_its_talk_until_it_is_very_long(self):
        scene = Scene(actions={"break_silence": False})
        scene.talk(3)
        scene.wait(DAY)
        for stretch in range(20):
            assert stretch > 9 or not scene.writes
            scene.talk(20, every=30, among=(ANA, BEN))
            scene.wait(200)
        assert scene.actions == ["fomo"]

    def test_two_friends_hear_from_it_within_twenty_messages(self):
        scene = Scene()
        scene.talk(20, every=60, among=(ANA, BEN))
        scene.wait(4 * MINUTE)
        assert scene.actions == ["fomo"]


class TestTact:
    @pytest.mark.parametrize("text", ["my dad died this morning", "last warning, keep it civil"])
    def test_it_stays_out_of_distress_and_moderation_and_the_quiet_after(self, text):
        scene = Scene("bubbly")
        scene.talk(3)
        scene.say(BEN, text)
        scene.talk(9)
        scene.wait(DAY)
        assert not scene.writes
        assert set(scene.reasons) == {"delicate"}
        why = describe_room(scene.view(), str)
        assert "did not seem the right moment" in why
        assert "delicate" not in why

    def test_it_stays_out_of_a_sour_room(self):
        scene = Scene("bubbly")
        scene.talk(9, text="this is awful and I hate it")
        scene.wait(15 * MINUTE)
        assert scene.reasons == ["delicate"]

    def test_a_member_in_distress_is_still_answered_in_any_mood(self):
        scene = Scene("annoyed")
        scene.mention(ANA, "@Juno my dad died this morning")
        scene.wait(10)
        assert scene.actions == ["reply"]

    def test_the_record_holds_the_sentiment(self):
        scene = after_a_join()
        assert "sentiment" in describe(scene.decisions[-1])

    def test_an_open_question_is_picked_up(self):
        scene = Scene()
        question = scene.say(ANA, "does anyone know a good co-op game?")
        scene.wait(HOUR)
        assert [(said.brief.cause, said.brief.focus[0].id) for said in scene.said] == [("open_question", question.id)]


class TestFollowUps:
    @pytest.mark.parametrize("mode", ["active", "mentions"])
    def test_the_member_it_answered_needs_no_second_mention(self, mode):
        scene = after_a_reply(default_mode=mode)
        scene.say(ANA, "why that one?")
        scene.wait(5)
        assert [said.brief.cause for said in scene.said] == ["mentioned", "followed_up"]

    def test_outside_active_channels_nobody_else_can_follow_up(self):
        scene = after_a_reply(default_mode="mentions")
        scene.say(BEN, "why do you think that?")
        scene.wait(5)
        assert len(scene.said) == 1

    def test_a_conversation_goes_on_while_the_member_keeps_answering(self):
        scene = after_a_reply()
        for _ in range(10):
            scene.say(ANA, "why that one?")
            scene.wait(20)
        assert len(scene.said) == 11

    def test_thanks_is_left_as_the_last_word(self):
        scene = after_a_reply()
        scene.say(ANA, "ok thanks")
        scene.wait(MINUTE)
        assert len(scene.said) == 1

    def test_agreement_counts_as_an_answer_but_starts_no_conversation(self):
        scene = after_a_join(backoff={"stop_after": 1})
        scene.say(BEN, "haha yeah same")
        scene.wait(MINUTE)
        assert scene.actions == ["join"]
        assert scene.view().personas["juno"].hold.reason == "cooldown"

    def test_being_talked_about_is_not_being_addressed(self):
        scene = Scene()
        scene.say(ANA, "I asked juno about it yesterday")
        scene.wait(MINUTE)
        assert not scene.writes


@pytest.mark.parametrize("text", ["not now", "shut up"])
def test_a_hint_that_names_nobody_backs_it_off_at_once_and_gets_only_a_reaction(text):
    scene = after_a_join()
    scene.say(BEN, text)
    scene.restart()
    scene.talk(100, every=65)
    assert scene.actions == ["join"]
    assert [request.emoji for request in scene.others] == [notices.HINT_TAKEN_EMOJI]


@pytest.mark.parametrize("restart", [False, True])
def test_grief_keeps_it_out_for_half_an_hour_however_far_it_scrolls(restart):
    scene = Scene("bubbly")
    told = scene.say(ANA, "my mum died this morning")
    kind = []
    for author in (BEN, CLEO, 104, 105) * 8:
        scene.wait(6)
        kind.append(scene.say(author, "thinking of you, sending hugs"))
    if restart:
        scene.history = (told, *kind)
        scene.restart(clean=True)
    while scene.now < told.at + 40 * MINUTE:
        scene.wait(70)
        scene.talk(6)
    assert 30 * MINUTE < scene.unprompted[0].at - told.at < 40 * MINUTE
