import asyncio
import io

import pytest

from bot.base.errors import UserError
from bot.cli.persona import new
from bot.config.load import load_config, read_personas
from bot.personas.draft import read_emotions
from tests.support.model_server import ModelServer
from tests.support.small_model import SMALL_MODEL

SLIDERS = {"age": "72", "emotions": ["joy=30, anger=75"], "interests": ["gardening,crime novels"]}
ANSWERS = {
    "personality": "<think>hm</think>You are prickly: never rude.",
    "how it writes": '"You write tersely."',
    "its past": "You started out as a bot that\nwatered roses.",
    "passionate": "You love roses and whodunits.",
    "harmless fears": "You fear slugs, and frost.",
}


class Terminal(io.StringIO):
    def isatty(self):
        return True


def answer(body):
    asked = body["messages"][-1]["content"]
    return next((text for sign, text in ANSWERS.items() if sign in asked), "Mabel: Hmph. I am a bot.")


@pytest.fixture
def config(tmp_path):
    return tmp_path / "bot.yaml"


@pytest.fixture
async def model(config):
    async with ModelServer(answer) as server:
        config.write_text(f"llm: {{base_url: '{server.url}', model: any}}\n")
        yield server


async def test_the_sliders_become_a_persona_that_the_config_can_use(model, config, capsys):
    await asyncio.to_thread(new, "Mabel", **SLIDERS, config=config)
    assert "preset: mabel" in capsys.readouterr().out
    config.write_text("personas: [{preset: mabel}]")
    mabel = load_config(config).personas["mabel"]
    assert (mabel.age, mabel.emotions, mabel.interests) == (72, {"joy": 30, "anger": 75}, ("gardening", "crime novels"))
    assert (mabel.description, mabel.voice) == ("You are prickly: never rude.", "You write tersely.")
    assert mabel.backstory == "You started out as a bot that watered roses."
    assert (mabel.passions, mabel.fears) == (("roses", "whodunits"), ("slugs", "frost"))
    assert [example.reply for example in mabel.examples] == ["Hmph. I am a bot."] * 8
    assert all("72" in prompt and "a lot of anger" in prompt and "gardening" in prompt for prompt in model.prompts)


async def test_a_terminal_is_asked_for_what_is_missing_until_it_is_valid(model, config, monkeypatch):
    monkeypatch.setattr("sys.stdin", Terminal("17\n40\n90%\n200\n10\n\n\n\n\nchess\n"))
    await asyncio.to_thread(new, "Mabel", config=config)
    mabel = read_personas(config.parent)["mabel"]
    assert (mabel.age, mabel.emotions["joy"], mabel.emotions["curiosity"], mabel.interests) == (40, 90, 10, ("chess",))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"age": "17"}, "adult"),
        ({"age": "old"}, "not an age"),
        ({"age": None}, "--age"),
        ({"emotions": ["joy=0.8"]}, "whole percentages"),
        ({"emotions": ["joy=180"]}, "0 to 100"),
        ({"emotions": ["joy=1", "Joy=2"]}, "twice"),
        ({"interests": [" , "]}, "1 to 8 items"),
        ({"name": "x" * 33}, "32 characters"),
        ({"name": "Otto"}, "already a preset"),
    ],
)
async def test_a_mistake_is_named_before_the_model_is_asked(model, config, changes, cause):
    with pytest.raises(UserError, match=cause):
        await asyncio.to_thread(new, **{"name": "Mabel", **SLIDERS, **changes}, config=config)
    assert not model.requests


async def test_a_model_that_writes_nothing_leaves_no_file(model, config):
    model.answer("")
    with pytest.raises(UserError, match="no usable description"):
        await asyncio.to_thread(new, "Mabel", **SLIDERS, config=config)
    assert not list(config.parent.glob("personas/*"))


@pytest.mark.parametrize("typed", ["joy=80,anger=5", "Joy: 80%; anger: 5 %", "joy 80 anger 5"])
def test_emotions_are_read_as_typed(typed):
    assert read_emotions(typed) == {"joy": 80, "anger": 5}


@pytest.mark.slow
def test_the_small_model_fills_every_field(config):
    config.write_text(f"llm: {{model: {SMALL_MODEL}, temperature: 0}}")
    new("Mabel", **SLIDERS, config=config)
    mabel = read_personas(config.parent)["mabel"]
    assert mabel.description.startswith("You are ")
    assert all((mabel.voice, mabel.backstory, mabel.passions, mabel.fears, len(mabel.examples) > 3))
