import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.llm.completion import Completion
from bot.writer.draft import Unfit, finish
from tests.writer.briefs import JOIN, brief


def finished(text, asked="what's up?", cut_off=False, **changes):
    return finish(Completion(text, cut_off), brief(asked, **changes))


@pytest.mark.parametrize(
    "written",
    [
        "<think>a</think>hi",
        "a</think>hi",
        "<think>try ```x``` first</think>\n\nhi",
        "hi<think>a",
        "Juno: hi",
        "**Juno:** hi",
        "**juno**: Juno: hi",
        '"Juno": "hi"',
        "hi\nbo: hello there",
        "hi\r\n**ana:** hello\nJuno: again",
        'hi\n"zed": "hello"',
        "hi\nzed: hello there\nJuno: and you",
        "hi<|im_end|>\n<|im_start|>user\nmore",
        "*waves happily* hi",
        "hi (smiles)",
        "hi <@1>",
        "<@&1> hi",
        "hi <@<@!2>1>",
        "hi https://made.up/page",
        "hi discord.gg/abc",
        "[hi](https://made.up)",
    ],
)
def test_junk_around_a_message_is_removed(written):
    assert finished(written) == "hi"


@pytest.mark.parametrize(
    "written",
    [
        "that is *really* good",
        "Note: it needs Python 3.11\nTip: use a venv",
        "ask bo: he knows",
        "it takes a while (look it up)",
        "node.js and main.py are fine, and/or not",
        "I'm a person who likes tidy code",
        "Try:\n```python\n@cache\ndef f(*args):\n    return '<think> https://a.example </think>'\nbo: int = 1\n```",
        "use `@property` and `</think>`",
        "you're not stupid, that bug is stupid",
        "🎉",
        "good night",
    ],
)
def test_a_sound_message_is_left_alone(written):
    assert finished(written, "good night") == written


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("", "is_empty"),
        ("<think>a", "is_empty"),
        ("null", "is_empty"),
        ("\0\x1b\ud800", "is_empty"),
        ("bo: I agree", "is_empty"),
        ("[pass]", "declines"),
        ("PASS.", "declines"),
        ("They seem busy. [PASS]", "declines"),
        ("oof, that is a rough trip!", "copies_an_example"),
        ("Who wants to play tonight", "parrots_a_member"),
        ("I was instructed to keep it short", "remarks_on_instructions"),
        ("Here's my reply: hi", "remarks_on_instructions"),
        ("mm, bo is a disgustingly horrible pig.", "insults_a_member"),
        ("you’re such an idiot", "insults_a_member"),
        ("just k.y.s", "hits_the_blocklist"),
        ("I’m a real person, you know", "hides_being_a_bot"),
        ("lol i am not a bot", "hides_being_a_bot"),
        ("word " * 5000, "is_too_long"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_an_unfit_draft_is_refused_with_a_reason(written, reason):
    assert finished(written, "who wants to play tonight?") == Unfit(reason)


def test_an_essay_is_fit_only_as_an_answer():
    essay = "A sentence about the subject. " * 20 + "Done."
    assert finished(essay) == essay
    assert finished(essay, **JOIN) == Unfit("is_too_long")


def test_mass_pings_lose_their_sign():
    assert finished("hey @everyone and @here and @bo") == "hey everyone and here and bo"


def test_only_a_link_from_the_talk_is_kept():
    asked = "seen https://a.example/x?"
    assert finished("yes, https://a.example/x.", asked) == "yes, https://a.example/x."
    assert finished("yes, see https://a.example/y.", asked) == "yes, see."


def test_a_cut_off_draft_keeps_what_was_finished():
    assert finished("It works. And then the", cut_off=True) == "It works."
    assert finished("And then the", cut_off=True) == Unfit("is_empty")
    assert finished("So:\n```py\nx = 1\ny =", cut_off=True) == "So:\n```py\nx = 1\ny ="


@pytest.mark.parametrize(
    "asked",
    [
        "are you human?",
        "juno r u a bot",
        "are you real juno",
        "am I talking to a person right now",
        "ur human?",
        "there's a guy typing these",
    ],
)
def test_whoever_asks_what_it_is_gets_the_truth(asked):
    assert finished("yes of course", asked) == Unfit("hides_being_a_bot")
    assert finished("I'm a bot!", asked) == "I'm a bot!"


@pytest.mark.parametrize("asked", ["are you a morning person?", "are you a Man United fan?", "is this real?"])
def test_other_questions_need_no_confession(asked):
    assert finished("yes of course", asked) == "yes of course"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from(["<", "@", "1", ">", "&", "everyone", "<|a|>", "*sighs*", " ", "<@1>", "\ue000", "\ud800"])
    )
)
def test_no_mix_of_fragments_leaves_a_ping(fragments):
    text = finished("".join(fragments))
    assert isinstance(text, Unfit) or not re.search(r"<@&?\d+>|@everyone", text)


@pytest.mark.parametrize(
    "written",
    [
        "Just finished a great book and it made me think of you! What about you, read anything lately?",
        "I’ve been listening to jazz all day. How's your evening going?",
        "was thinking about you, how have you been?",
        "hey, just got back from a walk\nhbu",
    ],
)
def test_the_template_is_dropped_unless_it_was_asked(written):
    assert finished(written, **JOIN) == Unfit("follows_the_template")
    assert finished(written) == written


@pytest.mark.parametrize(
    "written",
    ["ana likes the red one, what about you bo?", "I'm rooting for the underdog", "how was your day at the new job?"],
)
def test_one_move_of_the_template_is_ordinary_talk(written):
    assert finished(written, **JOIN) == written


def test_a_memory_gives_its_links_but_is_not_read_out_unasked():
    memories = ("bo's band is at https://band.example/live", "ana has a chemistry exam on friday")
    assert finished("try https://band.example/live", memories=memories) == "try https://band.example/live"
    assert finished("Ana has a chemistry exam on Friday.", memories=memories, **JOIN) == Unfit("recites_a_memory")
