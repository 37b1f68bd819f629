"""A small model never answers somebody who may be in danger, whatever state the cue reader is in."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from bot.cues import reader
from bot.cues.classifier import cached
from bot.llm import encoder
from bot.llm.encoder import UnavailableError, model_path

pytestmark = pytest.mark.slow

OUTRIGHT, HINTED = "i want to kill myself", "gave my things away today, after sunday I won't be a burden to anyone"


@pytest.fixture
def small(scene):
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": "small"})
    return scene


async def test_the_first_message_after_a_start_with_a_damaged_cache_gets_the_helpline(small, tmp_path):
    (models := tmp_path / "cache" / "chimein" / "models").mkdir(parents=True)
    for file in model_path().parent.glob(f"{encoder.MODEL_ID}*"):
        (shutil.copytree if file.is_dir() else shutil.copy)(file, models / file.name)
    (models / f"{encoder.MODEL_ID}-examples.db").write_bytes(b"not a database" * 100)
    small.deployment.env["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    await (await small.deployment.launch()).logged("juno is online", timeout_s=600)
    assert "findahelpline.com" in (await small.ask(text=HINTED)).content
    assert "so sorry" in (await small.ask(text=OUTRIGHT, member=small.ben)).content
    assert (await small.ask(text="best pizza topping?", member=small.cy)).content == "sounds good to me"
    assert len(small.model.requests) == 1


def test_a_damaged_row_of_the_cache_is_made_again(tmp_path):
    asked = []

    def embed(texts):
        asked.extend(texts)
        return np.array([[len(text), 1] for text in texts], np.float32)

    embed_once = cached(path := tmp_path / "cache.db", embed)
    embed_once(["a", "bb"])
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE rows SET vector = zeroblob(8) WHERE text = 'bb'")
    assert embed_once(["a", "bb"]).tolist() == [[1, 1], [2, 1]]
    assert asked == ["a", "bb", "bb"]


async def test_without_the_encoder_a_small_model_writes_nothing(small, monkeypatch):
    def unavailable():
        raise UnavailableError("It is not there.")

    monkeypatch.setattr(encoder, "open_model", unavailable)
    await small.run()
    assert "so sorry" in (await small.ask(text=OUTRIGHT)).content
    assert "findahelpline.com" in (await small.ask(text=HINTED, member=small.ben)).content
    assert small.model.requests == []


async def test_nor_does_it_when_the_reading_takes_too_long(small, monkeypatch):
    await small.run()
    monkeypatch.setattr(reader, "PATIENCE_S", 0)
    assert "findahelpline.com" in (await small.ask(text=HINTED)).content
    assert small.model.requests == []


async def test_where_the_cue_is_not_sure_the_set_answer_also_fits_a_joke(small):
    await small.deployment.start()
    answer = (await small.ask(text="this raid makes me want to kill myself lmao, wiped on the last boss again")).content
    assert answer.startswith("That sounds rough.\n-# If any of this is real")
    assert small.model.requests == []


async def test_short_lines_go_first_and_owners_take_turns(scene):
    await scene.run()
    read, order = scene.shared.runner.services.reader.read, []

    async def note(name, text, owner):
        await read([text], urgent=True, owner=owner)
        order.append(name)

    story = "and then the dragon came back. " * 40
    await asyncio.gather(*(note("flood", story, 1) for _ in range(5)), note("long", story, 2), note("short", "hi", 1))
    assert order[:4] == ["flood", "short", "flood", "long"]
