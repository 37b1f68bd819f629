"""A restore of an older backup, through the real runner."""

import shutil
from itertools import count

import pytest

from bot.commands.friends import Friends
from bot.commands.privacy import Privacy
from bot.domain.events import MessagesDeleted, SetFriend
from bot.store.backup import back_up, restore
from tests.memory.test_erasure import KEY, decrypted
from tests.runtime.test_practice import TERMS
from tests.runtime.test_remembering import EXAM, MOVE, QUIET, kept
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, CLEO, DAY, DEV, EVA, HOUR, NOON, channel


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("CHIMEIN_DB_KEY", KEY)


def later(folder, days=2):
    return open_bench(folder, start=NOON + days * DAY, ids=count(5000 * days), **QUIET)


async def remind(bench, member, when, text, **details):
    await bench.set_reminder(member, when, text, **details)


async def test_what_was_erased_delivered_or_ended_since_the_backup_stays_so(tmp_path, caplog):
    data, backup = tmp_path / "data", tmp_path / "backup.db"
    async with open_bench(tmp_path, **QUIET) as bench:
        privacy = Privacy(bench.runner)
        deleted = bench.say(CLEO, EXAM)
        bench.say(CLEO, MOVE)
        await bench.wait(HOUR)
        for member, place in ((ANA, bench.place), (BEN, bench.place), (DEV, channel(11))):
            await privacy.remember(place, member, "somebody", "zqxj")
        await remind(bench, ANA, "in 9 days", "outlives an opt-out", for_all=True)
        await remind(bench, BEN, "in 9 days", "zqxj")
        await remind(bench, CLEO, "in 1h", "once")
        await remind(bench, CLEO, "every tuesday 9am", "weekly")
        await Friends(bench.runner).set("juno", EVA, TERMS)
        back_up(data, KEY, backup)
        await bench.runner.apply(SetFriend("juno", EVA, None))
        await privacy.opt_out(ANA)
        await privacy.erase(BEN)
        await privacy.forget(channel(11))
        await bench.runner.apply(MessagesDeleted(bench.place, frozenset({deleted.id})))
        await bench.wait(DAY)
        assert len(bench.texts) == 2
    restore(data, KEY, backup)
    assert "cannot be read" not in caplog.text
    async with later(tmp_path) as bench:
        engine, reminders = bench.runner.engine, bench.runner.services.reminders
        await bench.wait(HOUR)
        assert bench.texts == []
        assert (engine.is_opted_out(ANA), engine.is_opted_out(BEN), engine.friends_of(EVA)) == (True, False, {})
        assert ("exam" in await kept(bench, CLEO), "lisbon" in await kept(bench, CLEO)) == (False, True)
        left = [one.text for member in (ANA, BEN, CLEO) for one in (await reminders.about(member)).reminders]
        assert left == ["outlives an opt-out", "weekly"]
        assert not (await reminders.about(ANA)).reminders[0].for_all
    assert b"zqxj" not in decrypted(data / "chimein.db")


async def test_undoing_a_restore_loses_nothing_that_the_older_backup_merely_lacked(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup.db"
    async with open_bench(tmp_path, **QUIET) as bench:
        back_up(data, KEY, backup)
        await Privacy(bench.runner).remember(bench.place, ANA, "ana", "I keep bees")
        await remind(bench, ANA, "in 9 days", "check the hive")
        await Friends(bench.runner).set("juno", ANA, TERMS)
    _, aside = restore(data, KEY, backup)
    async with later(tmp_path) as bench:
        await remind(bench, BEN, "in 1h", "stretch")
        await Privacy(bench.runner).remember(bench.place, BEN, "ben", "I row")
        await Privacy(bench.runner).opt_out(BEN)
        await bench.wait(2 * HOUR)
    restore(data, KEY, aside / "chimein.db")
    async with later(tmp_path, 3) as bench:
        assert await kept(bench, ANA) == "i keep bees"
        assert len((await bench.runner.services.reminders.about(ANA)).reminders) == 1
        assert bench.runner.engine.friends_of(ANA)
        assert bench.runner.engine.is_opted_out(BEN)


@pytest.mark.parametrize("replaced", ["unrelated", "unreadable"])
async def test_an_unrelated_database_gives_its_opt_outs_and_an_unreadable_one_a_warning(tmp_path, caplog, replaced):
    data, backup = tmp_path / "data", tmp_path / "backup.db"
    async with open_bench(tmp_path, **QUIET) as bench:
        await Privacy(bench.runner).opt_out(CLEO)
        for member in (ANA, BEN):
            await Privacy(bench.runner).remember(bench.place, member, "somebody", "I keep bees")
        back_up(data, KEY, backup)
    shutil.rmtree(data)
    async with later(tmp_path) as bench:
        await Privacy(bench.runner).remember(bench.place, ANA, "ana", "I row")
        await Privacy(bench.runner).opt_out(ANA)
    if replaced == "unreadable":
        (data / "chimein.db").write_bytes(bytes(4096))
    restore(data, KEY, backup)
    assert ("cannot be read" in caplog.text) == (replaced == "unreadable")
    async with later(tmp_path, 3) as bench:
        assert bench.runner.engine.is_opted_out(CLEO)
        assert bench.runner.engine.is_opted_out(ANA) == (not await kept(bench, ANA)) == (replaced == "unrelated")
        assert await kept(bench, BEN)
