"""How late reminders reach the stand-in for Discord, from the real process: python -m benchmarks.reminder_lateness"""

import asyncio
import re
import statistics
import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from tests.support.process import Deployment
from tests.support.standin import StandIn
from tests.support.standin.ids import time_of
from tests.support.waiting import until

COUNT = 100
LEAD_S = 20  # to set them all


async def lateness(spread_s: int) -> list[float]:
    """From each due time until the stand-in accepts the message."""
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord, Deployment(discord, Path(folder)) as deployment:
            juno = discord.add_bot("Juno")
            server = discord.add_server("Home", juno)
            server.add_channel("lobby")
            channels = [server.add_channel(f"room-{number}") for number in range(COUNT)]
            members = [server.add_member(f"member-{number}") for number in range(COUNT)]
            deployment.configure({"juno": juno}, llm={"base_url": discord.url, "model": "never-called"})
            deployment.env["CHIMEIN_DB_KEY"] = "only-for-this-benchmark"
            await deployment.start()
            first = int(time.time()) + LEAD_S
            for number, (member, channel) in enumerate(zip(members, channels, strict=True)):
                wait_s = first + number * spread_s // COUNT - time.time()
                await member.slash(juno, channel, "remind set", when=f"in {wait_s:.2f}s", text="stretch")
            await until(lambda: all(channel.messages for channel in channels), timeout_s=LEAD_S + spread_s + 60)
            posts = [message for channel in channels for message in channel.messages]
            return [time_of(post.id) - int(re.findall(r"<t:(\d+)", post.content)[0]) for post in posts]


def main() -> None:
    for label, spread_s in (("spread over 30 s", 30), ("all in the same second", 0)):
        with redirect_stdout(StringIO()):  # the bot's log
            late = asyncio.run(lateness(spread_s))
        print(f"{len(late)} of {COUNT}, {label}: median {statistics.median(late):.3f} s, worst {max(late):.3f} s")


if __name__ == "__main__":
    main()
