"""Messages per CPU second through the gateway socket, beside a bare client: python -m benchmarks.throughput"""

import asyncio
from itertools import islice
from statistics import median

from benchmarks.rig.clients import Client, flood, online, open_rig
from benchmarks.rig.verdicts import conclude

CHANNELS = 100
WARM_UP, MESSAGES, RUNS = 10_000, 30_000, 9
LEAST_SHARE = 0.7


async def rate(client: Client, frames: list[str]) -> float:
    before_s = client.cpu_s
    await flood([client], iter(frames), len(frames))
    return len(frames) / (client.cpu_s - before_s)


async def measure() -> dict[str, bool]:
    async with open_rig(CHANNELS) as rig:
        bare, chimein = await rig.launch_bare(), await rig.launch_chimein()
        await online(bare, chimein)
        talk = rig.community.rounds()
        await flood([bare, chimein], talk, WARM_UP)
        rates: dict[Client, list[float]] = {bare: [], chimein: []}
        for run in range(RUNS):
            frames = list(islice(talk, MESSAGES))
            for client in (bare, chimein) if run % 2 else (chimein, bare):
                rates[client].append(await rate(client, frames))
        sent, heard = WARM_UP + RUNS * MESSAGES, await rig.messages_heard(chimein)
    for name, runs in zip(("bare client", "chimein"), rates.values(), strict=True):
        print(f"{name:12}{median(runs):8,.0f} messages a CPU second (from {min(runs):,.0f} to {max(runs):,.0f})")
    share = median(ours / theirs for ours, theirs in zip(rates[chimein], rates[bare], strict=True))
    return {
        f"{share:.0%} of the bare client; at least {LEAST_SHARE:.0%}": share >= LEAST_SHARE,
        f"the engine took {heard:,} of {sent:,} messages as talk": heard == sent,
    }


if __name__ == "__main__":
    conclude(asyncio.run(measure()))
