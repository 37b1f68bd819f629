import pytest

from bot.domain import events, requests
from bot.domain.decision import Reason
from bot.domain.notices import Choice
from bot.engine.state.reception import Fate
from tests.support.engine_scene import ANA, BEN, CLEO, DAY, DEV, HOUR, MINUTE, SERVER, Scene


def chime_in(scene):
    before = len(scene.unprompted)
    scene.talk(40)
    scene.wait(2 * MINUTE)
    return scene.unprompted[before]


def react(scene, said, *members, emoji="👎", **details):
    for member in members:
        scene.tell(events.Reaction(said.place, said.id, member, emoji, **details))


def taken_down(scene):
    return [message for each in scene.others if isinstance(each, requests.TakeDown) for message in each.messages]


def post(scene, said):
    return scene.engine.post_of(said.place, said.id)


def test_two_members_or_one_moderator_take_a_chime_in_down_once():
    scene = Scene("excited")
    said = chime_in(scene)
    react(scene, said, *[ANA] * 50)
    assert taken_down(scene) == []
    react(scene, said, BEN, CLEO)
    assert taken_down(scene) == [said.id]

    scene = Scene("excited")
    react(scene, said := chime_in(scene), ANA, by_moderator=True)
    assert taken_down(scene) == [said.id]


def test_a_withdrawn_thumb_and_those_of_the_ignored_or_opted_out_do_not_count():
    scene = Scene("excited", ignore={"members": [CLEO]})
    scene.tell(events.SetOptOut(DEV, True))
    said = chime_in(scene)
    react(scene, said, ANA)
    react(scene, said, ANA, removed=True)
    react(scene, said, BEN, CLEO, DEV)
    assert (taken_down(scene), post(scene, said).dislikes) == ([], 1)


def test_an_answer_that_somebody_asked_for_stays_up():
    scene = Scene()
    scene.mention(ANA)
    scene.wait(10)
    react(scene, scene.said[0], BEN, CLEO, by_moderator=True)
    assert (taken_down(scene), post(scene, scene.said[0]).dislikes) == ([], 2)


def test_a_disliked_message_no_longer_counts_as_waiting():
    scene = Scene("excited")
    react(scene, chime_in(scene), ANA, BEN)
    [day] = scene.engine.tally_of(SERVER).values()
    assert (day.waiting(scene.now), day.disliked) == (0, 1)


def disliked_twice():
    scene = Scene("excited", waking_hours="00:00-24:00", actions={"break_silence": False})
    for _ in range(2):
        react(scene, chime_in(scene), ANA, BEN)
        scene.wait(DAY)
    return scene


def test_what_it_learnt_survives_a_restart_holds_it_back_and_fades():
    scene = disliked_twice()
    scene.restart()
    [chance] = scene.view().lessons.values()
    assert chance < 0.3
    scene.rng.roll = 0.4
    scene.talk(40)
    scene.wait(2 * MINUTE)
    assert (len(scene.unprompted), Reason.UNWELCOME in scene.reasons) == (2, True)
    scene.wait(16 * DAY)
    assert not scene.view().lessons


@pytest.mark.parametrize("resets", [True, False])
def test_an_admin_resets_or_stops_the_learning(resets):
    scene = disliked_twice()
    scene.tell(events.SetServer(SERVER, learns_since=scene.now) if resets else events.SetServer(SERVER, learns=False))
    assert not scene.view().lessons


def test_nothing_about_a_member_or_a_text_is_stored():
    scene = Scene("excited")
    said = chime_in(scene)
    react(scene, said, 987654321, 987654322)
    stored = str(scene.stored["reception", said.place.key].data)
    assert str(said.id) in stored
    assert [each for each in ("98765432", said.text, "voters") if each in stored] == []


def test_forgetting_a_channel_or_leaving_the_server_erases_it():
    for event in (events.ForgetRoom(Scene().place), events.ServerLeft("juno", SERVER)):
        scene = disliked_twice()
        scene.tell(event)
        assert [key for key in scene.stored if key[0] == "reception"] == []


@pytest.mark.parametrize(
    ("text", "likes", "dislikes", "flags"),
    [("thanks, good to know", 1, 0, 0), ("oh be quiet", 0, 1, 0), ("no, that isn't true at all", 0, 0, 1)],
)
def test_words_count_too(text, likes, dislikes, flags):
    scene = Scene("excited")
    said = chime_in(scene)
    scene.say(ANA, text, reply_to=said.id, replied_persona="juno")
    got = post(scene, said)
    assert (got.likes, got.dislikes, got.flags, got.fate) == (likes, dislikes, flags, Fate.STANDS)
    assert [each for each in scene.others if isinstance(each, requests.Announce)] == []


@pytest.mark.parametrize("text", ["wrong, remember that game night is on Saturdays", "don't you ever say that again"])
def test_a_moderator_who_objects_is_offered_a_button_and_no_fact_is_kept(text):
    scene = Scene()
    scene.mention(ANA)
    scene.wait(10)
    scene.say(BEN, text, reply_to=scene.said[0].id, replied_persona="juno", by_moderator=True)
    [offer] = scene.others
    assert [(each.choice, each.member, each.target) for each in offer.buttons] == [
        (Choice.CORRECT, BEN, scene.said[0].id)
    ]


def test_a_question_that_it_could_not_answer_is_noted():
    scene = Scene()
    scene.script = ["Sorry, I have no idea who has the key."]
    asked = scene.mention(ANA, "@Juno who has the key to the shed?")
    scene.wait(10)
    assert (post(scene, scene.said[0]).unanswered, post(scene, scene.said[0]).about) == (True, asked.id)


def test_the_review_is_posted_once_a_week():
    scene = Scene()
    scene.tell(events.SetServer(SERVER, alerts_channel=5, posts_review=True))
    scene.wait(7 * DAY + 2 * HOUR)
    assert scene.others == [requests.PostReview(SERVER)] * 2


JABS = ("lol you noob", "summons are for cowards")
QUARREL = ("you're a worthless liar and everyone hates you", "fuck off, I'm serious, you disgust me")


@pytest.mark.parametrize(
    ("banter", "lines", "speaks"),
    [
        ("polite", ("you absolute idiot lol",), False),
        ("normal", JABS[:1], True),
        ("normal", JABS[1:], True),
        ("rough", JABS * 2, True),
        ("rough", QUARREL, False),
        ("rough", ("my dad died this morning",), False),
    ],
)
def test_banter_decides_whether_a_jab_holds_it_back(banter, lines, speaks):
    scene = Scene("excited", banter=banter)
    scene.talk(6, every=2)
    for member, line in zip((ANA, BEN) * 2, lines, strict=False):
        scene.say(member, line)
    scene.talk(3, every=2)
    scene.wait(2 * MINUTE)
    assert bool(scene.unprompted) is speaks
