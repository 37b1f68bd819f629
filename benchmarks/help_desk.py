"""How often the help desk finds the right section, and at what cost: python -m benchmarks.help_desk DATA

DATA holds faq.md and questions.jsonl (`text`, and `answers`, pieces of the sections that answer it). Each question
opens a forum post. With --record, a capable model's requests are written to a file. With --replies, a JSON list that
holds a reply to each of them is served, and what members then read is printed as JSON Lines.
"""

import argparse
import asyncio
import json
import re
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

import psutil
from discord import ChannelType

from benchmarks.rig.desk import open_scene
from benchmarks.rig.verdicts import conclude
from tests.support.waiting import until

TITLE_WORDS = 6


def holds(text: str, pieces: list[str]) -> bool:
    words = lambda each: " ".join(re.findall(r"[^\W_]+", each.replace("\\n", " ")))  # noqa: E731
    return any(words(piece) in words(text) for piece in pieces)


async def start(scene, docs: str, size: str):
    forum = scene.server.add_channel("help", kind=ChannelType.forum)
    (scene.deployment.folder / "faq.md").write_text(docs, encoding="utf-8")
    llm = {"base_url": scene.model.url, "model": "any", "size": size}
    scene.configure(llm=llm, docs=["faq.md"], servers={scene.server.id: {"channels": {forum.id: "help"}}})
    began, process = time.monotonic(), await scene.deployment.start()
    await process.logged("sections.")
    return forum, process, began


async def ask(scene, forum, process, text: str) -> str:
    """Opens a post whose title is the question's first words. Returns the answer, if any."""
    words = text.split()
    post = forum.add_post(" ".join(words[:TITLE_WORDS]), scene.ben, " ".join(words[TITLE_WORDS:]))
    await until(lambda: post.sent_by(scene.juno) or f"channel {post.id}, juno (eager) wanted" in process.output)
    answer = "".join(each.content for each in post.sent_by(scene.juno))
    post.delete()
    return answer


async def answers(docs: str, questions: list[dict], size: str, replies: list[str]) -> list[tuple[str, list]]:
    """For each question, what was posted and what the model was sent."""
    async with open_scene() as scene:
        forum, process, _ = await start(scene, docs, size)
        await process.logged("Lore and docs are ready")
        found = []
        for row, reply in zip(questions, replies, strict=False):
            scene.model.requests.clear()
            scene.model.answer(reply or "[pass]")
            found.append((await ask(scene, forum, process, row["text"]), [*scene.model.requests]))
        return found


async def cost(docs: str, questions: list[dict], sections: int) -> tuple[float, float, float, float]:
    """Seconds until ready, the slowest answer meanwhile, then milliseconds of CPU for a question, and megabytes."""
    parts = islice(enumerate(cycle(docs.split("\n## ")[1:])), sections)
    async with open_scene() as scene:
        forum, process, began = await start(scene, "".join(f"\n## {at} {part}" for at, part in parts), "small")
        slowest_s, system = 0.0, psutil.Process(process.pid)
        for row in cycle(questions):
            if "Lore and docs are ready" in process.output:
                break
            asked_at = time.monotonic()
            await ask(scene, forum, process, row["text"])
            slowest_s = max(slowest_s, time.monotonic() - asked_at)
            await asyncio.sleep(2)
        ready_s, cpu_s = time.monotonic() - began, sum(system.cpu_times()[:2])
        for row in questions[-40:]:
            await ask(scene, forum, process, row["text"])
        return ready_s, slowest_s, (sum(system.cpu_times()[:2]) - cpu_s) * 1000 / 40, system.memory_info().rss / 1e6


async def main(arguments: argparse.Namespace) -> dict[str, bool]:
    docs = (arguments.data / "faq.md").read_text(encoding="utf-8")
    questions = [json.loads(row) for row in (arguments.data / "questions.jsonl").read_text("utf-8").splitlines()]
    if arguments.replies:
        found = await answers(docs, questions, "capable", json.loads(arguments.replies.read_text("utf-8")))
        for row, (posted, _) in zip(questions, found, strict=True):
            print(json.dumps(row | {"posted": posted}))
        return {}
    small, capable = [await answers(docs, questions, size, [""] * len(questions)) for size in ("small", "capable")]
    prompts = ["\n".join(each["content"] for body in sent for each in body["messages"]) for _, sent in capable]
    if arguments.record:
        arguments.record.write_text(
            json.dumps([sent[0]["messages"] if sent else None for _, sent in capable], indent=1)
        )
    answerable = [at for at, row in enumerate(questions) if row["answers"]]
    offered = mean(holds(small[at][0], questions[at]["answers"]) for at in answerable)
    shown = mean(holds(prompts[at], questions[at]["answers"]) for at in answerable)
    others = [bool(posted) for at, (posted, _) in enumerate(small) if at not in answerable]
    print(f"{len(answerable)} answerable questions. Of the {len(others)} others, {sum(others)} are offered something.")
    few, many = [await cost(docs, questions, sections) for sections in (500, 5000)]
    print(f"500 sections: ready in {few[0]:.0f} s, {few[2]:.0f} ms a question, {few[3]:.0f} MB")
    return {
        f"the right section is offered for {offered:.0%}; at least 80%": offered >= 0.8,
        f"it is in the prompt for {shown:.0%}; at least 88%": shown >= 0.88,
        f"5,000 sections are ready in {many[0]:.0f} s, with answers in {many[1]:.1f} s at worst; 60 s": many[0] <= 60,
        f"a question then takes {many[2]:.0f} ms of CPU; under 100": many[2] < 100,
        f"with {many[3]:.0f} MB, no cost is ten times that of 500": all(many[at] <= 10 * few[at] for at in (0, 2, 3)),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--record", type=Path)
    parser.add_argument("--replies", type=Path)
    conclude(asyncio.run(main(parser.parse_args())))
