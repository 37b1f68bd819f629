"""Whether memory stays flat over a million mixed events through the real socket: `python -m tests.faults.soak`."""

import argparse
import asyncio
import re
import sys
import time
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from discord import ChannelType

from tests.faults.checks import read_live
from tests.faults.stage import news, open_stage
from tests.support.guard import Guard
from tests.support.scene import LIVELY_TALK

MIX = {"message": 45, "typing": 20, "presence": 15, "reaction": 10, "edit": 4, "deletion": 3, "voice": 3}
BATCH = 1000
CHANNELS, BUSY_CHANNELS, MEMBERS = 100, 10, 5000
KEPT_MESSAGES = 100  # of each channel's history, by the stand-in
MOST_GROWTH = 0.05  # from the second tenth to the last


class Crowd:
    """The talk moves on from channel to channel, so that conversations end and are summarised."""

    def __init__(self, stage, rng):
        self._stage, self._rng = stage, rng
        self.channels = [stage.server.add_channel(f"room{n}", category=stage.active) for n in range(CHANNELS)]
        self.members = [stage.server.add_member(f"member{n}") for n in range(MEMBERS)]
        self._call = stage.server.add_channel("call", kind=ChannelType.voice)
        self.done = Counter()

    async def batch(self):
        """Returns once the bot has read all of it."""
        stage, rng = self._stage, self._rng
        first = self.done.total() // (5 * BATCH) * BUSY_CHANNELS % CHANNELS
        for kind in rng.choices(list(MIX), MIX.values(), k=BATCH):
            self._act(kind, rng.choice(self.members), self.channels[first + rng.randrange(BUSY_CHANNELS)])
        await stage.admin.slash(stage.juno, stage.lobby, "why")
        for channel in self.channels:
            del channel.messages[:-KEPT_MESSAGES]
        for session in stage.discord.gateway.sessions_of(stage.juno, stage.server):
            session.frames[-3 * BATCH : -BATCH] = [""] * len(session.frames[-3 * BATCH : -BATCH])

    def _act(self, kind, member, channel):
        rng = self._rng
        earlier = [message for message in channel.messages[-5:] if not message.author.bot]
        if kind in ("reaction", "edit", "deletion") and not earlier:
            kind = "message"
        self.done[kind] += 1
        match kind:
            case "message":
                member.say(channel, self._text())
            case "typing":
                member.start_typing(channel)
            case "presence":
                game = rng.choice((None, f"Game {self.done.total()}"))
                member.set_presence(rng.choice(("online", "idle", "dnd", "offline")), game=game)
            case "reaction":
                member.react(channel.messages[-1], "😄")
            case "edit":
                rng.choice(earlier).edit(self._text())
            case "deletion":
                rng.choice(earlier).delete()
            case "voice":
                member.join_call(None if member.call else self._call)

    def _text(self):
        roll, number = self._rng.random(), self.done.total()
        if roll < 0.002:
            return f"{self._stage.juno.mention} what about line{number}?"
        return news(f"Town{number}") if roll < 0.004 else f"{self._rng.choice(LIVELY_TALK)} line{number}"


def rss_mb(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


async def soak(folder, events, say):
    """The RSS after each tenth."""
    async with open_stage(folder) as stage:
        crowd, sizes_mb, began = Crowd(stage, Random(1)), [], time.monotonic()
        process = await stage.deployment.start()
        say(f"{0:9,} events {rss_mb(process.pid):6.1f} MB")
        for tenth in range(1, 11):
            while crowd.done.total() < events * tenth / 10:
                await crowd.batch()
            sizes_mb.append(rss_mb(process.pid))
            work = f"{len(stage.model.requests):,} model calls, {len(read_live(stage.data).memories):,} memories"
            say(f"{crowd.done.total():9,} events {sizes_mb[-1]:6.1f} MB  {time.monotonic() - began:4.0f} s, {work}")
        assert await process.stop() == 0
        assert "Traceback" not in process.output, process.output[process.output.find("Traceback") :][:3000]
        assert len(stage.discord.gateway.identified) == 1, "a new session would have emptied discord.py's caches"
        assert stage.model.requests, "it never spoke"
        say(", ".join(f"{kind} {times:,}" for kind, times in crowd.done.most_common()))
        return sizes_mb


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    events, out = parser.parse_args().events, sys.stdout
    Guard().install()
    with TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        sizes_mb = asyncio.run(soak(Path(folder), events, lambda line: print(line, file=out, flush=True)))
    growth = sizes_mb[-1] / sizes_mb[1] - 1
    print(f"It grew by {growth:.1%} after the second tenth; up to {MOST_GROWTH:.0%} counts as flat.")
    sys.exit(growth > MOST_GROWTH)


if __name__ == "__main__":
    main()
