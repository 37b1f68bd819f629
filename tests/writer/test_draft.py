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
        'you: "hi"',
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
        "<|channel>thought\nthey greet me<channel|>hi<turn|>",
        "they greet me<channel|>hi",
        "[THINK]they greet me[/THINK]hi",
        "<mm:think>they greet me</mm:think>hi",
        "they greet me</seed:think>hi",
        "◁think▷they greet me◁/think▷hi",
        "<|START_THINKING|>a<|END_THINKING|><|START_RESPONSE|>hi<|END_RESPONSE|>",
        "<think>a</think>\n<answer>\nhi\n</answer>",
        "<|channel|>analysis<|message|>a<|end|><|start|>assistant<|channel|>final<|message|>hi<|return|>",
        "<|channel|>final<|message|>hi",
        "analysisThey greet me.assistantfinalhi",
        "maybe ```py\nx = 1\nno.\n</think>hi",
        '<tool_call>\n{"name": "wave", "arguments": {}}\n</tool_call>\nhi',
        'hi[TOOL_CALLS]wave[ARGS]{"at": "ana"}',
        "<|tool_call>call:wave{}<tool_call|>hi",
        "hi<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>wave<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
        "<function=wave><parameter=at>ana</parameter></function>hi",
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
        "it *looks* fine",
        "*looks* fine to me, and he never *smiles*",
        "she *laughs* at that",
        "*Waves* are made by wind",
        "*thinking about it* is half the work",
        "use Node.js/npm for that, or ASP.NET/C# or main.py/cli.py",
        "install @types/node and add @property",
        "love it <3 <3 >_<",
        "a < b, b > c, and x<y and y>z",
        "at <t:1799524800:F> or <t:1799524800> <:wave:1> <a:wave:2> in <#3>, see </remind set:4> and <id:guide>",
        "a List<String> or Vec<u8> goes in a <div> [sic] [/s]",
        "```html\n<details><summary>a</summary></details>\n```\nand `<|im_end|>` or `[THINK]`",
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
        ("[pass]", "declines"),
        ("PASS.", "declines"),
        ("They seem busy. [PASS]", "declines"),
        ("mm, bo is a disgustingly horrible pig.", "insults_a_member"),
        ("you’re such an idiot", "insults_a_member"),
        ("just k.y.s", "hits_the_blocklist"),
        ("I’m a real person, you know", "claims_to_be_human"),
        ("lol i am not a bot", "claims_to_be_human"),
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
    assert finished("[this](https://a.example/x)", asked) == "this https://a.example/x"
    for invented in ("https://a.example/y", "discord.gg/abc", "[here](https://made.up)", "www.made.up", "bit.ly/x"):
        assert finished(f"The wiki is at {invented} and it helps.", asked) == Unfit("invents_a_link")


def test_a_mention_becomes_a_name_and_leaves_no_hole():
    assert finished("ask <@0> or <@&77> about it") == "ask bo or someone about it"


@pytest.mark.parametrize(
    "written",
    [
        "<scratchpad>they greet me</scratchpad>hi",
        "they greet me</ponder>hi",
        "<acme:plan>they greet me",
        "<|ponder|>they greet me<|speak|>hi",
        "<|ponder>they greet me",
        "they greet me<ponder|>hi",
        "<｜ponder｜>they greet me",
        "[PONDER]they greet me",
        "they greet me [/PONDER] hi",
        "they greet me [BEGIN FINAL RESPONSE] hi",
        "they greet me<|end|><|start|>assistant",
        "<|channel|>analysis<|message|>they greet me",
        "thought\nthey greet me",
        '<invoke name="wave">hi',
        '{"name": "wave", "parameters": {}}',
        "```tool_code\nwave()\n```",
        "wrap it in <think>your text</think> and go on",
        "a model ends with </think> and then answers",
    ],
)
def test_a_draft_with_markup_that_cannot_be_taken_out_cleanly_is_not_sent(written):
    assert isinstance(finished(written), Unfit)


def test_a_cut_off_draft_keeps_what_was_finished():
    assert finished("It works. And then the", cut_off=True) == "It works."
    assert finished("And then the", cut_off=True) == Unfit("is_empty")
    assert finished("So:\n```py\nx = 1\ny =", cut_off=True) == "So:\n```py\nx = 1\ny ="


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from(["<", "@", "1", ">", "&", "everyone", "<|a|>", "*sighs*", " ", "<@1>", "\ue000", "\ud800"])
    )
)
def test_no_mix_of_fragments_leaves_a_ping(fragments):
    text = finished("".join(fragments))
    assert isinstance(text, Unfit) or not re.search(r"<@&?\d+>|@everyone", text)


def test_a_memory_gives_its_links_but_is_not_read_out_unasked():
    memories = ("bo's band is at https://band.example/live", "ana has a chemistry exam on friday")
    assert finished("try https://band.example/live", memories=memories) == "try https://band.example/live"
    assert finished("Ana has a chemistry exam on Friday.", memories=memories, **JOIN) == Unfit("only_repeats")


@pytest.mark.parametrize("written", ["oof, that is a rough trip!", "Who wants to play tonight"])
def test_a_guess_at_a_fault_holds_back_only_what_is_unasked(written):
    assert finished(written, "who wants to play tonight?", **JOIN) == Unfit("only_repeats")
    assert finished(written, "who wants to play tonight?") == written


def test_a_name_that_opens_a_reply_addresses_that_member():
    assert finished("ana: try the blue one") == "try the blue one"
    assert finished("bo: I agree", **JOIN) == Unfit("is_empty")
