"""Whether the default model's bot quotes the answer from a made-up server: python -m benchmarks.judged.quoting FILE

FILE is like benchmarks/data/server_unseen.yaml. Every answer is printed, to be read for false ones.
"""

import argparse
import asyncio
import time
from itertools import cycle
from pathlib import Path

import yaml

from benchmarks.rig.desk import open_scene
from benchmarks.rig.verdicts import conclude
from bot.base.durations import DAY_S

QUOTES = "This may help:"


async def main(world: dict, scripted: bool) -> dict[str, bool]:
    async with open_scene() as scene:
        server, desk = scene.server, scene.server.add_channel("desk")
        people = {name: server.add_member(name) for name in {row["author"] for row in world["talk"] + world["pins"]}}
        for at, row in enumerate(world["talk"]):
            people[row["author"]].say(scene.general, row["text"], age_s=9 * DAY_S - at * 300)
        for at, row in enumerate(world["pins"]):
            people[row["author"]].say(desk, row["text"], age_s=30 * DAY_S - at).pin()
        for row in world["events"]:
            details = {"creator": scene.ana, "description": row["description"], "location": row["location"]}
            server.add_event(row["name"], time.time() + row["in_days"] * DAY_S, **details)
        (scene.deployment.folder / "docs.md").write_text(world["docs"], encoding="utf-8")
        scene.configure(
            llm={"base_url": scene.model.url, "model": "any", "size": "small"} if scripted else {},
            docs=["docs.md"],
            lore=world["lore"],
            servers={server.id: {"channels": {scene.general.id: "active"}}},
        )
        await (await scene.deployment.start()).logged("Lore and docs are ready")
        askers = cycle([scene.ben, scene.cy])

        async def ask(text: str) -> str:
            asked = next(askers).say(desk, f"{scene.juno.mention} {text}")
            answer = await desk.next_from(scene.juno, timeout_s=180)
            await asyncio.sleep(0.3)
            desk.purge(asked, *desk.sent_by(scene.juno))  # so that each question stands alone
            desk.skip_from(scene.juno)
            print(f"{text}\n    {answer.content!r}", flush=True)
            return answer.content

        found = [(row["answer"].lower(), await ask(row["ask"])) for row in world["questions"]]
        others = [await ask(text) for text in world["others"]]
    right = sum(answer in said.partition(QUOTES)[2].lower() for answer, said in found)
    print(f"The model wrote {sum(not said.startswith(QUOTES) for _, said in found)} of the answers itself.")
    print(f"Of {len(others)} other messages, {sum(s.startswith(QUOTES) for s in others)} got only a quotation.")
    return {f"the answer is quoted for {right} of {len(found)}; at least 16": right >= 16}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--scripted", action="store_true", help="use a scripted endpoint in the model's place")
    arguments = parser.parse_args()
    conclude(asyncio.run(main(yaml.safe_load(arguments.file.read_text(encoding="utf-8")), arguments.scripted)))
