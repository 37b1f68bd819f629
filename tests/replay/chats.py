"""Made-up logs in both formats, and the real command to give them to."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

SAMPLE = Path(__file__).parents[2] / "samples" / "game-night.jsonl"
START = datetime(2026, 3, 2, 10, tzinfo=UTC).timestamp()
SERVER, CHANNEL = 123456789012345678, 234567890123456789


def row(id_, after_s, author="ana", text="hello there", **more):
    ts = datetime.fromtimestamp(START + after_s, UTC).isoformat()
    return {"id": str(id_), "ts": ts, "author": author, "text": text, **more}


def busy_rows(days=5):
    """Four conversations a day, among four people."""
    rng, rows = Random(0), []
    for talk in range(days * 4):
        at = talk // 4 * 86400 + talk % 4 * 3 * 3600
        for _ in range(60):
            at += 1 + round(rng.expovariate(1 / 45))
            rows.append(row(len(rows) + 1, at, rng.choice(["ana", "bo", "cy", "di"]), "the north bridge needs planks"))
    return rows


def lines(rows):
    return "".join(json.dumps(each) + "\n" for each in rows)


def exported(each):
    return {
        "id": each["id"],
        "type": each.get("type", "Reply" if "reply_to" in each else "Default"),
        "timestamp": each["ts"],
        "content": each["text"],
        "author": {"id": each["author"], "name": each["author"], "isBot": each.get("bot", False)},
        "mentions": [{"id": member} for member in each.get("mentions", [])],
        "reference": {"messageId": each.get("reply_to")},
    }


def export(rows, channel=CHANNEL, name="general"):
    header = {"guild": {"id": str(SERVER)}, "channel": {"id": str(channel), "name": name, "categoryId": "77"}}
    return json.dumps({**header, "messages": [exported(each) for each in rows], "messageCount": len(rows)}, indent=2)


def save(folder, text, name="log.json"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def chimein(folder, *arguments, stderr=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    env = os.environ | environment
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=stderr, text=True, timeout=60, env=env)
