"""A mention's wait while four members flood the bot with long DMs: python -m benchmarks.dm_flood"""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.rig.community import LINES
from benchmarks.rig.verdicts import conclude
from bot.config.settings import Thresholds
from tests.support.model_server import ModelServer
from tests.support.process import Deployment
from tests.support.standin import StandIn
from tests.support.standin.members import Member
from tests.support.standin.users import Bot
from tests.support.waiting import until

FLOODERS, STORY_CHARACTERS = 4, 2000
MENTIONS, MENTION_EVERY_S = 30, 2


async def flood(member: Member, bot: Bot) -> None:
    rng = Random(member.name)
    while True:
        story = ". ".join(f"{line} {rng.randrange(100)}" for line in rng.choices(LINES, k=100))
        member.say(member.dm(bot), story[:STORY_CHARACTERS])
        await asyncio.sleep(1)


async def measure(folder: Path) -> dict[str, bool]:
    async with StandIn() as discord, ModelServer() as model, Deployment(discord, folder) as deployment:
        juno = discord.add_bot("Juno")
        noisy, other = discord.add_server("Noisy", juno), discord.add_server("Other", juno)
        flooders = [noisy.add_member(f"flooder{number}") for number in range(FLOODERS)]
        askers = [(other.add_member(f"asker{n}"), other.add_channel(f"room{n}")) for n in range(MENTIONS)]
        llm = {"base_url": model.url, "model": "scripted"}
        deployment.configure({"juno": juno}, llm=llm, thresholds={"busy_delay": 0}, character={"drift": False})
        process = await deployment.start()
        floods, waits_s = [asyncio.create_task(flood(member, juno)) for member in flooders], []
        for number, (asker, channel) in enumerate(askers):
            await asyncio.sleep(MENTION_EVERY_S)
            ticket, asked_at = f"ticket {number}?", time.monotonic()
            asker.say(channel, f"{juno.mention} what do you make of {ticket}")
            await until(lambda ticket=ticket: any(ticket in str(body) for body in model.requests))
            waits_s.append(time.monotonic() - asked_at - Thresholds().reply_pause)
            model.requests.clear()
        for task in floods:
            task.cancel()
        await process.stop()
        process.output = ""
    print(f"beyond the pause: median {median(waits_s):.2f} s")
    return {f"the worst of {MENTIONS} mentions waited {max(waits_s):.2f} s; under 1": max(waits_s) < 1}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        conclude(asyncio.run(measure(Path(folder))))
