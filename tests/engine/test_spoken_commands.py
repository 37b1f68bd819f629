"""What code deals with by itself must not catch ordinary talk, nor drop a real request."""

from dataclasses import replace

import pytest

from bot.config.persona import Relationship
from bot.config.values import Hours
from bot.domain.events import EraseMember, Message, MessagesDeleted, Reaction, SendFault, SetFriend
from bot.domain.member import SetReminder, Terms
from bot.domain.place import dm_place
from bot.domain.requests import Announce, ForgetPhrases, React
from tests.support.cues import answer
from tests.support.engine_scene import ANA, DAY, HOUR, MINUTE, Scene, channel

DM = dm_place("juno", ANA)
CLOSE = Terms(Relationship.CLOSE_FRIEND, "UTC")


def befriended(terms=CLOSE):
    scene = Scene(seed=1)
    scene.tell(SetFriend("juno", ANA, terms))
    return scene


def of(scene, kind):
    return [request for request in scene.others if isinstance(request, kind)]


def check_ins(scene):
    return [said for said in scene.said if said.action == "check_in"]


def terms(scene):
    friend = scene.engine.friends_of(ANA).get("juno")
    return friend and friend.terms


@pytest.mark.parametrize("text", ["I want to die, nobody cares", "i feel so alone. no one cares"])
def test_distress_gets_no_thumbs_up(text):
    scene = Scene()
    scene.say(ANA, text, DM)
    scene.wait(MINUTE)
    assert ([react.emoji for react in of(scene, React)], scene.actions) == ([], ["reply"])


@pytest.mark.parametrize(
    ("asked", "text"),
    [("how was work?", "quiet"), ("want to hear a fact?", "not right now, but can you help me with my essay?")],
)
def test_an_answer_or_a_question_is_no_hint(asked, text):
    scene = Scene()
    scene.script = [asked]
    scene.say(ANA, "hi there", DM)
    scene.wait(20)
    scene.say(ANA, text, DM)
    scene.wait(MINUTE)
    assert scene.actions == ["reply", "reply"]


@pytest.mark.parametrize(
    "text",
    [
        "sorry, was busy and didn't text",
        "he took my number and never texted",
        "he went home and didn't text me",
        "flew to Rome but didn't check in",
        "don't text me now, I'm in a meeting",
    ],
)
def test_ordinary_talk_ends_no_friendship(text):
    scene = befriended(replace(CLOSE, language="Spanish"))
    scene.say(ANA, text, DM)
    assert terms(scene)
    assert not of(scene, ForgetPhrases)


@pytest.mark.parametrize(
    ("asked", "text"),
    [
        ("do you cook much?", "not often"),
        ("do you drink coffee?", "only in the mornings"),
        ("when could you meet your sister?", "anytime is fine"),
        ("any resolutions?", "I should call my mum and text more"),
    ],
)
def test_an_answer_to_its_question_changes_no_terms(asked, text):
    chosen = replace(CLOSE, waking_hours=Hours(12 * 60, 2 * 60), slowness=2)
    scene = befriended(chosen)
    scene.script = [asked]
    scene.say(ANA, "hi there", DM)
    scene.wait(20)
    scene.say(ANA, text, DM)
    assert terms(scene) == chosen


def test_only_mornings_does_not_make_the_afternoon_night():
    scene = befriended()
    scene.say(ANA, "only text me in the mornings", DM)
    scene.wait(2 * HOUR + 30 * MINUTE)
    scene.say(ANA, "what should I cook?", DM)
    scene.wait(MINUTE)
    brief = scene.said[-1].brief
    assert (brief.mood, brief.sleepy) == (scene.config.moods["neutral"], False)


def test_leave_me_alone_holds_check_ins_back():
    def next_after(text):
        scene = befriended(replace(CLOSE, waking_hours=Hours(0, 0)))
        scene.say(ANA, text, DM)
        scene.wait(12 * HOUR)
        return len(check_ins(scene))

    assert next_after("leave me alone") == 0


