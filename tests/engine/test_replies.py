from dataclasses import replace

import pytest

from bot.domain import notices
from bot.domain.decision import Reason
from bot.domain.events import MessageEdited, MessagesDeleted, NoDraft, Reconnected, SetOptOut, Typing
from bot.domain.place import dm_place
from bot.domain.requests import Announce, React
from tests.support.engine_scene import ANA, BEN, CLEO, MINUTE, Scene


def texts(lines):
    return [line.text for line in lines]


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"mentions": frozenset({"juno"})}, "mentioned"),
        ({"replied_persona": "juno"}, "replied_to"),
        ({"text": "hi Juno"}, "named"),
        ({"place": dm_place("juno", ANA)}, "direct_message"),
    ],
)
def test_it_answers_when_addressed(details, cause):
    scene = Scene(default_mode="mentions")
    scene.say(ANA, **details)
    scene.wait(2)
    assert [said.brief.cause for said in scene.said] == [cause]


def test_five_mentions_in_four_seconds_get_one_answer():
    scene = Scene()
    for number in range(5):
        scene.mention(ANA, f"part {number}")
        scene.wait(1)
    scene.wait(MINUTE)
    assert len(scene.writes) == 1
    assert texts(scene.said[0].brief.focus) == [f"part {number}" for number in range(5)]


def test_a_run_that_goes_on_during_the_draft_still_gets_one_answer():
    scene = Scene()
    scene.drafting = False
    scene.mention(ANA, "@Juno")
    scene.wait(4)
    scene.say(ANA, "what is a monad")
    scene.wait(4)
    for write in scene.writes:
        scene.finish(write)
    assert [texts(said.brief.focus) for said in scene.said] == [["@Juno", "what is a monad"]]


def test_it_waits_for_the_asker_to_finish_typing_but_not_for_ever():
    scene = Scene()
    asked = scene.mention(ANA)
    for _ in range(60):
        scene.tell(Typing(scene.place, ANA, scene.now))
        scene.wait(1)
    assert [said.at - asked.at for said in scene.said] == [20]


def test_two_members_asking_at_once_are_both_answered():
    scene = Scene()
    first, second = scene.mention(ANA), scene.mention(BEN)
    scene.wait(5)
    assert [(said.brief.member_name, said.reply_to) for said in scene.said] == [("ana", first.id), ("ben", second.id)]


def test_a_message_is_counted_and_answered_once_however_late_its_copy():
    scene = Scene(presets=("juno", "otto"), default_mode="mentions")
    message = scene.mention(ANA, persona="otto")
    scene.tell(message)
    assert scene.view().voices == 1
    scene.talk(100, every=1, among=(BEN,))
    scene.tell(message)
    scene.restart()
    scene.tell(message)
    scene.wait(5)
    assert [said.brief.preset for said in scene.said] == ["otto"]


def test_mentions_replayed_by_a_resume_are_not_answered():
    scene = Scene("bubbly")
    for member in (ANA, BEN, CLEO) * 3:
        scene.mention(member, at=scene.now - 30 * MINUTE)
    scene.wait(MINUTE)
    assert "reply" not in scene.actions
    assert "join" not in scene.actions


def test_bots_and_personas_get_no_answer_and_are_not_talk():
    scene = Scene(presets=("juno", "otto"))
    scene.mention(999, bot=True)
    scene.mention(998, replied_persona="juno", bot=True)
    scene.say(997, "what do you think, Juno?", persona="otto", mentions=frozenset({"juno"}))
    scene.wait(MINUTE)
    assert (scene.writes, scene.view().voices) == ([], 0)


@pytest.mark.parametrize("deleted_first", [True, False])
def test_a_pluralkit_repost_is_the_same_message(deleted_first):
    scene = Scene()
    original = scene.mention(ANA, "k: @Juno hello")
    deletion = MessagesDeleted(scene.place, frozenset({original.id}))
    if deleted_first:
        scene.tell(deletion)
    scene.wait(0.5)
    scene.mention(555, "@Juno hello", name="Kit", proxied=True)
    scene.tell(deletion)
    scene.wait(5)
    assert scene.view().voices == 1
    assert [[(line.name, line.author) for line in said.brief.lines] for said in scene.said] == [[("Kit", ANA)]]


