"""Writes the fixture for the present format: python -m tests.store.write_format FOLDER

Run it at each release that adds a migration or a field of a state record, and never again for that release.
"""

import asyncio
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.commands.privacy import Privacy
from bot.config.lore import LoreEntry
from bot.config.settings import Mode
from bot.domain import events
from bot.domain.member import Asker, JoinReminder
from bot.domain.notices import reminder_in
from bot.store.accounts import account_of, follow_accounts
from bot.store.backup import back_up, restore
from bot.store.database import choose_key, open_database, read_snapshot
from bot.store.errors import count_rows
from bot.store.residue import note_residue
from tests.runtime.test_practice import DM, MORNING, fumble
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, CLEO, DAY, DEV, HOUR, SERVER, channel

PASSPHRASE = "only for the fixtures"


def dump(connection):
    """Each table's rows, but for those of SQLite and its full-text index."""
    tables = {}
    for table in count_rows(connection):
        if not table.startswith(("sqlite_", "memory_words")):
            columns = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
            tables[table] = [
                {
                    name: value.hex() if isinstance(value, bytes) else value
                    for name, value in zip(columns, row, strict=True)
                }
                for row in connection.execute(f"SELECT * FROM {table}")
            ]
    return tables


async def live_a_day(bench):
    runner, privacy, parts = bench.runner, Privacy(bench.runner), bench.runner.services
    await runner.apply(events.ServerSeen("juno", SERVER, None))
    await runner.apply(events.SetServer(SERVER, ZoneInfo("Europe/Lisbon"), None, events.Talkativeness.CHATTY, 12))
    await runner.apply(events.SetMode(SERVER, 13, Mode.OFF))
    await runner.apply(events.SetPause(SERVER, 14, events.Pause.SNOOZE, 30 * DAY))
    await runner.apply(events.SetMood(SERVER, "juno", "neutral"))
    await privacy.opt_out(CLEO)
    await privacy.erase(DEV)
    await fumble(bench)
    await parts.encoder.embed(["so that notes have vectors"])
    bench.say(ANA, "I started learning the cello last month", DM)
    bench.say(BEN, "I have my chemistry exam tomorrow")
    bench.say(BEN, "I bought the old piano from ana", channel(11, parent=10))
    bench.mention(ANA)
    bench.say(ANA, "I adopted a beagle puppy")
    deleted = bench.say(ANA, "I am moving to Lisbon next month")
    await bench.wait(HOUR)
    await privacy.remember(bench.place, BEN, "ben", "I keep bees")
    await parts.reminders.keep_zone(BEN, "Asia/Tokyo")
    await bench.set_reminder(BEN, "in 3h", "check the hive")
    await bench.set_reminder(ANA, "every monday 9am", "tune the cello", DM)
    raid = await bench.set_reminder(BEN, "in 9 days", "raid", repeat="monthly", for_all=True, about=7)
    await parts.reminders.handle(JoinReminder(Asker("juno", bench.place, ANA), reminder_in(raid.buttons)))
    await parts.memory.withhold([deleted.id], bench.clock.now())
    await runner.apply(
        events.SetLore(SERVER, (LoreEntry(title="Hive", text="It stands by the shed", keywords=("bee",)),))
    )
    await runner.apply(
        events.SetCharacter(SERVER, "juno", runner.config.personas["juno"].model_copy(update={"age": 41}))
    )
    await runner.apply(events.SetHouseRules(SERVER, {0: ("No spoilers",), 13: ("Be brief",)}))
    await follow_accounts(parts.memory._db, {account_of("MTIz.a.b"): "juno"})
    parts.alerts.told.add(SERVER, "cap", "2026-03-02")
    await runner.apply(events.MessagesDeleted(bench.place, frozenset({deleted.id})))


async def write(target):
    with tempfile.TemporaryDirectory() as folder:
        async with open_bench(Path(folder), start=MORNING) as bench:
            await live_a_day(bench)
        database = Path(folder, "data", "chimein.db")
        back_up(database.parent, PASSPHRASE, Path(folder, "earlier.db"))
        restore(database.parent, PASSPHRASE, Path(folder, "earlier.db"))  # which leaves rows of its own
        async with open_database(database.parent, PASSPHRASE) as db, db.transaction() as tx:  # an unfinished erasure
            await tx.execute("INSERT INTO memory_erased SELECT id FROM memories WHERE text LIKE '%beagle%'")
            await note_residue(tx)
        shutil.copy(database, target)
        back_up(database.parent, PASSPHRASE, target / "backup.db")
        with read_snapshot(database, choose_key(database, PASSPHRASE)) as connection:
            (target / "rows.json").write_text(json.dumps(dump(connection), indent=1) + "\n")


if __name__ == "__main__":
    os.environ["CHIMEIN_DB_KEY"] = PASSPHRASE
    Path(sys.argv[1]).mkdir()
    asyncio.run(write(Path(sys.argv[1])))
