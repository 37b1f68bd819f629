import asyncio
from contextlib import suppress

import pytest
import sqlcipher3

from bot.store.database import StoreError, open_database

BIG = "INSERT INTO t VALUES (zeroblob(2000000))"


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path, None) as db:
        await run(db, "CREATE TABLE t (n UNIQUE)")
        yield db


async def run(db, *statements):
    async with db.transaction() as tx:
        for sql in statements:
            await tx.execute(sql)


async def test_transactions_take_turns_and_readers_see_only_whole_ones(db):
    async def add_two():
        async with db.transaction() as tx:
            [(count,)] = await tx.fetch("SELECT count(*) FROM t")
            await tx.execute("INSERT INTO t VALUES (?)", (count,))
            await tx.execute("INSERT INTO t VALUES (:n)", {"n": count + 1})
        return (await db.fetch("SELECT count(*) FROM t"))[0][0]

    counts = await asyncio.gather(*(add_two() for _ in range(10)))
    assert all(count % 2 == 0 for count in counts)
    assert await db.fetch("SELECT n FROM t ORDER BY n") == [(n,) for n in range(20)]


async def test_an_error_rolls_back(db):
    with pytest.raises(sqlcipher3.IntegrityError):
        await run(db, "INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (1)")
    assert await db.fetch("SELECT n FROM t") == []


@pytest.mark.parametrize("statements_done", [0, 1])
async def test_repeated_cancellation_rolls_back(db, statements_done):
    reached = asyncio.Event()

    async def write():
        if not statements_done:
            reached.set()
        async with db.transaction() as tx:
            await tx.execute("INSERT INTO t VALUES (1)")
            reached.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await reached.wait()
    while task.cancel():  # noqa: ASYNC110 (cancels again at every turn of the loop)
        await asyncio.sleep(0)
    await run(db, "INSERT INTO t VALUES (2)")
    assert await db.fetch("SELECT n FROM t") == [(2,)]


async def test_a_full_disk_is_one_error_and_passes(db):
    await db.fetch("PRAGMA max_page_count = 20")
    with pytest.raises(StoreError, match="disk is full"):
        await run(db, "INSERT INTO t VALUES (1)", BIG)
    await db.fetch("PRAGMA max_page_count = 100000")
    await run(db, BIG)
    assert await db.fetch("SELECT length(n) FROM t") == [(2000000,)]


async def test_a_failed_write_to_the_file_is_the_same_error_and_passes(db):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000000, limits[1]))
    try:
        with pytest.raises(StoreError, match="disk"):
            await run(db, "INSERT INTO t VALUES (1)", BIG)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    await run(db, BIG)
    assert await db.fetch("SELECT length(n) FROM t") == [(2000000,)]


async def test_carrying_on_after_a_fault_cannot_commit_half_a_transaction(db):
    async def carry_on():
        async with db.transaction() as tx:
            await tx.execute("INSERT INTO t VALUES (1)")
            with suppress(StoreError):
                await tx.execute(BIG)
            await tx.execute("INSERT INTO t VALUES (2)")

    await db.fetch("PRAGMA max_page_count = 20")
    with pytest.raises(StoreError):
        await carry_on()
    assert await db.fetch("SELECT n FROM t") == []


async def test_misuse_fails_instead_of_hanging(db):
    async with db.transaction() as tx:
        with pytest.raises(RuntimeError, match="wait for itself"):
            await db.fetch("SELECT 1")
    with pytest.raises(RuntimeError, match="has ended"):
        await tx.execute("SELECT 1")
