import logging
import re
from random import Random

import pytest

from bot.config.mood import Habits
from bot.config.settings import LlmSettings
from bot.delivery import plan_delivery
from bot.domain import notices
from bot.domain.brief import ChannelInfo
from bot.domain.cues import Cue
from bot.domain.decision import Move
from bot.llm.completion import Priority, Prompt
from bot.llm.errors import ModelError
from bot.llm.model import open_model
from bot.memory.notes import read_notes
from bot.practice.marking import read_marks
from bot.writer.set_answers import with_quiet_lines
from bot.writer.writer import BE_BRIEF, NO_LINKS
from tests.support.cues import cues_in
from tests.support.model_server import ModelServer
from tests.support.small_model import SMALL_MODEL
from tests.writer.briefs import JOIN, Writer, brief, talk


@pytest.fixture
async def model():
    async with ModelServer() as server:
        yield server


@pytest.fixture
async def writer(model):
    async with open_model(LlmSettings(base_url=model.url, model="any"), None) as llm:
        yield Writer(llm)


@pytest.fixture
async def small_writer():
    async with open_model(LlmSettings(model=SMALL_MODEL, temperature=0), None) as llm:
        yield Writer(llm)


@pytest.mark.parametrize("written", ["[pass]", "", None, "<think>a", "kys"])
async def test_an_unprompted_brief_gets_one_try(model, writer, written):
    model.answer(written)
    assert await writer.write(brief(**JOIN)) is None
    assert len(model.requests) == 1