def test_ignored_members_and_roles_reach_no_prompt_even_by_repost():
    scene = Scene(ignore={"members": [ANA], "roles": [7]})
    scene.mention(ANA, "k: secret one")
    scene.say(555, "secret one", proxied=True)
    scene.mention(BEN, "secret two", roles=frozenset({7}))
    scene.mention(CLEO, "hello")
    scene.wait(5)
    assert [texts(write.brief.lines) for write in scene.writes] == [["hello"]]


def test_edits_and_deletions_apply():
    scene = Scene()
    typo, regret = scene.say(BEN, "teh"), scene.say(BEN, "oops")
    scene.tell(MessageEdited(scene.place, typo.id, "the"))
    withdrawn = scene.mention(CLEO)
    scene.tell(MessagesDeleted(scene.place, frozenset({regret.id, withdrawn.id})))
    scene.mention(ANA, "hi")
    scene.wait(5)
    assert [texts(said.brief.lines) for said in scene.said] == [["the", "hi"]]


def test_history_fills_the_prompt_after_a_restart_and_triggers_nothing():
    scene = Scene()
    old = scene.mention(BEN, "from before")
    scene.restart()
    scene.history = (old, replace(old, id=old.id - 1, bot=True))
    scene.mention(ANA, "and now")
    scene.wait(MINUTE)
    assert [texts(said.brief.lines) for said in scene.said] == [["from before", "and now"]]


def test_one_member_cannot_run_up_model_calls():
    scene = Scene()
    for _ in range(19):
        scene.mention(ANA)
        scene.wait(3)
    assert len(scene.writes) == 6
    scene.mention(BEN)
    scene.wait(2)
    assert scene.said[-1].brief.member_name == "ben"


def test_a_mention_takes_over_from_an_unprompted_draft():
    scene = Scene("bubbly")
    scene.drafting = False
    scene.talk(6)
    scene.wait(70)
    scene.mention(ANA)
    scene.wait(2)
    for write in scene.writes:
        scene.finish(write)
    assert (len(scene.writes), scene.actions) == (2, ["reply"])


def test_a_failing_model_costs_one_notice_and_then_reactions():
    scene = Scene()
    scene.drafting = False
    for _ in range(2):
        scene.mention(ANA)
        scene.wait(30)
        scene.tell(NoDraft(scene.writes[-1].pending, Reason.MODEL_FAILED))
    assert [type(request) for request in scene.others] == [Announce, React]
    assert scene.others[0].text == notices.MODEL_DOWN


def test_a_draft_that_never_comes_back_does_not_block_the_room():
    scene = Scene()
    scene.drafting = False
    scene.mention(ANA)
    scene.wait(10 * MINUTE)
    scene.drafting = True
    scene.mention(BEN)
    scene.wait(2)
    assert [said.brief.member_name for said in scene.said] == ["ben"]


def test_annoyed_leaves_remarks_on_read_but_never_a_question():
    scene = Scene("annoyed", seed=1, default_mode="mentions", character={"drift": False})
    for text in ["@Juno nice weather"] * 200 + ["@Juno how are you?"] * 20:
        scene.mention(ANA, text)
        scene.wait(2 * MINUTE)
    assert 40 < scene.reasons.count("left_on_read") < 80
    assert sum("?" in said.brief.focus[0].text for said in scene.said) == 20


def answer_slowly(scene, seconds, chatter_every_s):
    """Each draft takes five seconds, while somebody else keeps writing."""
    began = {}
    for _ in range(round(seconds / chatter_every_s)):
        scene.say(BEN)
        scene.wait(chatter_every_s)
        for write in scene.writes:
            if scene.now - began.setdefault(write.pending, scene.now) >= 5:
                began[write.pending] = float("inf")
                scene.finish(write)


