import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.config.mood import Habits
from bot.delivery import Bubble, plan_delivery, typing_time_s


def texts(text, most=3):
    return [bubble.text for bubble in plan_delivery(text, Habits(max_bubbles=most), Random(0), ())]


def clumsy(text, names=(), chance=1, tries=200):
    habits, rng = Habits(max_bubbles=3, typo_chance=chance), Random(0)
    return [[bubble.text for bubble in plan_delivery(text, habits, rng, names)] for _ in range(tries)]


def test_typing_follows_length_within_bounds():
    habits = Habits(typing_speed=10)
    assert [typing_time_s(length, habits) for length in (1, 30, 900)] == [0.8, 3, 6]
    assert plan_delivery(" twenty letters, this\n", habits, Random(0), ()) == (Bubble("twenty letters, this", 2),)


def test_lines_become_bubbles_up_to_the_moods_limit():
    assert texts("a\n\nb\nc") == ["a", "b", "c"]
    assert texts("a\nb\nc", most=2) == ["a", "b\nc"]
    assert texts("a\nb\nc", most=1) == ["a\nb\nc"]
    assert texts(" \n") == []


def test_a_line_is_cut_between_sentences():
    assert texts("That sounds like a long day! Did you get home in the end?") == [
        "That sounds like a long day!",
        "Did you get home in the end?",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Hi! How are you?",
        "You should really go and ask Dr. Jones about that one",
        "||He was the villain all along. Nobody saw it coming at all||",
        "||first\nsecond||",
        "You need:\n- eggs\n- milk",
        "Try:\n```py\nx = 1\n\ny = 2\n```",
    ],
)
def test_what_belongs_together_stays_together(text):
    assert texts(text) == [text]


def test_long_code_is_fenced_again_in_each_message():
    code = [f"    line_{number} = {number}" for number in range(250)]
    messages = texts("```python\n" + "\n".join(code), most=1)
    assert len(messages) == 3
    assert all(message.startswith("```python\n") and message.endswith("\n```") for message in messages)
    assert [line for message in messages for line in message.split("\n")[1:-1]] == code


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["\n```\n", "\n", "Some words here. " * 40, "x" * 2100, "a = 1\n" * 90, "🎉" * 700])))
def test_nothing_is_lost_and_every_message_is_sendable(parts):
    text = "".join(parts)
    messages = texts(text)
    assert all(0 < len(message) <= 2000 and message.count("```") % 2 == 0 for message in messages)
    assert re.sub(r"[`\s]", "", "".join(messages)) == re.sub(r"[`\s]", "", text)


def test_a_typo_is_one_slip_and_its_fix_comes_next():
    lines = ["that sounds lovely!", "tell me about it"]
    for bubbles in clumsy("\n".join(lines)):
        at = next(at for at, bubble in enumerate(bubbles) if bubble.startswith("*"))
        fix = bubbles.pop(at)
        pairs = zip(re.findall(r"\w+", " ".join(lines)), re.findall(r"\w+", " ".join(bubbles)), strict=True)
        [(word, slip)] = [(meant, typed) for meant, typed in pairs if meant != typed]
        assert fix == f"*{word}"
        assert slip in bubbles[at - 1]
        assert slip[0] == word[0]


def test_typos_are_as_rare_as_the_mood_says():
    assert 15 <= sum(len(bubbles) > 1 for bubbles in clumsy("sounds lovely", chance=0.03, tries=1000)) <= 45


@pytest.mark.parametrize(
    "text",
    [
        "hi marigold, hi river, hi Priya",
        "at 10:30 or seven on friday, 12monkeys",
        "see https://example.com/some/thing or notes.txt",
        "try `pip install something else`",
        ":party_parrot: <:blob:123> <@123> @someone #general 🎉",
        "||the butler really did it||",
        "first line\nsecond line\nthird line",
        "Plenty of ordinary words here. " * 20 + "Done.",
    ],
)
def test_what_must_be_exact_gets_no_typo(text):
    assert all(bubbles == texts(text) for bubbles in clumsy(text, ["Marigold", "xX_River_Xx"], tries=20))


@pytest.mark.parametrize(("word", "rude"), [("shirts", "shits"), ("counts", "cunts"), ("carp", "crap")])
def test_no_slip_is_rude(word, rude):
    slips = {slip for slip, _ in clumsy(word)}
    assert rude not in slips
