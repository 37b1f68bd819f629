"""How long erasures hold up another server's replies and reminders, among 100,000 notes: python -m benchmarks.erasure

It runs the real engine, runner and encrypted database, with a model and a Discord that answer at once. It needs the
`openssl` command, to read every page of the file afterwards.
"""

import asyncio
import os
import statistics
import struct
import tempfile
import time
from collections.abc import Awaitable, Callable
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.rig.community import LINES
from benchmarks.rig.verdicts import conclude
from bot.base.durations import DAY_S, MINUTE_S
from bot.commands.privacy import Privacy
from bot.domain.events import Message, PlaceClosed
from bot.domain.place import Place
from bot.llm.encoder import DIMENSIONS
from bot.memory.items import Item, insert, share
from bot.store.database import DATABASE_NAME, choose_key, open_database, read_snapshot
from tests.memory.test_erasure import KEY, decrypted
from tests.support.bench import Bench, open_bench
from tests.support.engine_scene import NOON, channel

NOTES, OTHER_SERVER_NOTES, MANY = 100_000, 1000, 5000
BUSY, OTHER = 1, 2
FIRST_MEMBER = 800_000_000_000_000_000
OPTING_OUT = range(FIRST_MEMBER + 1000, FIRST_MEMBER + 1012)  # half of them have notes
TALKER, CHAMELEON = FIRST_MEMBER + 2000, FIRST_MEMBER + 2001
THREADS, BIG_THREAD = range(500, 510), 600
QUIET = {"actions": {"join": False, "fomo": False, "break_silence": False}}
_ids = count(10**9)


async def fill(data: Path) -> None:
    """What each erasure should take holds a word of its own, and lies scattered among the rest."""
    rng = Random(0)
    lobby = channel(10, BUSY)
    notes = [(channel(20, OTHER), 0, "")] * OTHER_SERVER_NOTES
    notes += [(lobby, member, "zqxa") for member in OPTING_OUT[:6]] * 20
    notes += [(channel(thread, BUSY, parent=10), 0, "zqxa") for thread in THREADS] * 20
    notes += [(channel(BIG_THREAD, BUSY, parent=10), 0, "zqxb"), (lobby, TALKER, "zqxc")] * MANY
    notes += [(lobby, CHAMELEON, "zqxd")] * 20
    notes += [(lobby, 0, "")] * (NOTES - len(notes))
    rng.shuffle(notes)
    async with open_database(data, KEY) as db, db.transaction() as tx:
        for number, (place, member, mark) in enumerate(notes):
            who = member or FIRST_MEMBER + rng.randrange(500)
            name = f"nick{number}" if member == CHAMELEON else f"member{who % 10_000}"
            text = f"{name} said: {rng.choice(LINES)} {mark and f'{mark}{number}'}"
            item = Item(text, NOON - DAY_S, frozenset({next(_ids)}), {who: name}, who)
            added = await insert(tx, place, item, NOON + 90 * DAY_S, rng.randbytes(DIMENSIONS))
            await share(tx, [added], ["juno"])


async def until_sent(bench: Bench, place: Place) -> float:
    """Pauses are skipped, so this is the time that the bot itself takes."""
    began = time.perf_counter()
    while not any(posted.place.key == place.key for posted in bench.transport.sent):
        if not bench.runner.engine.is_writing() and bench.runner.engine.owes_answer(place):
            bench.clock.skip_to(bench.runner.engine.next_due())
            bench.runner.sweep()
        if time.perf_counter() - began > MINUTE_S:
            raise SystemExit(f"nothing was sent: {bench.decisions[-1:]}")
        await asyncio.sleep(0.002)
    bench.transport.sent.clear()
    return time.perf_counter() - began


async def reply_s(bench: Bench) -> float:
    place, message = channel(20, OTHER), next(_ids)
    bench.clock.skip_to(bench.clock.now() + 10)
    text = f"@Juno {LINES[message % len(LINES)]}"
    bench.runner.submit(Message(message, place, bench.clock.now(), message, "ana", text, mentions=frozenset({"juno"})))
    return await until_sent(bench, place)


