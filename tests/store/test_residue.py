import asyncio
import subprocess
import sys
import threading

import pytest

from bot.domain.requests import Record
from bot.store import residue
from bot.store.database import DATABASE_NAME, LOCK_NAME, open_database, read_snapshot
from bot.store.keys import Key
from bot.store.residue import clean, keep_clean
from bot.store.state import StateStore
from tests.memory.rig import ANA, BEN, GENERAL, JUNO, LATE, item, no_encoder, rig_on
from tests.memory.test_erasure import KEY, decrypted
from tests.support.full_disk import full_disk
from tests.support.waiting import until

# Erases Ana, saves a record during the rewrite, and dies without any clean-up on reaching the named step.
DYING = """
import asyncio, os, pathlib, pkgutil, sys
from bot.domain.requests import Record
from bot.memory.memory import Memory
from bot.store import residue
from bot.store.database import open_database
from bot.store.state import StateStore

async def main(folder, key, member, step):
    async with open_database(pathlib.Path(folder), key) as db:
        await Memory(db, None, None, None, None).erase_member(int(member))
        make, loop = residue._Copy.make, asyncio.get_running_loop()
        def make_and_save(*given):
            make(*given)
            asyncio.run_coroutine_threadsafe(StateStore(db).save([Record("a", "meanwhile", 1, 0, {})]), loop).result()
            print("saved", flush=True)
        residue._Copy.make = make_and_save
        owner, _, name = step.rpartition(".")
        setattr(pkgutil.resolve_name(owner), name, lambda *_: os._exit(9))
        await residue.clean(db)
        os._exit(9)

asyncio.run(main(*sys.argv[1:]))
"""


def record(key):
    return Record("a", key, 1, 0, {})


@pytest.fixture
def paused(monkeypatch):
    """A rewrite stops once it has made its copy."""
    reached, resume, make = threading.Event(), threading.Event(), residue._Copy.make

    def make_and_wait(*given):
        make(*given)
        reached.set()
        resume.wait(20)

    monkeypatch.setattr(residue._Copy, "make", make_and_wait)
    yield reached, resume
    resume.set()


async def owed(db):
    return bool(await db.fetch("SELECT 1 FROM residue"))


async def test_a_rewrite_that_does_not_fit_raises_nothing_and_is_done_later(tmp_path):
    async with open_database(tmp_path, "a long enough test key") as db:
        await StateStore(db).save([record("kept")])
        await StateStore(db).erase_member(7)
        with full_disk():
            assert not await clean(db)
        assert await owed(db)
        assert await clean(db)
        assert not await owed(db)
    async with open_database(tmp_path, "a long enough test key") as db:
        assert await StateStore(db).load() == [record("kept")]


async def test_reads_and_writes_go_on_during_a_rewrite_and_are_all_in_the_new_file(tmp_path, paused):
    reached, resume = paused
    async with open_database(tmp_path, KEY) as db, rig_on(db, await no_encoder()) as rig:
        await rig.memory.keep(GENERAL, JUNO, [item(ANA, "zqxj")], LATE)
        await StateStore(db).erase_member(7)
        cleaning = asyncio.create_task(clean(db))
        saved = []
        while not reached.is_set():  # some fall before the snapshot, and some after
            saved.append(record(f"{len(saved):05}"))
            await StateStore(db).save(saved[-1:])
        await rig.memory.keep(GENERAL, JUNO, [item(BEN, "otter")], LATE)
        await rig.memory.erase_member(ANA)
        with pytest.raises(KeyError):
            async with db.transaction():
                raise KeyError
        assert await rig.recall("otter")
        resume.set()
        assert await cleaning
        assert await StateStore(db).load() == saved
        assert await rig.recall("otter")
        assert not await rig.memory.about(ANA)
        assert await owed(db)
        assert await clean(db)
        assert b"zqxj" not in decrypted(tmp_path / DATABASE_NAME)


async def test_a_write_that_the_copy_would_lack_calls_the_rewrite_off(tmp_path, paused):
    reached, resume = paused
    async with open_database(tmp_path, KEY) as db:
        await StateStore(db).erase_member(7)
        cleaning = asyncio.create_task(clean(db))
        await until(reached.is_set)
        await db.fetch("INSERT INTO reminder_zones VALUES (1, 'UTC')")
        await StateStore(db).save([record("after")])
        resume.set()
        assert [await cleaning, await clean(db)] == [False, True]
        assert await db.fetch("SELECT * FROM reminder_zones") == [(1, "UTC")]
        assert await StateStore(db).load() == [record("after")]


async def test_the_file_is_not_replaced_under_a_backup_that_reads_it(tmp_path):
    async with open_database(tmp_path, KEY) as db:
        await StateStore(db).erase_member(7)
        with read_snapshot(tmp_path / DATABASE_NAME, Key(KEY, "")):
            await db.scrub()
            assert not await clean(db)
            await StateStore(db).save([record("kept")])
        assert await clean(db)
        assert await StateStore(db).load() == [record("kept")]


async def test_erasures_that_come_together_share_a_rewrite(tmp_path, monkeypatch):
    rewrites, rewritten, rewrite = [], asyncio.Event(), residue.rewrite

    async def counted(*given):
        await rewrite(*given)
        rewrites.append(given)
        rewritten.set()

    monkeypatch.setattr(residue, "rewrite", counted)
    async with open_database(tmp_path, KEY) as db:
        cleaning = asyncio.create_task(keep_clean(db))
        await StateStore(db).load()
        for member in range(1, 13):
            await StateStore(db).erase_member(member)
        while await owed(db):
            await rewritten.wait()
            rewritten.clear()
        cleaning.cancel()
        await asyncio.gather(cleaning, return_exceptions=True)
    assert len(rewrites) <= 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "step",
    [
        "bot.store.residue._delete_marked",
        "bot.store.residue:_Copy.catch_up",
        "bot.store.residue:_Copy.finish",
        "pathlib:Path.replace",
        "bot.store.residue.nothing",
    ],
)
async def test_a_crash_at_any_step_loses_nothing_and_the_next_start_finishes(tmp_path, step):
    async with open_database(tmp_path, KEY) as db, rig_on(db, await no_encoder()) as rig:
        await rig.memory.keep(GENERAL, JUNO, [*(item(ANA, f"zqxj{n}") for n in range(30)), item(BEN, "otter")], LATE)
    command = [sys.executable, "-c", DYING, tmp_path, KEY, str(ANA), step]
    child = await asyncio.to_thread(subprocess.run, command, capture_output=True)
    assert child.returncode == 9, child.stderr
    async with open_database(tmp_path, KEY) as db, rig_on(db, await no_encoder()) as rig:
        assert await StateStore(db).load() == [record("meanwhile")] * child.stdout.count(b"saved")
        assert (len(await rig.memory.about(ANA)), len(await rig.memory.about(BEN))) == (0, 1)
        assert await clean(db)
    assert {path.name for path in tmp_path.iterdir()} - {LOCK_NAME} == {DATABASE_NAME}
    assert b"zqxj" not in decrypted(tmp_path / DATABASE_NAME)
