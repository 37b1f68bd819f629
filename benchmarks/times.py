"""How often a reminder is set right, asked about or set wrong.

    python -m benchmarks.times PHRASES.jsonl [--language de] [--show]
    python -m benchmarks.times benchmarks/data/reminder_phrases.yaml [--show]

Each line of PHRASES is {"phrase": "7pm", "now": "2016-11-07T00:00:00", "right": ["2016-11-07T19:00:00"]}, in local
time. The YAML file holds whole requests, which go to a server that has chosen no language.
"""

import argparse
import asyncio
import json
import re
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import yaml

from bot.base.errors import UserError
from bot.base.translation import ENGLISH, find_language, in_language
from bot.store.database import open_scratch_database
from bot.text.times.other_languages import as_english
from tests.reminders.conftest import Rig

COMMAND = "/remind set"
# What the reminder is about, and the requests in chat.
WORDINGS = {
    ENGLISH: ("stretch", "remind me {} to stretch", "remind me to stretch {}"),
    "de": ("Yoga", "erinnere mich {} an Yoga"),
    "es": ("estirar", "recuérdame {} estirar"),
    "fr": ("courir", "rappelle-moi {} de courir"),
    "pt_BR": ("alongar", "me lembra {} de alongar"),
    "ja": ("ストレッチ", "{}にストレッチをリマインドして"),
}
OUTCOMES = ("right", "documented hour", "asked", "offered a form", "refused", "not seen", "wrong")
DOCUMENTED_HOURS = {"morning": 9, "afternoon": 15, "evening": 18, "night": 20}
REQUESTS_MADE = "2027-01-06T10:00:00"


async def outcome(rig: Rig, asking, case: dict, is_about) -> str:
    rig.restart()
    rig.clock.at = datetime.fromisoformat(case["now"]).replace(tzinfo=UTC).timestamp()
    try:
        answer = await asking
    except UserError:
        return "refused"
    if not answer:
        return "offered a form" if rig.offers else "not seen"
    if not (booked := answer.booked):
        return "asked" if answer.asks else "refused"
    await rig.cancel("all")
    due = datetime.fromtimestamp(booked.due, booked.day.zone).replace(tzinfo=None)
    right = [datetime.fromisoformat(str(one)) for one in case["right"]]
    case["got"] = f"{due} {booked.text!r}"
    if not is_about(booked.text) or booked.weekdays:
        return "wrong"
    if due in right:
        return "right"
    part = re.fullmatch(rf"\D*({'|'.join(DOCUMENTED_HOURS)})", as_english(case["phrase"]))
    is_usual = part and due in [one.replace(hour=DOCUMENTED_HOURS[part[1]], minute=0) for one in right]
    return "documented hour" if is_usual else "wrong"


def report(title: str, results: list[tuple[str, dict]], show: bool) -> None:
    for result, case in results:
        if show and result != "right":
            print(f"  {result}: {case['phrase']}", *([case["got"], *case["right"]] if result == "wrong" else []))
    counts = Counter(result for result, _ in results)
    print(f"{title}: of {len(results)}, " + ", ".join(f"{counts[one]} {one}" for one in OUTCOMES))


async def measure_phrases(rig: Rig, data: bytes, language: str, show: bool) -> None:
    about, *wordings = WORDINGS[language]
    for wording in (*wordings, COMMAND):
        results = []
        for case in map(json.loads, data.splitlines()):
            said = f"@Juno {wording.format(case['phrase'])}"
            if wording == COMMAND:
                asking = rig.set(case["phrase"], about)
            else:
                asking = rig.say(said) if language == ENGLISH else rig.tell_engine(said, language)
            with in_language(language):
                results.append((await outcome(rig, asking, case, about.__eq__), case))
        report(wording.format("P"), results, show)


async def measure_requests(rig: Rig, data: bytes, show: bool) -> None:
    by_language, counts = yaml.safe_load(data), Counter()
    for text in by_language.pop("not_requests", ()):
        answer = await rig.tell_engine(f"@Juno {text}")
        counts[result := "taken for a request" if answer else "offered a form" if rig.offers else "left alone"] += 1
        if show and result != "left alone":
            print(f"  {result}: {text}")
    print("no requests:", dict(counts))
    for language, requests in by_language.items():
        results = []
        for each in requests:
            case = {
                "phrase": each["say"],
                "now": REQUESTS_MADE,
                "right": due if isinstance(due := each["due"], list) else [due],
            }
            asking, about = rig.tell_engine(f"@Juno {each['say']}"), each["about"].casefold()
            results.append((await outcome(rig, asking, case, lambda text, about=about: about in text.casefold()), case))
        report(language, results, show)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("phrases", type=Path)
    parser.add_argument("--language", type=find_language, default=ENGLISH)
    parser.add_argument("--show", action="store_true", help="list each phrase that was not set right")
    options = parser.parse_args()
    async with open_scratch_database() as db:
        if options.phrases.suffix == ".yaml":
            await measure_requests(Rig(db), options.phrases.read_bytes(), options.show)
        else:
            await measure_phrases(Rig(db), options.phrases.read_bytes(), options.language, options.show)


if __name__ == "__main__":
    asyncio.run(main())
