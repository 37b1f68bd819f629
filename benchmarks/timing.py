"""How well unprompted messages are timed, on any folder of chat logs: `python -m benchmarks.timing DIR`.

docs/internals/figures.md defines the measure.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

from bot.cli.options import ConfigOption
from bot.config.load import load_config
from bot.domain.decision import Action, Decision, Outcome
from bot.replay.formats import Entry
from bot.replay.logs import read_log
from bot.replay.player import Trial, cue_reader

GOOD, CUTS_IN, TWO_PERSON, EMPTY, OPENER = "well timed", "cuts in", "two-person", "empty room", "opener"
CHIME_INS = (GOOD, CUTS_IN, TWO_PERSON, EMPTY)
RESPONSES = (Action.WELCOME, Action.CHEER, Action.ANSWER)
LIVE_S, TURN_S, QUARTER_HOUR_S, ENTRY_S = 300, 60, 900, 600


def verdict(before: Sequence[Entry], at: float, after: Sequence[Entry]) -> str:
    """Judge a message at `at` by the four messages before it and the two after."""
    if not before or at - before[-1].at > LIVE_S:
        return OPENER
    if not after or after[0].at - at > QUARTER_HOUR_S:
        return EMPTY
    if after[0].author == before[-1].author and after[0].at - before[-1].at <= TURN_S:
        return CUTS_IN
    six = [*before[-4:], *after[:2]]
    close_together = len(six) == 6 and six[-1].at - six[0].at <= QUARTER_HOUR_S
    return TWO_PERSON if close_together and len({entry.author for entry in six}) < 3 else GOOD


def judge_bot(talk: list[Entry], spoken: list[Decision]) -> Counter[str]:
    """A response to one line waits until people have had their turn, so it counts among the openers."""
    places = [bisect_right(talk, made.at, key=lambda entry: entry.at) for made in spoken]
    counts = Counter(
        OPENER if made.action in RESPONSES else verdict(talk[max(0, i - 4) : i], made.at, talk[i : i + 2])
        for i, made in zip(places, spoken, strict=True)
    )
    counts.update(doubled=len(places) - len(set(places)), messages=len(talk))
    return counts


def judge_people(talk: list[Entry]) -> Counter[str]:
    """The baseline: each time somebody enters live talk, judged among the others' messages."""
    counts, last_at = Counter(messages=len(talk)), dict[str, float]()
    for i, entry in enumerate(talk):
        enters = entry.at - last_at.get(entry.author, 0) > ENTRY_S
        last_at[entry.author] = entry.at
        if i > 6 and enters and entry.at - talk[i - 1].at < LIVE_S:
            before, after = (
                [other for other in side if other.author != entry.author]
                for side in (talk[i - 6 : i], talk[i : i + 80])
            )
            counts[verdict(before, entry.at, after)] += 1
    return counts


def row(label: str, counts: Counter[str]) -> str:
    chime_ins = sum(counts[name] for name in CHIME_INS)
    cells = [f"{counts[name] / max(1, chime_ins):.1%}" for name in CHIME_INS]
    cells += [f"{100 * number / max(1, counts['messages']):.2f}" for number in (chime_ins, counts[OPENER])]
    return _line(label, [*cells, str(counts["doubled"])])


def _line(label: str, cells: list[str]) -> str:
    return f"{label[:22]:22}" + "".join(f"{cell:>14}" for cell in cells)


def report(folder: Path, config_path: Path | None, moods: Sequence[str | None], seeds: int) -> Iterator[str]:
    config = load_config(config_path, default_zone=ZoneInfo("UTC"))
    read = cue_reader(config)
    logs = {
        path.stem: read_log(path).entries for path in sorted(folder.iterdir()) if path.suffix in (".jsonl", ".json")
    }
    if not logs:
        raise SystemExit(f"{folder} holds no .jsonl or .json logs")
    talks = {name: [entry for entry in entries if not entry.bot] for name, entries in logs.items()}
    yield _line("", [*CHIME_INS, "chime-ins/100", "openers/100", "doubled"])
    yield row("people", sum(map(judge_people, talks.values()), Counter[str]()))
    for mood in moods:
        for seed in range(seeds):
            rooms = {}
            for name, entries in logs.items():
                decisions = (
                    played.decision
                    for played in Trial(config, read, mood=mood, seed=seed)
                    .with_model(is_small=False)
                    .player()
                    .play(entries)
                )
                spoken = [made for made in decisions if made.unprompted and made.outcome is Outcome.SPOKE]
                rooms[name] = judge_bot(talks[name], spoken)
            yield row(f"{mood or 'as configured'}, seed {seed}", sum(rooms.values(), Counter[str]()))
            if mood == moods[0] and not seed:
                yield from (row(f"  {name}", counts) for name, counts in rooms.items())


def main(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)],
    mood: Annotated[list[str] | None, typer.Option(help="To pin. Default: none, then bubbly and shy.")] = None,
    seeds: int = 1,
    config: ConfigOption = None,
) -> None:
    for line in report(folder, config, mood or [None, "bubbly", "shy"], seeds):
        print(line)


if __name__ == "__main__":
    typer.run(main)
