"""From the start of the process to IDENTIFY, and its memory once online: python -m benchmarks.startup"""

import asyncio
import shutil
import time
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks.rig.clients import Client, Rig, flood, online, open_rig
from benchmarks.rig.memories import store_memories
from benchmarks.rig.verdicts import conclude
from tests.support.waiting import until

CHANNELS, MANY_CHANNELS, RUNS = 100, 10_000, 3
MOST_S, MOST_MB = 2, 150


async def start(rig: Rig, launch: Callable[[], Awaitable[Client]]) -> tuple[float, float]:
    """Seconds and megabytes."""
    identified = rig.community.discord.gateway.identified
    logins, began = len(identified), time.monotonic()
    client = await launch()
    await until(lambda: len(identified) > logins, "IDENTIFY")
    taken_s = time.monotonic() - began
    await online(client)
    rss_mb = client.rss_bytes / 1e6
    await client.process.stop()
    return taken_s, rss_mb


async def row(label: str, rig: Rig, launch: Callable[[], Awaitable[Client]]) -> tuple[float, float]:
    seconds, megabytes = zip(*[await start(rig, launch) for _ in range(RUNS)], strict=True)
    print(f"{label:36}{median(seconds):5.2f} s (worst {max(seconds):.2f}){max(megabytes):6.0f} MB")
    return median(seconds), max(megabytes)


async def use_every_channel(rig: Rig) -> None:
    chimein = await rig.launch_chimein()
    await online(chimein)
    await flood([chimein], rig.community.rounds(), len(rig.community.channels))
    await rig.messages_heard(chimein)


async def measure() -> dict[str, bool]:
    async with open_rig(CHANNELS) as rig:

        async def launch_afresh() -> Client:
            shutil.rmtree(rig.data_dir, ignore_errors=True)
            return await rig.launch_chimein()

        await row("bare client", rig, rig.launch_bare)
        new_s, new_mb = await row("new database", rig, launch_afresh)
        await use_every_channel(rig)
        used_s, used_mb = await row(f"{CHANNELS} channels stored", rig, rig.launch_chimein)
        await store_memories(rig, rig.community.channels, each=20)
        remembering_s, _ = await row("and memories, so embeddings load", rig, rig.launch_chimein)
    async with open_rig(MANY_CHANNELS) as rig:
        await use_every_channel(rig)
        large_s, _ = await row(f"{MANY_CHANNELS:,} channels stored", rig, rig.launch_chimein)
    slowest_s, most_mb = max(new_s, used_s, remembering_s), max(new_mb, used_mb)
    return {
        f"{slowest_s:.2f} s to IDENTIFY with {CHANNELS} channels; under {MOST_S}": slowest_s < MOST_S,
        f"{large_s:.2f} s to IDENTIFY with {MANY_CHANNELS:,}; under {MOST_S}": large_s < MOST_S,
        f"{most_mb:.0f} MB with {CHANNELS} channels, before embeddings load; under {MOST_MB}": most_mb < MOST_MB,
    }


if __name__ == "__main__":
    conclude(asyncio.run(measure()))
