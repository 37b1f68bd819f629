"""Embeddings as they are stored: a signed byte for each dimension, a quarter of the size at no cost in recall."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bot.memory.days import without_dates
from bot.memory.embedder import DIMENSIONS, Embedder, Vectors

_SCALE = 400  # a unit vector's parts are almost all under 0.3
_FEW_ROWS = 50  # too few to have a meaningful average
_BLOCK_ROWS = 1024
_ATTRIBUTION = re.compile(r"^.{1,40}? (?:said:?|mentioned) (?:they\S* )?")
_LATIN = re.compile(r"[a-zA-Z]")


async def pack(embedder: Embedder, texts: Sequence[str]) -> Sequence[bytes | None]:
    """Never waits for the model: without it, there are no vectors."""
    # What all items have in common would make them all alike.
    gists = [without_dates(_ATTRIBUTION.sub("", text)) for text in texts]
    vectors = await embedder.embed(gists) if embedder.ready else None
    if vectors is None:
        return [None] * len(texts)
    packed = np.clip(np.rint(vectors * _SCALE), -127, 127).astype(np.int8)
    return [row.tobytes() if is_readable(gist) else bytes(DIMENSIONS) for row, gist in zip(packed, gists, strict=True)]


def is_readable(text: str) -> bool:
    """To this model, any two texts in another script are alike, and so are any two emoji."""
    return 2 * len(_LATIN.findall(text)) > sum(map(str.isalpha, text))


def unpack(blobs: Sequence[bytes | None]) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(blob or bytes(DIMENSIONS) for blob in blobs), np.int8).reshape(-1, DIMENSIONS)


def likeness(rows: NDArray[np.int8], query: Vectors | None) -> Vectors:
    """Cosines, worked out a block at a time so that no wide copy of all the rows is ever made."""
    cosines = np.zeros(len(rows), np.float32)
    if query is not None:
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = rows[start : start + _BLOCK_ROWS].astype(np.float32)
            cosines[start : start + _BLOCK_ROWS] = np.einsum("ij,j", block, query) / _SCALE
    return cosines


def blandness(rows: NDArray[np.int8]) -> Vectors:
    """How like the average item each one is. A bland one scores fairly well on any cue, crowding out others."""
    return likeness(rows, rows.sum(axis=0, dtype=np.float32) / (_SCALE * (len(rows) + _FEW_ROWS)))
