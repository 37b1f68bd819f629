from dataclasses import replace

import pytest

from bot.domain.actions import Move
from bot.domain.brief import Excerpt
from bot.writer.draft import distrust
from tests.writer.briefs import JOIN, brief, talk


@pytest.mark.parametrize(
    ("move", "draft", "is_fit"),
    [
        (Move.ANSWER, "The library on Mill Lane lends projectors", True),
        (Move.ANSWER, "Projectors are popular, try a rental shop", False),
        (Move.ASK, "A projector?", False),
        (Move.ASK, "For a film night?", True),
    ],
)
def test_unasked_it_must_add_something(move, draft, is_fit):
    lines = talk(("ana", "need to borrow a projector somewhere"))
    source = Excerpt("ben", "the library on Mill Lane lends them for free")
    asked = replace(brief(lines=lines, **JOIN), move=move, focus=lines, excerpts=(source,))
    assert (distrust(draft, asked) == draft) is is_fit
