from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.repeats import read_case
from bot.base.durations import HOUR_S
from bot.cues.gists import read_gists
from bot.domain.cues import Act, Gist, Subject
from bot.text.repeats import LONGEST_LIFE_S, SUBJECT_LIFE_S, Earlier, is_repeat, subjects_at
from tests.support.encoder import loaded_encoder

LUNCH_POKES = ["did you eat yet?", "had lunch?", "What's for lunch, Sam?", "don't forget to eat!", "getting hungry?"]


@pytest.fixture
async def encoder():
    async with loaded_encoder() as loaded:
        yield loaded


@pytest.fixture
def stops(encoder):
    async def check(draft, bot=(), member=()):
        return is_repeat(*await read_case({"draft": draft, "bot": bot, "member": member}, encoder))

    return check


def repeats_wording(text, old, hours, act=Act.REMARK):
    gist = Gist(acts=frozenset({act}))
    return is_repeat(Earlier(text, gist), 13, [Earlier(old, gist, hours * HOUR_S)], [], ())


@pytest.mark.parametrize(
    ("text", "old", "is_one"),
    [
        ("Wie ist deine Prüfung gelaufen?", "Wie war die Prüfung denn so?", True),
        ("試験はどうだった？", "テストの結果はどうでしたか？", True),
        ("эта песня застряла у меня в голове", "that song is stuck in my head", True),
        ("Morning! Any news on the exam?", "My tea has gone cold. How did the exam go, Sam?", True),
        ("¿ya comiste?", "¿has almorzado?", True),
        ("その映画、面白そう", "今日は雨がすごいね", False),
        ("Как прошёл экзамен?", "Какой фильм ты смотрел?", False),
        ("Wie ist deine Prüfung gelaufen?", "Viel Glück bei der Prüfung", False),
        ("¿cómo te fue en el examen?", "suerte en el examen", False),
        ("how did the exam go?", "good luck with the exam", False),
        ("how was the exam?", "how was the concert?", False),
        ("which room is the exam in?", "when is the exam?", False),
        ("had dinner, Sam?", "how are you, Sam?", False),
    ],
)
async def test_meaning_is_compared_in_any_language(stops, text, old, is_one):
    assert await stops(f"13:00 {text}", [f"12:45 {old}"]) is is_one


async def test_any_question_about_lunch_stops_the_others(stops):
    for first, second in permutations(LUNCH_POKES, 2):
        assert await stops(f"13:00 {second}", [f"12:00 {first}"]), (first, second)


async def test_having_eaten_stops_lunch_but_not_dinner(stops):
    assert all([await stops(f"13:00 {poke}", member=["12:00 just had a sandwich"]) for poke in LUNCH_POKES])
    assert not await stops("19:00 did you eat yet?", member=["12:00 just had a sandwich"])


@pytest.mark.parametrize("told", ["had lunch?", "haven't eaten", "eating later", "we had pizza last week"])
async def test_a_meal_not_eaten_stays_open(stops, told):
    assert not await stops("13:00 did you eat yet?", member=[f"12:00 {told}"])


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("**Good Night** 🌙", {Subject.GOOD_NIGHT}),
        ("Morning! How’d you sleep?", {Subject.GOOD_MORNING, Subject.SLEEP}),
        ("what are you doing tonight?", {Subject.PLANS}),
        ("Hast du am Wochenende was vor?", {Subject.WEEKEND_PLANS}),
        ("", set()),
        ("hey, that's clever", set()),
        ("what a lovely dinner", set()),
        ("how was the day trip?", set()),
        ('it just prints "good morning"', set()),
    ],
)
async def test_a_poke_raises_its_subjects_and_an_everyday_word_does_not(encoder, text, subjects):
    assert (await read_gists(encoder, text, {})).get(text, Gist()).subjects == subjects


@pytest.mark.parametrize(
    ("hour", "meal"), [(8, Subject.BREAKFAST), (13, Subject.LUNCH), (19, Subject.DINNER), (1, Subject.DINNER)]
)
def test_the_clock_names_a_meal_only_where_the_words_do_not(hour, meal):
    assert subjects_at(Gist(frozenset({Subject.EATING})), hour) == {meal, Subject.EATING}
    assert subjects_at(Gist(frozenset({Subject.LUNCH})), hour) == {Subject.LUNCH, Subject.EATING}


def test_every_daily_subject_is_open_again_by_the_next_day():
    assert {subject for subject in Subject if SUBJECT_LIFE_S[subject] > 12 * HOUR_S} == {Subject.WEEKEND_PLANS}


async def test_a_daily_ritual_comes_round_again(stops):
    assert not await stops("23:00 good night, sleep tight all", ["yesterday 23:00 good night, sleep tight all"])


@pytest.mark.parametrize(
    ("text", "old", "hours", "is_one"),
    [
        ("🔥🔥", "🔥", 0.2, True),
        ("Nice!", "nice", 0.2, True),
        ("nice", "nice", 3, False),
        ("🎉", "😂", 0.1, False),
        ("<:party:11>", "<:sad:12>", 0.1, False),
    ],
)
def test_the_same_wording_is_a_repeat_for_a_while(text, old, hours, is_one):
    assert repeats_wording(text, old, hours) is is_one


def test_a_joke_is_remembered_longer_than_a_question():
    joke = "I told my computer I needed a break and it froze"
    assert repeats_wording(joke, joke, hours=48)
    assert not repeats_wording(joke, joke, hours=80)
    assert not repeats_wording("any news on the visa?", "any news on the visa?", 48, Act.HOW_IT_WENT)


@pytest.mark.parametrize(
    ("told", "answered"),
    [
        ("exam went great", True),
        ("ugh. failed the exam", True),
        ("exam tomorrow", False),
        ("still studying for the exam", False),
        ("the concert was great", False),
        ("how was the exam?", False),
    ],
)
async def test_only_its_outcome_answers_a_follow_up(stops, told, answered):
    assert await stops("15:00 how did the exam go?", member=[f"14:00 {told}"]) == answered


async def test_an_outcome_leaves_details_open_and_grows_old(stops):
    assert not await stops("15:00 when do you get the exam back?", member=["14:00 exam went great"])
    asked, told = Earlier("how did it go?", Gist(acts=frozenset({Act.HOW_IT_WENT}))), frozenset({Act.OUTCOME})
    for age_s, is_one in ((HOUR_S, True), (LONGEST_LIFE_S + 1, False)):
        assert is_repeat(asked, 13, [], [Earlier("great", Gist(acts=told, likeness=1), age_s)], ()) is is_one


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_text_repeats_itself_at_once_and_nothing_else_without_a_past(text):
    assert repeats_wording(text, text, hours=0)
    assert not is_repeat(Earlier(text, Gist()), 13, [], [], ())
