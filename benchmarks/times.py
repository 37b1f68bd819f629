"""How often a reminder is set right, asked about or set wrong: python -m benchmarks.times PHRASES.jsonl [--show]

Each line is {"phrase": "7pm", "now": "2016-11-07T00:00:00", "right": ["2016-11-07T19:00:00"]}, in local time.
"""

import argparse
import asyncio
import json
import re
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from bot.base.errors import UserError
from bot.store.database import open_scratch_database
from tests.reminders.conftest import Rig

COMMAND = "/remind set"
WORDINGS = ("remind me {} to stretch", "remind me to stretch {}", COMMAND)
OUTCOMES = ("right", "documented hour", "asked", "refused", "not seen", "wrong")
DOCUMENTED_HOURS = {"morning": 9, "afternoon": 15, "evening": 18, "night": 20}


async def outcome(rig: Rig, wording: str, case: dict) -> str:
    rig.restart()
    try:
        answer = await (
            rig.set(case["phrase"]) if wording == COMMAND else rig.say(f"@Juno {wording.format(case['phrase'])}")
        )
    except UserError:
        return "refused"
    if not answer:
        return "not seen"
    if not (booked := answer.booked):
        return "asked" if answer.asks else "refused"
    await rig.cancel("all")
    due = datetime.fromtimestamp(booked.due, booked.day.zone).replace(tzinfo=None)
    right = [datetime.fromisoformat(one) for one in case["right"]]
    if booked.text != "stretch" or booked.weekdays:
        return "wrong"
    if due in right:
        return "right"
    part = re.fullmatch(rf"\D*({'|'.join(DOCUMENTED_HOURS)})", case["phrase"])
    is_usual = part and due in [one.replace(hour=DOCUMENTED_HOURS[part[1]], minute=0) for one in right]
    return "documented hour" if is_usual else "wrong"


async def measure(cases: list[dict], show: bool) -> None:
    async with open_scratch_database() as db:
        rig = Rig(db)
        for wording in WORDINGS:
            counts: Counter[str] = Counter()
            for case in cases:
                rig.clock.at = datetime.fromisoformat(case["now"]).replace(tzinfo=UTC).timestamp()
                counts[result := await outcome(rig, wording, case)] += 1
                if show and result != "right":
                    print(f"  {result}: {case['phrase']}")
            print(f"{wording.format('P')}: of {len(cases)}, " + ", ".join(f"{counts[one]} {one}" for one in OUTCOMES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phrases", type=Path)
    parser.add_argument("--show", action="store_true", help="list each phrase that was not set right")
    options = parser.parse_args()
    lines = options.phrases.read_text(encoding="utf-8").splitlines()
    asyncio.run(measure([json.loads(line) for line in lines], options.show))


if __name__ == "__main__":
    main()
