"""Each folder in `formats` was written by that release's own code, with `write_format.py`."""

import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from bot.commands.privacy import Privacy
from bot.config.load import load_config
from bot.cues.model import load_examples
from bot.engine.state import persistence
from bot.engine.state.world import World
from bot.memory.items import NOT_ERASED
from bot.memory.memory import Memory
from bot.memory.vectors import embed_as_int8
from bot.store.backup import restore
from bot.store.database import choose_key, open_database, read_snapshot
from bot.store.errors import require_intact
from bot.store.state import StateStore
from tests.runtime.test_practice import MORNING, PHRASE
from tests.store.write_format import PASSPHRASE, dump
from tests.support.bench import open_bench
from tests.support.encoder import loaded_encoder
from tests.support.engine_scene import ANA, BEN, CLEO, DAY, HOUR, MINUTE, make_config

FORMATS = sorted((Path(__file__).parent / "formats").iterdir())
RETIRED = {("room", "shapes"), ("room", "moves")}  # they only varied the next few messages


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def written(request):
    return request.param


@pytest.fixture(params=["database", "backup"])
def data(request, written, tmp_path, monkeypatch):
    monkeypatch.setenv("CHIMEIN_DB_KEY", PASSPHRASE)
    (data := tmp_path / "data").mkdir()
    if request.param == "backup":
        restore(data, PASSPHRASE, Path(shutil.copy(written / "backup.db", tmp_path)))
    else:
        shutil.copy(written / "chimein.db", data)
    return data


def holds(new, old):
    """Later formats may add columns and fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list) and all(isinstance(each, str) for each in old):  # perhaps a set
        return sorted(new) == sorted(old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


async def test_every_row_and_every_field_of_a_record_is_still_there(written, data):
    tables = json.loads((written / "rows.json").read_text())
    async with open_database(data, PASSPHRASE) as db:
        records = await StateStore(db).load()
        with read_snapshot(db.file.path, db.file.key) as connection:
            require_intact(connection, db.file.path)
            opened = dump(connection)
    tables.pop("commits", None)  # a counter, which opening moves
    for row in tables["memories"]:
        del row["vector"]  # it is made again from the text
    for table, rows in tables.items():
        assert rows, table
        assert [row for row in rows if not any(holds(new, row) for new in opened[table])] == []
    assert {record.kind for record in records} >= {"server", "room", "acquaintance", "tally", "friend", "objections"}
    persistence.restore(world := World(make_config()), records)
    for record in records:
        [saved] = persistence.snapshot(world, [(record.kind, record.key)])
        old = {key: value for key, value in record.data.items() if (record.kind, key) not in RETIRED}
        assert holds(saved.data, old), record.kind


async def test_an_earlier_encoders_vectors_are_made_again(data):
    async with open_database(data, PASSPHRASE) as db, loaded_encoder() as encoder:
        assert await db.fetch("SELECT id FROM memories WHERE vector NOTNULL") == []
        await Memory(db, None, encoder, None, None).catch_up()
        texts, vectors = zip(*await db.fetch(f"SELECT text, vector FROM memories m WHERE {NOT_ERASED}"), strict=True)
        assert list(vectors) == await embed_as_int8(encoder, texts)


async def test_the_bot_carries_on_from_it(data):
    async with open_bench(data.parent, start=MORNING + 2 * HOUR, ids=count(5000)) as bench:
        parts = bench.runner.services
        assert bench.runner.engine.is_opted_out(CLEO)
        assert await parts.practice.due("juno", ANA, "Spanish", MORNING + DAY) == (PHRASE,)
        bench.mention(BEN, "@Juno any tips for my chemistry exam?")
        await bench.wait(MINUTE)
        assert "Tuesday 3 March" in bench.model.prompts[-1]
        assert "I keep bees" in bench.model.prompts[-1]
        await bench.wait(3 * HOUR)
        assert sum("check the hive" in text for text in bench.texts) == 1
        assert any("piano" in kept.text for kept in await parts.memory.about(BEN))
        await Privacy(bench.runner).erase(ANA)  # whom that note names
        assert not any("piano" in kept.text for kept in await parts.memory.about(BEN))
    with read_snapshot(data / "chimein.db", choose_key(data / "chimein.db", PASSPHRASE)) as connection:
        require_intact(connection, data)


def test_its_config_mood_persona_and_cue_files_load(written, tmp_path):
    folder = shutil.copytree(written / "files", tmp_path / "files")
    names = [name for listing in written.glob("cue_names.txt") for name in listing.read_text().split()]
    (folder / "cues").mkdir()
    for name in names:
        (folder / "cues" / f"{name}.yaml").write_text(
            "for: [toaster, zip it]\nagainst: [mind the door]\nthreshold: 0.4"
        )
    config = load_config(folder / "config.yaml")
    assert config.moods.keys() == {path.stem for path in (folder / "moods").iterdir()}
    assert config.personas["juno"].description in " ".join((folder / "personas" / "juno.yaml").read_text().split())
    assert config.cues.keys() == set(names)
    assert load_examples(config.cues)["hush"].positive.count("zip it") >= bool(names)