def test_ten_mentions_in_a_fast_room_get_ten_answers():
    scene = Scene(default_mode="mentions")
    scene.drafting = False
    asked = [scene.mention(member, f"@Juno question {member}") for member in range(200, 210)]
    answer_slowly(scene, 2 * MINUTE, chatter_every_s=0.5)
    assert [(texts(said.brief.focus), said.reply_to) for said in scene.said] == [([m.text], m.id) for m in asked]


def test_past_twelve_waiting_the_first_are_answered_and_the_rest_get_a_reaction():
    scene = Scene(default_mode="mentions")
    asked = [scene.mention(member).id for member in range(200, 242)]
    scene.wait(MINUTE)
    assert [said.reply_to for said in scene.said] == asked[:12]
    assert [(each.message, each.emoji) for each in scene.others] == [
        (id_, notices.TOO_MANY_EMOJI) for id_ in asked[12:]
    ]


def test_a_slow_model_does_not_make_those_in_line_stale():
    scene = Scene(default_mode="mentions")
    scene.drafting = False
    for member in range(200, 210):
        scene.mention(member)
    for _ in range(10):
        scene.wait(55)
        scene.finish()
    assert len(scene.said) == 10


def test_the_question_stays_in_a_long_run():
    scene = Scene(default_mode="mentions")
    scene.mention(ANA, "@Juno what is a monad")
    scene.talk(15, every=1, among=(ANA,))
    scene.wait(5)
    assert texts(scene.said[0].brief.focus)[0] == "@Juno what is a monad"


def test_deleting_and_rewriting_a_line_costs_no_more_than_the_members_rate():
    scene = Scene(default_mode="mentions")
    scene.drafting = False
    scene.mention(ANA)
    for _ in range(30 * 10):
        line = scene.mention(ANA, "and another thing")
        scene.wait(2)
        scene.tell(MessagesDeleted(scene.place, frozenset({line.id})))
    assert 0 < len(scene.writes) <= 60
    assert len([write for write in scene.writes if write.brief.focus[-1].at < scene.now - 9 * MINUTE]) <= 6


def test_a_repost_that_cannot_be_tied_to_a_readable_message_is_not_read():
    scene = Scene()
    scene.tell(SetOptOut(ANA, opted_out=True))
    original = scene.say(ANA, "k: my secret")
    scene.talk(6, every=0.1, among=(BEN,), text="hm")
    scene.tell(MessagesDeleted(scene.place, frozenset({original.id})))
    scene.say(555, "my secret", proxied=True)
    scene.say(556, "nobody's words", proxied=True)
    scene.mention(CLEO, "hello")
    scene.wait(5)
    assert set(texts(scene.said[0].brief.lines)) == {"hm", "hello"}


@pytest.mark.parametrize("between", ["i know a good place", "no way"])
def test_a_repost_replaces_only_its_own_original(between):
    scene = Scene()
    original = scene.say(ANA, "k: no")
    scene.say(BEN, between)
    scene.say(555, "no", name="Kit", proxied=True)
    scene.tell(MessagesDeleted(scene.place, frozenset({original.id})))
    scene.mention(CLEO, "hello")
    scene.wait(5)
    assert [(line.author, line.text) for line in scene.said[0].brief.lines] == [
        (BEN, between),
        (ANA, "no"),
        (CLEO, "hello"),
    ]


def test_after_a_gap_what_is_held_is_fetched_again():
    scene = Scene(default_mode="mentions")
    kept = [scene.say(BEN, f"line {number}") for number in range(15)]
    edited, _deleted = scene.say(BEN, "old words"), scene.say(BEN, "regretted")
    asked = scene.mention(CLEO, "@Juno still there?")
    scene.history = (*kept, replace(edited, text="new words"), asked)
    scene.tell(Reconnected("juno"))
    scene.wait(5)
    assert [texts(write.brief.lines)[-3:] for write in scene.writes] == [["line 14", "new words", asked.text]]


def test_after_a_gap_what_cannot_be_fetched_is_not_used():
    scene = Scene(default_mode="mentions")
    scene.say(BEN, "perhaps deleted")
    scene.tell(Reconnected("juno"))
    scene.mention(ANA, "hi")
    scene.wait(5)
    assert texts(scene.said[0].brief.lines) == ["hi"]
