"""A support vector machine that compares texts with examples by embedding and by wording."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from bot.llm.encoder import Vectors

Wording = Sequence[str]  # any features of a text, such as its words
Embed = Callable[[Sequence[str]], Vectors]
Keep = Callable[[Embed], Embed]  # makes it work out the row for each text only once

_SHARPNESS = 2.5
_SLACK = 0.1
_FIRST_ROWS, _ROWS_A_ROUND, _MOST_ROUNDS = 60, 300, 12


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
