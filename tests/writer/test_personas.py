from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from bot.config.persona import Persona
from bot.llm.completion import Completion
from bot.writer.draft import finish
from bot.writer.full_prompt import full_prompt
from bot.writer.starter_prompt import starter_prompt
from tests.writer.briefs import brief


@pytest.fixture(params=["juno", "otto", "wren"])
def persona(request):
    return Persona(**yaml.safe_load((Path(__file__).parents[2] / "personas" / f"{request.param}.yaml").read_bytes()))


def test_each_example_would_pass_as_a_draft(persona):
    assert persona.examples
    for example in persona.examples:
        assert finish(Completion(example.reply), brief(example.member, persona=persona)) == example.reply


@pytest.mark.parametrize("build", [full_prompt, starter_prompt])
def test_it_fits_the_smallest_context(persona, build):
    asked = replace(brief("what is new today?"), persona=persona)
    assert "what is new today?" in build(asked, 1024).turns[-1]
