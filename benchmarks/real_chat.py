"""CPU for a message of real chat at its real pace, beside a bare client: python -m benchmarks.real_chat DIR

Stretches of the logs in DIR are played all at once, each in a channel of its own.
"""

import asyncio
import sys
import time
from pathlib import Path

from benchmarks.rig.clients import online, open_rig
from benchmarks.rig.community import Community
from benchmarks.rig.verdicts import conclude
from bot.replay.formats import Entry
from bot.replay.logs import read_log

CHANNELS = 400
STRETCH_S, AFTERWARDS_S = 180, 70  # the last lines of a stretch are read in the lull that follows it
MOST_MS = 1


def timetable(community: Community, logs: list[list[Entry]]) -> list[tuple]:
    """When to say what, where and as whom. Each stretch starts at a message drawn at random."""
    rows = []
    for channel in community.channels:
        [log] = community.rng.choices(logs, map(len, logs))
        start = community.rng.randrange(len(log))
        stretch = [entry for entry in log[start : start + 200] if entry.at - log[start].at <= STRETCH_S]
        authors, members = list(dict.fromkeys(entry.author for entry in stretch)), community.regulars[channel]
        for entry in stretch:
            rows.append((entry.at - log[start].at, channel, members[authors.index(entry.author) % len(members)], entry))
    return sorted(rows, key=lambda row: row[0])


async def measure(logs: list[list[Entry]]) -> dict[str, bool]:
    async with open_rig(CHANNELS) as rig:
        rig.model.answer("[pass]")
        clients = {"bare client": await rig.launch_bare(), "chimein": await rig.launch_chimein()}
        await online(*clients.values())
        await asyncio.sleep(10)  # for what is loaded after a start
        rows, began = timetable(rig.community, logs), time.monotonic()
        before_s = {name: client.cpu_s for name, client in clients.items()}
        for at, channel, member, entry in rows:
            await asyncio.sleep(began + at - time.monotonic())
            frame = rig.community.frame(channel, member, entry.text[:2000])
            for client in clients.values():
                await client.send([frame])
        await asyncio.sleep(AFTERWARDS_S)
        each_ms = {name: 1000 * (client.cpu_s - before_s[name]) / len(rows) for name, client in clients.items()}
        heard = await rig.messages_heard(clients["chimein"])
    print(*(f"{name:12}{ms:6.2f} ms a message" for name, ms in each_ms.items()), sep="\n")
    return {
        f"{each_ms['chimein']:.1f} ms of CPU a message; {MOST_MS} at most": each_ms["chimein"] <= MOST_MS,
        f"the engine took {heard:,} of {len(rows):,} messages as talk": heard == len(rows),
    }


if __name__ == "__main__":
    conclude(asyncio.run(measure([read_log(path).entries for path in sorted(Path(sys.argv[1]).glob("*.jsonl"))])))