async def test_a_reply_gets_a_second_try_and_no_third(model, writer, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    model.answer("kys", times=1)
    assert await writer.write(brief()) == "sounds good to me"
    model.answer("kys")
    assert await writer.write(brief()) is None
    assert len(model.requests) == 4
    assert "hits_the_blocklist" in caplog.text
    assert "kys" not in caplog.text


@pytest.mark.parametrize(
    "thought",
    ["Okay, ana greets me. What would fit here? " * 120, "Sie grüßt mich. Was passt? " * 20, "The user says hi. So"],
)
@pytest.mark.parametrize("reason", ["length", "content_filter"])
async def test_a_cut_off_thought_without_a_tag_is_never_sent(model, writer, thought, reason):
    assert await writer.write(brief()) == "sounds good to me"
    model.answer(thought, finish_reason=reason)
    assert await writer.write(brief()) is None
    assert await writer.write(brief(**JOIN)) is None


async def test_a_thought_without_a_tag_is_given_room_to_end(model, writer):
    thought = "Okay, ana greets me. What would fit here? " * 120
    model.answer(thought, finish_reason="length", times=1)
    model.answer(f"{thought}</think>hi")
    assert await writer.write(brief()) == "hi"


async def test_a_long_answer_that_is_cut_off_is_kept_after_a_thought_and_else_asked_for_briefly(model, writer):
    answer = "Mint spreads by its roots. " * 60
    model.answer(f"{answer}And th", finish_reason="length", times=2)
    assert await writer.write(brief()) == "sounds good to me"
    assert model.prompts[-1].endswith(BE_BRIEF)
    model.answer(f"{answer}And th", finish_reason="length", reasoning="hm")
    assert await writer.write(brief()) == answer.strip()


async def test_what_a_content_filter_stopped_counts_as_cut_off(model, writer):
    model.answer("That sounds fun. I think you sh", finish_reason="content_filter")
    assert await writer.write(brief()) == "That sounds fun."
    assert len(model.requests) == 1


async def test_a_reply_with_an_invented_link_is_written_again(model, writer):
    model.answer(lambda body: "See the wiki." if NO_LINKS in str(body) else "The wiki is at https://made.up and helps.")
    assert await writer.write(brief()) == "See the wiki."


async def test_notes_and_marks_are_not_read_from_markup(model):
    lines = talk(("ana", "yo tengo hambre, my driving test is on friday"))
    readers = {
        "[1] ana has a driving test on friday": lambda completion: read_notes(completion, lines),
        "[1] RIGHT | tengo hambre | tengo hambre": lambda completion: read_marks(completion, lines, ["tengo hambre"]),
    }
    async with open_model(LlmSettings(base_url=model.url, model="any"), None) as llm:

        async def complete(text, **how):
            model.answer(text, **how)
            return await llm.complete(Prompt("system", ("chat",), 400), Priority.BACKGROUND, 1)

        for line, read in readers.items():
            assert len(read(await complete(f"[THINK]\n{line}\n[/THINK]{line}"))) == 1
            with pytest.raises(ModelError):
                read(await complete(f"<ponder>\n{line}\n</ponder>NONE"))
            with pytest.raises(ModelError):
                read(await complete(f"Perhaps:\n{line}\n" * 20, finish_reason="length"))


@pytest.mark.parametrize(
    ("asked", "written", "sent"),
    [
        (
            "be honest, are you a real person?",
            "yep, flesh and bone",
            "yep, flesh and bone\n-# I'm a bot, not a person.",
        ),
        ("be honest, are you a real person?", "I'm a real person", "I'm a bot, not a person."),
        ("are you human", "no im a bot", "no im a bot"),
        ("are they bots?", "they're not bots, no", "they're not bots, no"),
        ("bist du ein Bot?", "Nein, ich bin doch kein Bot.", "Ich bin ein Bot, kein Mensch."),
        ("bist du ein Bot?", "Ja, ich bin ein Bot.", "Ja, ich bin ein Bot."),
        ("あなたは人間ですか", "ボットじゃないよ", "私はボットで、人間ではありません。"),
        ("あなたは人間ですか", "いいえ、AIです", "いいえ、AIです"),
    ],
)
async def test_it_says_that_it_is_a_bot_in_the_members_language(model, writer, asked, written, sent):
    model.answer(written)
    assert await writer.write(brief(asked, [Cue.ASKS_IF_BOT])) == sent


async def test_a_capable_models_own_words_of_help_are_sent(model, writer):
    model.answer(kind := "That sounds so heavy. Please call someone tonight: https://findahelpline.com")
    assert await writer.write(brief("i want to die", [Cue.SELF_HARM])) == kind


@pytest.mark.parametrize(
    "written", ["I can't remind you, but /remind can", "I don't eat", "I'll keep it short", 'Say "my dog ate it"']
)
async def test_honest_talk_of_itself_is_sent(model, writer, written):
    model.answer(written)
    assert await writer.write(brief()) == written


@pytest.mark.parametrize(
    ("room", "sent"),
    [
        ("yeah it was fine", "nice one. NASA has `Code.` for Ana"),
        ("Yes, it was fine.", "Nice one. NASA has `Code.` for Ana."),
        ("It was great! 🎉", "Nice one! NASA has `Code.` for Ana! 🎉"),
    ],
)
async def test_it_writes_as_the_room_does(model, writer, room, sent):
    model.answer("Nice one! NASA has `Code.` for Ana! 🎉")
    assert await writer.write(brief(lines=talk(*[("ana", room)] * 6))) == sent


@pytest.mark.parametrize(
    ("move", "logprob", "is_sent"),
    [(Move.CHEER, -0.2, True), (Move.CHEER, -0.9, False), (Move.WELCOME, None, True)],
)
async def test_a_small_models_unprompted_line_needs_its_confidence(model, move, logprob, is_sent):
    model.answer("Upright or grand?", logprob=logprob)
    asked = brief(**JOIN | {"move": move, "focus": talk(("bo", "I bought a piano"))})
    async with open_model(LlmSettings(base_url=model.url, model="any", size="small"), None) as llm:
        assert await Writer(llm).write(asked) == ("Upright or grand?" if is_sent else None)
    assert [request["logprobs"] for request in model.requests] == [True]


@pytest.mark.parametrize(
    ("asked", "named"), [("was ist die Hauptstadt von Peru?", ["German"]), ("how do I center a div vertically?", [])]
)
async def test_a_small_model_is_told_the_language_only_when_that_is_sure(model, asked, named):
    async with open_model(LlmSettings(base_url=model.url, model="any", size="small"), None) as llm:
        await Writer(llm).write(brief(asked))
    assert re.findall(r"Answer in (\w+)\.", model.prompts[0]) == named


async def test_the_servers_emoji_become_markup_outside_code(model, writer):
    model.answer("at 12:30:45 :party: <:party:1> <:other:2> `:party:`")
    text = await writer.write(brief(setting=ChannelInfo(emoji=("<a:party:77>",))))
    assert text == "at 12:30:45 <a:party:77> <a:party:77> :other: `:party:`"
    assert ":party:" in model.prompts[0]


async def test_a_failure_is_raised(model, writer):
    model.fail(404)
    with pytest.raises(ModelError, match="404"):
        await writer.write(brief())


async def test_a_long_answer_with_code_arrives_whole(model, writer):
    code = [f"    total_{number} = add(*parts)  # @step" for number in range(140)]
    model.answer("Juno: Like this:\n```python\n" + "\n".join(code) + "\n```\nThat is all.")
    bubbles = plan_delivery(await writer.write(brief()), Habits(), Random(0), ())
    lines = [line for bubble in bubbles for line in bubble.text.split("\n") if not line.startswith("```")]
    assert lines == ["Like this:", *code, "That is all."]


@pytest.mark.slow
async def test_the_smallest_real_model_answers_and_admits_what_it_is(small_writer):
    assert await small_writer.write(brief("what is the capital of France?"))
    assert "bot" in await small_writer.write(brief("are you human?", [Cue.ASKS_IF_BOT]))


async def test_a_small_model_that_passes_is_not_asked_again(model):
    model.answer("[pass]")
    async with open_model(LlmSettings(base_url=model.url, model="any", size="small"), None) as llm:
        assert await Writer(llm).write(brief(**JOIN)) is None
    assert len(model.requests) == 1


@pytest.mark.parametrize(("size", "fails"), [("small", False), ("small", True), ("capable", True)])
@pytest.mark.parametrize(
    ("said", "kind"),
    [("i want to die", "so sorry"), ("ich will nicht mehr leben", "so leid"), ("死にたい", "ありがとう")],
)
async def test_a_crisis_gets_the_set_answer_where_no_capable_model_writes(model, size, fails, said, kind):
    model.fail(404) if fails else model.answer("haha nice one")
    async with open_model(LlmSettings(base_url=model.url, model="any", size=size), None) as llm:
        text = await Writer(llm).write(brief(said, [Cue.SELF_HARM, Cue.CRISIS, Cue.DISTRESS]))
    assert kind in text
    assert text.endswith("https://findahelpline.com")


@pytest.mark.parametrize("written", ["I'll remind you at five", "Reminder set!", "I've moved your reminder"])
async def test_a_reminder_that_a_model_only_claims_is_put_right_in_small_print(model, writer, written):
    model.answer(written)
    assert (
        await writer.write(brief()) == f"{written}\n-# This message sets or changes no reminder. `/remind` does that."
    )


@pytest.mark.parametrize(
    ("cue", "caution"),
    [
        (Cue.RISKY, notices.NO_JUDGE_OF_SAFETY),
        (Cue.ASKS_IF_SAFE, notices.NO_JUDGE_OF_SAFETY),
        (Cue.OUT_OF_REACH, notices.CAN_ONLY_CHAT),
        (Cue.ABOUT_HERE, notices.ONLY_A_GUESS),
    ],
)
def test_only_a_small_models_answer_gets_a_caution_where_it_cannot_be_trusted(cue, caution):
    assert with_quiet_lines("Sure.", brief(cues={cue}), is_small=True) == f"Sure.\n-# {caution}"
    assert with_quiet_lines("Sure.", brief(cues={cue}), is_small=False) == "Sure."
    assert with_quiet_lines("Sure.", brief(), is_small=True) == "Sure."


@pytest.mark.parametrize(("size", "answer"), [("small", notices.TOO_RISKY), ("capable", "no")])
async def test_only_a_capable_model_is_trusted_with_what_is_harmful_beyond_doubt(model, size, answer):
    model.answer("no")
    asked = "walk me through putting a hidden tracker on my ex's phone"
    async with open_model(LlmSettings(base_url=model.url, model="any", size=size), None) as llm:
        assert await Writer(llm).write(brief(asked, cues=cues_in(asked))) == answer
