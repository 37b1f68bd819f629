"""Writes a blind sheet of what it says and reacts with unasked in chat logs, and scores it once it is labelled.

    python -m benchmarks.judged.unasked FOLDER LOG... [--moods MOOD...] [--limit N] [--config CONFIG]
    python -m benchmarks.judged.unasked FOLDER --score    # after the judge has written FOLDER/labels.json

The judge gets FOLDER/sheet.txt alone, and writes a label for each case: {"1": "apt", "2": "fits", ...}. Words are glad,
apt, filler or wrong, and a reaction fits or misfits. Rates and reactions are the first mood's; others add words.
"""

import argparse
import asyncio
import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

from bot.cli.replay import open_trial
from bot.replay.logs import Log
from bot.replay.player import Played
from bot.replay.writing import replay_with_words

SHOWN_LINES, SHOWN_CHARACTERS = 14, 400


def case_for(played: Played, log: Log) -> str:
    numbers = range(max(1, played.position - SHOWN_LINES + 1), played.position + 1)
    lines = []
    for number in sorted({played.about, *numbers} - {0}):
        entry, mark = log.entries[number - 1], ">>" if number == played.about else "  "
        lines.append(f"{mark} {entry.name}: {' '.join(entry.text.split())[:SHOWN_CHARACTERS]}")
    what = "reacts to the marked line with" if played.decision.reaction else "writes"
    return "\n".join([*lines, f"The bot {what}: {played.text}"])


def write_sheet(folder: Path, paths: list[Path], moods: list[str], limit: int | None, config: Path | None) -> None:
    cases, counts = {}, Counter()
    for path in paths:
        log, trial = open_trial([path], config, None, writes=True)
        counts["messages"] += len(log.entries)
        for mood in moods:
            _, moments = asyncio.run(replay_with_words(replace(trial, mood=mood), log, limit))
            for played in (each for each in moments if each.decision.unprompted):
                kind = "silences" if not played.text else "reactions" if played.decision.reaction else "words"
                counts[kind] += mood == moods[0]
                if played.text and (mood == moods[0] or kind == "words"):
                    move = "reaction" if played.decision.reaction else played.decision.move
                    cases.setdefault((path, played.about or played.position), (move, case_for(played, log)))
    shuffled = Random(0).sample(list(cases.values()), len(cases))
    sheet = (f"Case {number}\n{text}\n" for number, (_, text) in enumerate(shuffled, 1))
    (folder / "sheet.txt").write_text("\n".join(sheet), encoding="utf-8")
    moves = {number: move for number, (move, _) in enumerate(shuffled, 1)}
    (folder / "key.json").write_text(json.dumps({"counts": counts, "moves": moves}))


def score(folder: Path) -> None:
    key, labels = (json.loads((folder / name).read_bytes()) for name in ("key.json", "labels.json"))
    by_move = defaultdict(Counter)
    for number, label in labels.items():
        move = key["moves"][number]
        by_move[move][label] += 1
        by_move["all words"][label] += move != "reaction"
    print(*(f"{move}: {dict(+count)}" for move, count in sorted(by_move.items())), sep="\n")
    messages = key["counts"].pop("messages")
    for kind, count in key["counts"].items():
        print(f"{count} {kind} in the first mood: {100 * count / messages:.2f} for each 100 of {messages:,} messages")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("logs", type=Path, nargs="*")
    parser.add_argument("--moods", nargs="+", default=["neutral"])
    parser.add_argument("--limit", type=int, help="moments to write for each log")
    parser.add_argument("--config", type=Path)
    parser.add_argument("--score", action="store_true")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    if options.score:
        score(options.folder)
    else:
        write_sheet(options.folder, options.logs, options.moods, options.limit, options.config)
