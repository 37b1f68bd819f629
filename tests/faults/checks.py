"""What must hold, judged only by what Discord received, the decrypted database and the log."""

import json
import re
import shutil
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlcipher3

from bot.store.database import DATABASE_NAME
from tests.faults.stage import KEY

_EXPECTED = re.compile(r"^(Sorry, I|Hi, I'm|I'll remind|<@\d+> ⏰)|\b(answer|join)\d+$")


@dataclass
class Stored:
    damage: list = field(default_factory=list)
    memories: list = field(default_factory=list)
    reminders: int = 0
    mood: str | None = None


@dataclass
class Evidence:
    sent: list  # the text of each message that Discord accepted
    snapshots: list  # after each kill and at the end: what was stored, and the moods that were then allowed
    reminders: list  # the word of each that was confirmed
    facts: list
    news: list
    silent: list  # the channels in which it did not answer, or did not join, after the last fault
    log: str


def read_live(folder):
    with closing(sqlcipher3.connect(folder / DATABASE_NAME, isolation_level=None)) as db:
        db.execute(f"PRAGMA key = \"x'{KEY}'\"")
        db.execute("PRAGMA cipher_log_level = NONE")
        try:
            damage = [row for row in db.execute("PRAGMA integrity_check") if row != ("ok",)]
            damage += db.execute("PRAGMA foreign_key_check")
            if not db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'reminders'").fetchone():
                return Stored(damage)  # killed in its first start
            servers = [json.loads(data) for (data,) in db.execute("SELECT data FROM state WHERE kind = 'server'")]
            return Stored(
                damage,
                [text for (text,) in db.execute("SELECT text FROM memories")],
                db.execute("SELECT count(*) FROM reminders").fetchone()[0],
                next((pin["name"] for server in servers for pin in server["pinned_moods"].values()), None),
            )
        except (sqlcipher3.Error, MemoryError) as error:  # SQLCipher reports some unreadable pages as the latter
            return Stored([repr(error)])


def read_copy(folder):
    """Opening the files themselves would do the recovery that the next start should."""
    if not (folder / DATABASE_NAME).exists():
        return Stored()
    with TemporaryDirectory() as scratch:
        return read_live(shutil.copytree(folder, Path(scratch, "data")))


def findings(evidence):
    """Each check, with what broke it."""
    sent, (final, _) = evidence.sent, evidence.snapshots[-1]
    kept = "\n".join(final.memories)
    pings = Counter(text.split()[-1] for text in sent if "⏰" in text)
    occasions = [found[0] for text in sent if (found := re.search(r"\b(answer|join)[1-9]\d*$", text))]
    return {
        "doubled messages": _twice(text for text in sent if not text.startswith("Sorry")),  # set words, for any asker
        "occasions taken twice": _twice(occasions),
        "nonsense posted": [text for text in sent if not _EXPECTED.search(text)],
        "doubled reminders": _twice(pings.elements()),
        "lost reminders": [word for word in evidence.reminders if word not in pings],
        "lost moods": [(stored.mood, allowed) for stored, allowed in evidence.snapshots if stored.mood not in allowed],
        "lost facts": [word for word in evidence.facts if word not in kept],
        "lost memories": sorted({text for was, _ in evidence.snapshots for text in was.memories} - {*final.memories}),
        "doubled memories": _twice(final.memories),
        "news never summarised": [word for word in evidence.news if word not in kept],
        "database damage": [damage for stored, _ in evidence.snapshots for damage in stored.damage],
        "tracebacks": re.findall(r"^.*\n?Traceback", evidence.log, re.MULTILINE),
        "members' words in the log": re.findall(r"trip to|cat is called|pizza|feed [A-Z]", evidence.log),
        "channels left silent": evidence.silent,
    }


def _twice(items):
    return [item for item, times in Counter(items).items() if times > 1]