@pytest.mark.parametrize("text", ["stop", "less often", "only mornings"])
def test_the_words_that_friend_advertises_work_in_reply_to_a_channel_check_in(text):
    chosen = replace(CLOSE, rooms=frozenset({channel().key}))
    scene = befriended(chosen)
    scene.mention(ANA, "@Juno I have an exam today")
    while not check_ins(scene):
        scene.wait(MINUTE)
    assert not check_ins(scene)[0].place.is_dm
    scene.say(ANA, text, reply_to=check_ins(scene)[0].id, replied_persona="juno")
    assert terms(scene) != chosen or scene.engine.friends_of(ANA)["juno"].paused


def test_erasing_keeps_the_bots_half_of_the_dm_out_of_the_prompt():
    scene = Scene()
    scene.history = (
        Message(900, DM, scene.now - 60, ANA, "ana", "remind me tomorrow 9am to collect my passport"),
        Message(901, DM, scene.now - 59, 1, "Juno", "Hope the passport is ready", persona="juno"),
    )
    scene.tell(EraseMember(ANA))
    scene.wait(MINUTE)
    scene.say(ANA, "hi, do you know me?", DM)
    scene.wait(MINUTE)
    assert [line.text for line in scene.said[-1].brief.lines] == ["hi, do you know me?"]


def test_a_reminder_asked_past_the_reply_rate_is_not_dropped_in_silence():
    scene = Scene()
    for number in range(7):
        scene.say(ANA, f"remind me on friday at {number + 1}pm to take pill {number}", DM)
        scene.wait(8)
    scene.wait(10 * MINUTE)
    assert len(of(scene, SetReminder)) == 7


def test_a_reminder_asked_during_a_gateway_drop_is_set():
    scene = Scene()
    scene.say(ANA, "remind me tomorrow at 9am to call the bank", DM, at=scene.now - 6 * MINUTE)
    scene.wait(MINUTE)
    assert of(scene, SetReminder)


def test_a_draft_taken_back_counts_against_the_hourly_limit():
    """Turns of two messages, 4 s apart, one turn a minute, with a model that takes 5 s."""
    scene = Scene()
    scene.drafting = False
    for turn in range(40):
        before = len(scene.writes)
        scene.say(ANA, f"so about level {turn}", DM)
        scene.wait(4)
        scene.say(ANA, "what would you try there?", DM)
        scene.wait(7)
        if len(scene.writes) > before:
            scene.finish()
        scene.wait(49)
    assert (len(scene.writes), len(scene.said)) == (60, 30)


def test_reaching_the_hourly_reply_rate_is_said_once():
    scene = Scene()
    for turn in range(70):
        scene.say(ANA, f"and what about level {turn}?", DM)
        scene.wait(25)
    scene.wait(10 * MINUTE)
    [notice] = of(scene, Announce)
    assert "Try me again in 35m" in notice.text


@pytest.mark.parametrize("restart", [False, True])
def test_a_heart_on_a_check_in_is_an_answer_next_day_or_after_a_restart(restart):
    scene = befriended()
    while len(check_ins(scene)) < 3:
        scene.wait(10 * MINUTE)
    if restart:
        scene.restart(clean=True)
    scene.wait(MINUTE if restart else 20 * HOUR)
    scene.tell(Reaction(DM, check_ins(scene)[-1].id, ANA, "❤️"))
    scene.wait(3 * DAY)
    assert len(check_ins(scene)) > 3


def test_check_ins_start_again_once_dms_are_reopened():
    always = replace(CLOSE, waking_hours=Hours(0, 0))
    scene = befriended(always)
    scene.send_fault = SendFault.FORBIDDEN
    scene.wait(5 * HOUR)
    assert scene.engine.friends_of(ANA)["juno"].dms_closed
    scene.send_fault = None
    scene.tell(SetFriend("juno", ANA, always))
    scene.wait(12 * HOUR)
    assert check_ins(scene), scene.reasons


def test_a_request_that_is_deleted_while_its_cues_are_read_is_not_carried_out():
    scene = Scene()
    scene.reading = False
    asked = scene.mention(ANA, "@Juno remind me in 20m to stretch")
    scene.tell(MessagesDeleted(scene.place, frozenset({asked.id})))
    scene.tell(answer(scene.readings[-1]))
    assert scene.others == []
