"""An on-disk cache of what is computed from the cues' examples. It never holds a member's words."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

import numpy as np

from bot.cues.classifier import Embed
from bot.llm.encoder import Vectors

log = logging.getLogger(__name__)


def cached(path: Path, embed: Embed) -> Embed:
    """Wraps `embed` with an SQLite cache. A damaged cache is rebuilt, and an unusable one is ignored."""

    def embed_once(texts: Sequence[str]) -> Vectors:
        known = _load(path)
        if missing := [text for text in dict.fromkeys(texts) if text not in known]:
            new = {text: row.tobytes() for text, row in zip(missing, embed(missing), strict=True)}
            _store(path, new)
            known |= new
        return np.array([np.frombuffer(known[text], dtype=np.float32) for text in texts])

    return embed_once


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path)
    db.execute("CREATE TABLE IF NOT EXISTS rows (text TEXT PRIMARY KEY, vector BLOB, checksum INTEGER)")
    return db


def _load(path: Path) -> dict[str, bytes]:
    try:
        with closing(_open(path)) as db:
            rows = db.execute("SELECT text, vector, checksum FROM rows")
            return {text: vector for text, vector, checksum in rows if crc32(vector) == checksum}
    except (sqlite3.Error, OSError, TypeError):
        with suppress(OSError):
            path.unlink()
        return {}


def _store(path: Path, new: dict[str, bytes]) -> None:
    try:
        with closing(_open(path)) as db, db:
            db.executemany("REPLACE INTO rows VALUES (?, ?, ?)", [(text, row, crc32(row)) for text, row in new.items()])
    except (sqlite3.Error, OSError) as error:
        log.warning("Cannot save %s (%s), so the cues will be learnt again at the next start.", path, error)