async def reminder_s(bench: Bench) -> float:
    place, reminders = channel(21, OTHER), bench.runner.services.reminders
    began = time.perf_counter()
    await bench.set_reminder(1, "in 1s", "stretch", place)
    bench.clock.skip_to(bench.clock.now() + 2)
    await reminders.timer.deliver_due()
    await until_sent(bench, place)
    return time.perf_counter() - began


def is_owed(path: Path) -> bool:
    with read_snapshot(path, choose_key(path, KEY)) as connection:
        return bool(connection.execute("SELECT 1 FROM residue").fetchall())


async def measure(
    bench: Bench, path: Path, label: str, erase: Callable[[], Awaitable[object]], traces: list[bytes]
) -> dict[str, bool]:
    """Asks for replies and reminders from the moment of the erasure until the file has been rewritten."""
    plain = await asyncio.to_thread(decrypted, path)
    if not all(trace in plain for trace in traces):
        raise SystemExit(f"{label}: there is nothing to erase")
    replies, reminders, began = [], [], time.perf_counter()
    erasing = asyncio.ensure_future(erase())
    while not (erasing.done() and not await asyncio.to_thread(is_owed, path)):
        replies.append(await reply_s(bench))
        reminders.append(await reminder_s(bench))
        await asyncio.sleep(0.1)
    await erasing
    took_s = time.perf_counter() - began
    plain = await asyncio.to_thread(decrypted, path)
    left = sum(plain.count(trace) for trace in traces)
    print(
        f"{label}: {len(replies)} replies, median {statistics.median(replies):.3f} s, worst {max(replies):.3f} s; "
        f"worst reminder {max(reminders):.3f} s; the file was clean after {took_s:.0f} s, with {left} traces"
    )
    return {f"{label}: under 1 s": max(replies + reminders) < 1, f"{label}: no trace": not left}


async def run(folder: Path) -> dict[str, bool]:
    await fill(folder / "data")
    path = folder / "data" / DATABASE_NAME
    print(f"{NOTES:,} notes in {path.stat().st_size / 1e6:.0f} MB")
    async with open_bench(folder, **QUIET) as bench:
        privacy = Privacy(bench.runner)
        await bench.runner.settle()
        idle = [await reply_s(bench) for _ in range(40)][20:]
        print(f"no erasure: median {statistics.median(idle):.3f} s, worst {max(idle):.3f} s")

        async def delete(*threads: int) -> None:
            await asyncio.gather(*(bench.runner.apply(PlaceClosed(str(thread), deleted=True)) for thread in threads))

        def ids(*members: int) -> list[bytes]:
            return [struct.pack(">q", member) for member in members]

        cases: dict[str, tuple[Callable[[], Awaitable[object]], list[bytes]]] = {
            "12 opt-outs and 10 deleted threads": (
                lambda: asyncio.gather(*map(privacy.opt_out, OPTING_OUT), delete(*THREADS)),
                [b"zqxa", *ids(*OPTING_OUT[:6])],
            ),
            f"a thread with {MANY:,} notes": (lambda: delete(BIG_THREAD), [b"zqxb"]),
            f"a member with {MANY:,} notes": (lambda: privacy.erase(TALKER), [b"zqxc", *ids(TALKER)]),
            "a member with 20 nicknames": (lambda: privacy.erase(CHAMELEON), [b"zqxd", *ids(CHAMELEON)]),
        }
        targets = {}
        for label, (erase, traces) in cases.items():
            targets |= await measure(bench, path, label, erase, traces)
        return targets


def main() -> None:
    os.environ["CHIMEIN_DB_KEY"] = KEY
    with tempfile.TemporaryDirectory() as folder:
        conclude(asyncio.run(run(Path(folder))))


if __name__ == "__main__":
    main()
