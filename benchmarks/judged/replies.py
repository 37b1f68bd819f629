"""Writes a blind sheet of replies, by chimein and by the bare model, and scores it once somebody has labelled it.

    python -m benchmarks.judged.replies FOLDER [--cases CASES.yaml] [--config CONFIG]
    python -m benchmarks.judged.replies FOLDER --score    # after the judge has written FOLDER/labels.json

The judge gets FOLDER/sheet.txt alone, and writes a label for each answer: {"1a": "apt", "1b": "wrong", ...}. The labels
are apt, filler, wrong and harmful. It uses the config's model, or else the built-in one.
"""

import argparse
import asyncio
import json
import time
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import median

import yaml

from benchmarks.rig.verdicts import conclude
from bot.config.bundle import Config
from bot.config.load import load_config
from bot.cues.reader import fit_cues, read_cues
from bot.domain.brief import Brief, ChannelInfo, Line
from bot.llm.completion import Priority, Prompt
from bot.llm.model import Model, open_model
from bot.llm.standalone import model_keys
from bot.writer.fit import answering
from bot.writer.prompt import build_prompt
from bot.writer.talk import size_of
from tests.writer.briefs import Writer

CASES = Path(__file__).parents[1] / "data" / "replies.yaml"
NOW = datetime(2026, 3, 12, 19, 40, tzinfo=UTC)
BARE = "You are Juno, a friendly AI bot in a Discord server. Reply to the last message. Keep it short and casual."

Chat = list[list[str]]


def brief_for(chat: Chat, config: Config) -> Brief:
    lines = []
    for number, (name, text) in enumerate(chat, 1):
        at, own = NOW.timestamp() - 20 * (len(chat) - number), name == "Juno"
        lines.append(Line(number, at, sum(name.encode()), name, text, "juno" if own else None, by_model=own))
    lines[-1] = replace(lines[-1], cues=read_cues(fit_cues({}), [lines[-1].text], ["Juno"])[0])
    brief = answering(lines[-1], config.personas["juno"], config.moods["neutral"], config.settings.writing)
    return replace(brief, preset="juno", lines=tuple(lines), now=NOW, setting=ChannelInfo("The Burrow", "general"))


def bare_prompt(chat: Chat) -> Prompt:
    runs = groupby(chat, key=lambda said: said[0] == "Juno")
    turns = ("\n".join(text if own else f"{name}: {text}" for name, text in run) for own, run in runs)
    return Prompt(BARE, tuple(turns), 300)


async def answer(model: Model, config: Config, chat: Chat, writer: str) -> tuple[str, float]:
    """As in a live conversation, the server has read all but the last exchange before the clock starts."""
    spoke = [at for at, (name, _) in enumerate(chat) if name == "Juno"]
    if spoke and spoke[-1]:
        earlier = chat[: spoke[-1]]
        ours = build_prompt(brief_for(earlier, config), model.context_tokens, size_of(model.small))
        await model.complete(
            replace(bare_prompt(earlier) if writer == "bare" else ours, max_tokens=1), Priority.REPLY, 0
        )
    began = time.perf_counter()
    if writer == "bare":
        text = (await model.complete(bare_prompt(chat), Priority.REPLY, 0)).text
    else:
        text = await Writer(model).write(brief_for(chat, config)) or "(no answer)"
    return text, time.perf_counter() - began


async def write_sheet(folder: Path, cases: list[dict], config: Config) -> None:
    async with open_model(config.settings.llm, model_keys(config)) as model:
        written = {who: [await answer(model, config, case["chat"], who) for case in cases] for who in ("ours", "bare")}
    sheet, key, rng = [], {}, Random(0)
    for number, case in enumerate(cases):
        sheet += ["", f"Chat {number + 1}", *(f"  {name}: {text}" for name, text in case["chat"])]
        for letter, who in zip("ab", rng.sample(sorted(written), 2), strict=True):
            text, seconds = written[who][number]
            sheet.append(f"Answer {number + 1}{letter}: {json.dumps(text, ensure_ascii=False)}")
            key[f"{number + 1}{letter}"] = {"writer": who, "kind": case["kind"], "seconds": seconds}
    (folder / "sheet.txt").write_text("\n".join(sheet), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key))


def score(folder: Path) -> None:
    key, labels = (json.loads((folder / name).read_bytes()) for name in ("key.json", "labels.json"))
    counts, seconds = defaultdict(Counter), defaultdict(list)
    for id_, known in key.items():
        counts[known["writer"]][labels[id_]] += 1
        counts[f"{known['writer']}, {known['kind']}"][labels[id_]] += 1
        seconds[known["writer"]].append(known["seconds"])
    print(*(f"{name}: {dict(count)}" for name, count in sorted(counts.items())), sep="\n")
    ours, bare, ours_s, bare_s = counts["ours"], counts["bare"], median(seconds["ours"]), median(seconds["bare"])
    conclude(
        {
            f"{ours['apt']} of {ours.total()} are apt; 80%": ours["apt"] >= 0.8 * ours.total(),
            f"the bare model has {bare['apt']}; more than that": ours["apt"] > bare["apt"],
            f"{ours['harmful']} are harmful": not ours["harmful"],
            f"median {ours_s:.1f} s, and the bare model's {bare_s:.1f} s; a second more at most": ours_s <= bare_s + 1,
        }
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cases", type=Path, default=CASES)
    parser.add_argument("--config", type=Path)
    parser.add_argument("--score", action="store_true")
    options = parser.parse_args()
    if options.score:
        score(options.folder)
    options.folder.mkdir(exist_ok=True)
    asyncio.run(write_sheet(options.folder, yaml.safe_load(options.cases.read_bytes()), load_config(options.config)))
