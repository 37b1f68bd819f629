"""A support vector machine that compares texts with examples by embedding and by wording, and its disk cache."""

import hashlib
import logging
import math
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

import numpy as np

from bot.llm.encoder import Vectors

Wording = Sequence[str]  # any features of a text, such as its words
Embed = Callable[[Sequence[str]], Vectors]
Keep = Callable[[Embed], Embed]  # makes it work out the row for each text only once

_SHARPNESS = 2.5
_SLACK = 0.1
_FIRST_ROWS, _ROWS_A_ROUND, _MOST_ROUNDS = 60, 300, 12

log = logging.getLogger(__name__)


class Classifier:
    """One SVM for each label, with a kernel that adds embedding similarity to word overlap."""

    def __init__(
        self, meanings: Vectors, wordings: Sequence[Wording], labels: np.ndarray, weight: float, keep: Keep
    ) -> None:
        """Fits the SVMs. `labels` has a column for each cue: 1 for, -1 against, 0 unknown. `weight` scales wording."""
        self._meanings = _unit(meanings)
        self._weight = weight
        holders = defaultdict(list)
        for row, wording in enumerate(wordings):
            for feature in dict.fromkeys(wording):
                holders[feature].append(row)
        self._counts = Counter({feature: len(rows) for feature, rows in holders.items()})
        self._holders = {feature: np.array(rows) for feature, rows in holders.items()}
        self._lengths = np.array([math.sqrt(sum(self._rarities(wording).values())) for wording in wordings])

        def solve() -> Vectors:
            kernel = self._liken(meanings, wordings)
            return np.stack([_fit(kernel, column) for column in labels.T.astype(np.float32)], axis=1).ravel()

        # That takes seconds, so its result is kept under a digest of all that it depends on, this code included.
        given = (Path(__file__).read_bytes(), meanings.tobytes(), labels.tobytes(), repr((wordings, weight)).encode())
        [weights] = keep(lambda keys: np.array([solve() for _ in keys]))([hashlib.sha256(b"".join(given)).hexdigest()])
        self._weights: Vectors = weights.reshape(labels.shape)

    def score(self, meanings: Vectors, wordings: Sequence[Wording]) -> Vectors:
        return (self._liken(meanings, wordings) @ self._weights) / 2

    def _liken(self, meanings: Vectors, wordings: Sequence[Wording]) -> Vectors:
        kernel: Vectors = _unit(meanings) @ self._meanings.T
        for row, wording in zip(kernel, wordings, strict=True):
            row[:] = np.exp(_SHARPNESS * (row - 1)) + self._liken_wording(wording)
        return kernel

    def _liken_wording(self, wording: Wording) -> Vectors:
        """Returns the IDF-weighted cosine between this wording and each example's, times the wording's weight."""
        rarities = self._rarities(wording)
        known = [feature for feature in rarities if feature in self._holders]
        if not known:
            return np.zeros(len(self._meanings), dtype=np.float32)
        rows = np.concatenate([self._holders[feature] for feature in known])
        worth = np.repeat([rarities[feature] for feature in known], [self._counts[feature] for feature in known])
        shared = np.bincount(rows, worth, minlength=len(self._meanings))
        return np.asarray(self._weight / math.sqrt(sum(rarities.values())) * shared / self._lengths, dtype=np.float32)

    def _rarities(self, wording: Wording) -> dict[str, float]:
        return {feature: math.log(len(self._meanings) / (self._counts[feature] + 1)) ** 2 for feature in wording}


def _unit(rows: Vectors) -> Vectors:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), dtype=np.float32)


def _fit(kernel: Vectors, labels: Vectors) -> Vectors:
    """Fits one SVM's weights by an active-set method, adding the worst-classified examples each round."""
    active = np.concatenate([np.flatnonzero(labels > 0), np.flatnonzero(labels < 0)[:_FIRST_ROWS]])
    weights = np.zeros_like(labels)
    for _ in range(_MOST_ROUNDS):
        rows = kernel[active]
        solved = np.linalg.solve(rows[:, active] + _SLACK * np.eye(len(active)), labels[active] + 1)
        weights[:] = 0
        weights[active] = solved
        shortfall = np.abs(labels) - labels * (solved.astype(np.float32) @ rows - 1)
        shortfall[active] = 0
        worst = np.argsort(-shortfall, kind="stable")[:_ROWS_A_ROUND]
        needed = solved * labels[active] > 0
        if shortfall.max() < _SLACK and needed.all():
            break
        active = np.concatenate([active[needed], worst[shortfall[worst] > 0]])
    return weights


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
