import json
import shutil
from pathlib import Path

import pytest

from bot.config.persona import Relationship
from bot.domain.events import SetFriend
from bot.domain.member import Terms
from bot.store.accounts import account_of, follow_accounts
from bot.store.backup import restore
from bot.store.database import open_database, read_snapshot
from bot.store.errors import require_intact
from tests.store.write_format import PASSPHRASE, dump

RELEASED = Path(__file__).parents[1] / "store" / "formats" / "0.1.0"


@pytest.fixture
def data(tmp_path):
    (data := tmp_path / "old").mkdir()
    shutil.copy(RELEASED / "chimein.db", data)
    return data


async def start(data, **accounts):
    """All rows afterwards, as text."""
    async with open_database(data, PASSPHRASE) as db:
        await follow_accounts(db, accounts)
        with read_snapshot(db.file.path, db.file.key) as connection:
            require_intact(connection, db.file.path)
            tables = dump(connection)
    for row in tables["state"]:
        row["data"] = json.loads(row["data"]) if isinstance(row["data"], str) else row["data"]
    kept = (table for table in tables if table != "accounts" and not table.startswith("memory_words"))
    return sorted(json.dumps(row, default=str) for table in kept for row in tables[table])


def as_if(rows, old, new):
    return sorted(row.replace(old, new).replace(old.encode().hex(), new.encode().hex()) for row in rows)


async def test_a_database_of_the_first_release_follows_its_one_changed_preset(data):
    before = await start(data)
    assert sum("juno" in row for row in before) > 5
    assert await start(data, a="kit", b="otto", c="wren") == as_if(before, "juno", "kit")


async def test_two_accounts_may_swap_presets(data):
    before = await start(data, a="juno", b="otto")
    swapped = await start(data, a="otto", b="juno")
    assert swapped == as_if(as_if(as_if(before, "juno", "spare"), "otto", "juno"), "spare", "otto")
    assert await start(data, a="juno", b="otto") == before


async def test_another_account_inherits_nothing(data):
    before = await start(data, a="juno")
    assert await start(data, b="kit") == before


async def test_an_older_backup_keeps_the_friendships_of_a_changed_preset(data, tmp_path):
    await start(data, a="kit")
    restore(data, PASSPHRASE, Path(shutil.copy(RELEASED / "backup.db", tmp_path)))
    rows = str(await start(data, a="kit"))
    assert "friend:kit:101" in rows
    assert "juno" not in rows


def test_a_token_that_was_reset_is_the_same_account():
    assert account_of("MTIz.first.secret") == account_of("MTIz.second.other") != account_of("NDU2.first.secret")


async def test_the_running_bot_keeps_facts_and_friends_when_its_preset_changes(scene):
    await scene.run()
    dm = scene.ana.dm(scene.juno)
    await scene.shared.runner.apply(SetFriend("juno", scene.ana.id, Terms(Relationship.FRIEND, "UTC")))
    await scene.ask(text="remember that I keep bees")
    await scene.ask(dm, text="remember that I play the oboe")
    await scene.end()
    scene.bots = {"otto": scene.juno}
    scene.configure(writing={"context_messages": 1})
    await scene.run()
    assert list(scene.shared.runner.engine.friends_of(scene.ana.id)) == ["otto"]
    for channel, asked, fact in ((scene.general, "bees", "keep bees"), (dm, "oboe", "play the oboe")):
        await scene.ask(channel, text=f"any tips for my {asked}?")
        assert "You are Otto" in scene.model.prompts[-1]
        assert fact in scene.model.prompts[-1]
