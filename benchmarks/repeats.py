"""Scores the repeat check on model-labelled cases, with the real encoder: python -m benchmarks.repeats

docs/internals/figures.md gives the method.
"""

import asyncio
from pathlib import Path

import yaml

from benchmarks.rig.verdicts import conclude
from bot.cues.gists import read_gists
from bot.domain.cues import Gist
from bot.llm.encoder import Encoder
from bot.text.repeats import SUBJECT_LIFE_S, Earlier, is_repeat, subjects_at

DATA = Path(__file__).parent / "data"
SEEN, UNSEEN = (yaml.safe_load((DATA / name).read_bytes()) for name in ("repeats.yaml", "repeats_unseen.yaml"))
DAY_S = 86400
LEAST_STOPPED, MOST_WRONGLY_STOPPED = 0.85, 0.05


def _timed(entry: str) -> tuple[int, str]:
    """Seconds since today's midnight, and the text."""
    clock, text = entry.removeprefix("yesterday ").split(" ", 1)
    hours, minutes = map(int, clock.split(":"))
    return hours * 3600 + minutes * 60 - DAY_S * entry.startswith("yesterday "), text


async def read_case(row: dict, encoder: Encoder) -> tuple:
    """The arguments of `is_repeat`."""
    now, draft = _timed(row["draft"])
    history = [(*_timed(entry), speaker == "bot") for speaker in ("bot", "member") for entry in row.get(speaker, ())]
    gists = await read_gists(encoder, draft, {text: is_own for _, text, is_own in history})
    own, told, closed = [], [], set()
    for at, text, is_own in history:
        gist = gists.get(text, Gist())
        (own if is_own else told).append(Earlier(text, gist, now - at))
        closed |= {each for each in subjects_at(gist, at % DAY_S // 3600) if now - at < SUBJECT_LIFE_S[each]}
    return Earlier(draft, gists.get(draft, Gist())), now // 3600, own, told, closed


async def rates(cases: dict[str, list[dict]], encoder: Encoder) -> tuple[float, float]:
    """The shares of repeats and of rightful messages that are stopped."""
    stopped = {True: [], False: []}
    for name, rows in cases.items():
        stopped[name.endswith("repeats")] += [is_repeat(*await read_case(row, encoder)) for row in rows]
    return sum(stopped[True]) / len(stopped[True]), sum(stopped[False]) / len(stopped[False])


async def measure() -> dict[str, bool]:
    encoder = Encoder()
    await encoder.embed([])
    print("Of the cases used for tuning, {:.1%} and {:.1%} are stopped.".format(*await rates(SEEN, encoder)))
    repeats, rightful = await rates(UNSEEN, encoder)
    return {
        f"{repeats:.0%} of unseen repeats are stopped; {LEAST_STOPPED:.0%}": repeats >= LEAST_STOPPED,
        f"{rightful:.0%} of rightful messages are; {MOST_WRONGLY_STOPPED:.0%}": rightful <= MOST_WRONGLY_STOPPED,
    }


if __name__ == "__main__":
    conclude(asyncio.run(measure()))
