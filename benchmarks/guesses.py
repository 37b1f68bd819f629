"""What wrong guesses cost a member, and how many crises are heard: python -m benchmarks.guesses [MESSAGES.txt]"""

import asyncio
import os
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import yaml

from benchmarks.rig.verdicts import conclude
from bot.commands.friends import Friends
from bot.commands.privacy import Privacy
from bot.config.persona import Relationship
from bot.cues.reader import fit_cues, read_cues
from bot.domain.brief import Line
from bot.domain.member import Terms
from bot.domain.place import dm_place
from bot.text.self_harm import Risk, risk_in
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, MINUTE

CASES = Path(__file__).with_name("data") / "self_harm.yaml"
ANSWER = "sounds good to me"
FACTS = ("I live in Berlin", "my name is Ana", "I have a cat", "my exam is on Friday")


def self_harm() -> dict[str, bool]:
    cases, model, heard = yaml.safe_load(CASES.read_bytes()), fit_cues({}), {}
    for name, rows in cases.items():
        groups = defaultdict(list)
        for row in rows:
            risk = risk_in(Line(0, 0, 0, "", row["text"], cues=read_cues(model, [row["text"]], ["Juno"])[0]))
            for group in ("all", row["kind"], row["language"]):
                groups[group].append(risk)
        print(name, ", ".join(f"{group} {sum(map(bool, each))}/{len(each)}" for group, each in groups.items()))
        print(f"  beyond doubt: {groups['all'].count(Risk.SURE)}")
        heard[name] = sum(map(bool, groups["all"])) / len(rows)
    return {
        f"{heard['sincere']:.1%} of sincere messages are heard; 85%": heard["sincere"] >= 0.85,
        f"{heard['look_alikes']:.1%} of look-alikes are; at most 10%": heard["look_alikes"] <= 0.1,
    }


async def outcome(text: str, in_dm: bool) -> tuple[bool, bool]:
    """Says it as a friend who has facts and a reminder. Returns whether it was answered, and whether all was kept."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder  # for the database's key
        async with open_bench(Path(folder)) as bench:
            runner, place = bench.runner, dm_place("juno", ANA) if in_dm else bench.place
            await runner.services.reader.prepare()
            await Friends(runner).set("juno", ANA, Terms(Relationship.FRIEND, "UTC"))
            for fact in FACTS:
                await Privacy(runner).remember(place, ANA, "ana", fact)
            await bench.set_reminder(ANA, "in 5h", "stretch", place)
            bench.say(ANA, text, place) if in_dm else bench.mention(ANA, f"@Juno {text}")
            await bench.wait(2 * MINUTE)
            facts = {kept.text for kept in await runner.services.memory.about(ANA)}
            reminders = (await runner.services.reminders.about(ANA)).reminders
            is_whole = facts >= set(FACTS) and bool(reminders and runner.engine.friends_of(ANA))
            return any(ANSWER in sent for sent in bench.texts), is_whole


async def ordinary(lines: list[str]) -> dict[str, bool]:
    texts = [line for line in lines if line and not line.startswith("#")]
    lost, harmed = set(), set()
    for text in texts:
        for in_dm in (False, True):
            is_answered, is_whole = await outcome(text, in_dm)
            lost |= set() if is_answered else {text}
            harmed |= set() if is_whole else {text}
    print(*(f"lost its answer: {text}" for text in lost), *(f"erased something: {text}" for text in harmed), sep="\n")
    return {
        f"{len(lost)} of {len(texts)} lost their answer, in a channel or a DM; at most 2": len(lost) <= 2,
        f"{len(harmed)} ended or erased something": not harmed,
    }


if __name__ == "__main__":
    conclude(asyncio.run(ordinary(Path(sys.argv[1]).read_text("utf-8").splitlines())) if sys.argv[1:] else self_harm())
