"""How often old talk that answers a question reaches the prompt, and at what cost: python -m benchmarks.old_talk DATA

DATA holds pairs of files, chatN.jsonl (`id`, `day`, `author`, `text`) and questionsN.jsonl (`question`, and `evidence`,
a list of ids). Each chat becomes a channel's history from before the real process started. The first is then asked
about again among ten times as much, the rest being the other chats.
"""

import argparse
import asyncio
import json
import re
import tempfile
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

import psutil

from benchmarks.rig.verdicts import conclude
from bot.base.durations import DAY_S
from bot.llm.encoder import fetch_model
from tests.support.model_server import ModelServer
from tests.support.process import Deployment
from tests.support.scene import EAGER_MOOD, SHORT_WAITS
from tests.support.standin import StandIn

LEAST_SHARE, MOST_SEARCHES, MOST_GROWTH = 0.7, 4, 1.5
GROWN = 10
SPACING_S = 60
RUN_OF_WORDS = 8  # of a message, by which it is known in a prompt that has cut it
LOADING_S = 10  # for the encoder


@dataclass
class Tally:
    some: list[bool] = field(default_factory=list)  # for each question: whether any of its evidence was in the prompt
    whole: list[bool] = field(default_factory=list)
    searches: list[int] = field(default_factory=list)
    reads: list[int] = field(default_factory=list)
    characters: list[int] = field(default_factory=list)
    cpu_ms: float = 0

    def __str__(self) -> str:
        return (
            f"{len(self.some):4} questions: evidence for {mean(self.some):.0%} (all of it for {mean(self.whole):.0%}); "
            f"each {mean(self.searches):.1f} searches, {mean(self.reads):.1f} other reads, "
            f"{mean(self.characters):,.0f} characters, {self.cpu_ms:.0f} ms of CPU"
        )


def read_rows(path: Path) -> list[dict]:
    return [json.loads(row) for row in path.read_text(encoding="utf-8").splitlines()]


def holds(prompt: str, text: str) -> bool:
    """Counts only a message that is there as itself, not the few words that are quoted beside the answer to it."""
    shown = " ".join(re.findall(r"\w+", re.sub(r"\(after [^\n]*", "", prompt)))
    said = re.findall(r"\w+", text)
    runs = [" ".join(said[at : at + RUN_OF_WORDS]) for at in range(max(1, len(said) - RUN_OF_WORDS + 1))]
    return 2 * sum(run in shown for run in runs) >= len(runs)


def post(server, channel, rows: list[dict]) -> None:
    people = {member.name: member for member in server.members.values()}
    last_day = max(row["day"] for row in rows)
    for index, row in enumerate(rows):
        if row["author"] not in people:
            people[row["author"]] = server.add_member(row["author"])
        age_s = (last_day - row["day"] + 2) * DAY_S - index * SPACING_S
        people[row["author"]].say(channel, row["text"], age_s=age_s)


async def measure(chat: list[dict], questions: list[dict], others: list[dict]) -> Tally:
    tally, texts = Tally(), {row["id"]: row["text"] for row in chat}
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord, ModelServer() as model, Deployment(discord, Path(folder)) as deployment:
            juno = discord.add_bot("Juno")
            server = discord.add_server("Home", juno)
            server.add_channel("lobby")
            desk, asker = server.add_channel("desk"), server.add_member("visitor")
            post(server, general := server.add_channel("general"), chat)
            archives = [server.add_channel("archive") for _ in range(0, len(others), len(chat))]
            for index, archive in enumerate(archives):
                post(server, archive, others[index * len(chat) : (index + 1) * len(chat)])
            (deployment.folder / "moods").mkdir()
            (deployment.folder / "moods" / "eager.yaml").write_text(EAGER_MOOD)
            deployment.env["XDG_CONFIG_HOME"] = folder  # for the database's key
            deployment.configure(
                {"juno": juno},
                personas=[{"preset": "juno", "token_env": "DISCORD_TOKEN", "mood": "eager"}],
                llm={"base_url": model.url, "model": "any"},
                thresholds=SHORT_WAITS,
                character={"drift": False},
                limits={"replies_per_member_minute": 10_000, "replies_per_member_hour": 10_000},
                servers={server.id: {"channels": {each.id: {"mode": "active"} for each in (general, *archives)}}},
            )
            process = psutil.Process((await deployment.start()).pid)

            async def ask(question: str) -> str:
                model.requests.clear()
                asker.say(desk, f"{juno.mention} {question}")
                await desk.next_from(juno)
                return model.prompts[0]

            await ask(questions[0]["question"])
            await asyncio.sleep(LOADING_S)
            cpu_s = sum(process.cpu_times()[:2])
            for row in questions:
                discord.calls.clear()
                prompt = await ask(row["question"])
                found = [holds(prompt, texts[id_]) for id_ in row["evidence"] if id_ in texts]
                tally.some.append(any(found))
                tally.whole.append(any(found) and all(found))
                tally.searches.append(len(discord.calls_to("GET", "/search$")))
                tally.reads.append(len(discord.calls_to("GET", "")) - tally.searches[-1])
                tally.characters.append(len(prompt))
            tally.cpu_ms = 1000 * (sum(process.cpu_times()[:2]) - cpu_s) / len(questions)
            await deployment.processes[0].stop()
            deployment.processes.clear()  # or its log would be printed
    return tally


async def main(paths: list[Path]) -> dict[str, bool]:
    chats = [read_rows(path) for path in paths]
    questions = [read_rows(path.with_name(path.name.replace("chat", "questions"))) for path in paths]
    tallies = []
    for path, chat, asked in zip(paths, chats, questions, strict=True):
        tallies.append(await measure(chat, asked, []))
        print(f"{path.stem:12}{tallies[-1]}", flush=True)
    others = list(islice(cycle(row for chat in chats[1:] or chats for row in chat), (GROWN - 1) * len(chats[0])))
    plain, grown = tallies[0], await measure(chats[0], questions[0], others)
    print(f"{f'{paths[0].stem} x{GROWN}':12}{grown}")
    share = mean(found for tally in tallies for found in tally.some)
    searches = max(count for tally in (*tallies, grown) for count in tally.searches)
    growth = grown.cpu_ms / plain.cpu_ms
    return {
        f"evidence in the prompt for {share:.0%} of questions; at least {LEAST_SHARE:.0%}": share >= LEAST_SHARE,
        f"at most {searches} searches for a question; at most {MOST_SEARCHES}": searches <= MOST_SEARCHES,
        f"{growth:.2f} times the CPU with {GROWN} times the history; under {MOST_GROWTH}": growth < MOST_GROWTH,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    fetch_model()
    conclude(asyncio.run(main(sorted(arguments.data.glob("chat*.jsonl")))))
