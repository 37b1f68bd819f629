"""The multilingual sentence encoder, which embeds texts. It is downloaded and loaded on first use."""

import asyncio
import logging
import math
import os
import shutil
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache
from filelock import FileLock
from numpy.typing import NDArray

from bot.base.durations import HOUR_S
from bot.base.errors import HostError
from bot.llm.errors import ModelError
from bot.llm.weights import HubFile, download, models_folder

Vectors = NDArray[np.float32]
T = TypeVar("T")

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
MODEL_ID = f"{REPOSITORY.partition('/')[2]}-{REVISION[:8]}-onnx"  # vectors stored under another id must be made again
DIMENSIONS = 384
RETRY_S = HOUR_S
CACHED_VECTORS = 4000
WITHOUT_IT = "Until then, the bot answers, but starts nothing and keeps no notes."
_MOST_TOKENS = 128  # what the model was trained on
_MOST_CHARACTERS = 600  # about as much
_START, _END, _UNKNOWN = 0, 2, 3
_SHA256 = {
    "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    "sentencepiece.bpe.model": "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
}
_DOWNLOAD_GB = 0.48
_CLOSE_WAIT_S = 2

log = logging.getLogger(__name__)


class UnavailableError(HostError):
    """The sentence encoder cannot be loaded. The message gives the cause and the remedy."""


class EncoderSession:
    """The loaded model, which threads may share."""

    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import; it would report to Microsoft
        import onnxruntime
        from sentencepiece import SentencePieceProcessor

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # It would fuse Add and LayerNormalization into an operator that is slower than the two.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._tokenizer = SentencePieceProcessor(model_proto=arrays["tokenizer"].tobytes())
        self._layers = onnxruntime.InferenceSession(arrays["graph"].tobytes(), options, ["CPUExecutionProvider"])
        self._words, self._word_scales, self._positions = arrays["words"], arrays["word_scales"], arrays["positions"]

    def tokenise(self, text: str) -> list[int]:
        pieces = self._tokenizer.encode(text[:_MOST_CHARACTERS].encode(errors="replace"))[: _MOST_TOKENS - 2]
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]  # XLM-R's numbers for them

    def embed(self, ids: NDArray[np.int64]) -> Vectors:
        """Returns a mean-pooled unit vector for each row of token ids."""
        embeddings = self._words[ids] * self._word_scales[ids, None] + self._positions[: ids.shape[1]]
        [hidden] = self._layers.run(None, {"embeddings": embeddings})
        means = hidden.mean(axis=1)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True))


class Encoder:
    """Embeds texts off the event loop, and caches the latest embeddings."""

    def __init__(self) -> None:
        self._cache: LRUCache[int, Vectors] = LRUCache(CACHED_VECTORS)  # by the text's hash, so no words are kept
        self._model: EncoderSession | None = None
        self._loading: asyncio.Task[None] | None = None
        self._not_before = float("-inf")

    @property
    def ready(self) -> bool:
        return self._model is not None

    def warm_up(self) -> None:
        if not (self._model or self._loading) and time.monotonic() >= self._not_before:
            self._loading = asyncio.create_task(self._load(), name="load encoder")

    async def embed(self, texts: Sequence[str]) -> Vectors | None:
        """Returns a unit vector for each text, or None if the model cannot be loaded. The first call waits for it."""
        self.warm_up()
        if self._loading:
            await asyncio.wait([self._loading])  # a caller that is cancelled leaves the loading to the others
        if not self._model:
            return None
        known = await self.embed_if_ready(texts)
        return np.array([known[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)

    async def embed_if_ready(self, texts: Sequence[str], most_new: int | None = None) -> dict[str, Vectors]:
        """Returns the embeddings that are cached, and up to `most_new` more. It does not wait for the model."""
        self.warm_up()
        known = {text: self._cache[hash(text)] for text in texts if hash(text) in self._cache}
        new = [text for text in dict.fromkeys(texts) if text not in known][:most_new]
        if new and self._model:
            for text, vector in zip(new, await asyncio.to_thread(encode, self._model, new), strict=True):
                known[text] = self._cache[hash(text)] = vector.copy()
        return known

    def clear_cache(self) -> None:
        self._cache.clear()

    async def close(self) -> None:
        self._not_before = float("inf")
        if loading := self._loading:
            await asyncio.wait([loading], timeout=_CLOSE_WAIT_S)  # enough to load it from disk, not to download it
            loading.cancel()
            await asyncio.wait([loading])
        self._model = None

    async def _load(self) -> None:
        try:
            self._model = await in_daemon(open_model)
        except UnavailableError as error:
            self._not_before = max(self._not_before, time.monotonic() + RETRY_S)
            log.warning("%s %s", error, WITHOUT_IT)
        finally:
            self._loading = None


def in_daemon(work: Callable[[], T]) -> asyncio.Future[T]:
    """Runs `work` on a daemon thread, which, unlike the loop's own, lets the process end during a download."""
    done: Future[T] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(done)


def model_path() -> Path:
    return models_folder() / f"{MODEL_ID}.npz"


def fetch_model() -> Path:
    """Downloads and builds the model unless it is cached, and returns its file. Blocks."""
    path = model_path()
    if path.exists():
        return path
    from bot.llm.encoder_onnx import convert

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():  # another process may have built it while this one waited
            work = path.with_suffix(".download")
            download([HubFile(REPOSITORY, name, REVISION, sha) for name, sha in _SHA256.items()], work, _DOWNLOAD_GB)
            try:
                convert(work, work / path.name)
                (work / path.name).replace(path)
            finally:
                shutil.rmtree(work, ignore_errors=True)
    return path


@cache
def open_model() -> EncoderSession:
    """Loads the model, once in a process, and builds a missing or damaged file first. Blocks."""
    try:
        return EncoderSession(_read_model())
    except ImportError as error:
        raise UnavailableError(f"The sentence encoder cannot run here ({error}). Install chimein again.") from None
    except (ModelError, OSError) as error:
        raise UnavailableError(
            f"The sentence encoder {REPOSITORY} could not be fetched into {models_folder()} "
            f"({type(error.__context__ or error).__name__}). Check the connection to Hugging Face, that folder's "
            "permissions, and that it has 620 MB free."
        ) from None


def _read_model() -> dict[str, NDArray[Any]]:
    path = fetch_model()
    try:
        return _read_arrays(path)
    except (PermissionError, MemoryError):
        raise
    except Exception:  # what the archive's reader raises depends on where the damage is
        log.warning("The sentence encoder %s is damaged, so it is fetched again.", path)
    path.unlink(missing_ok=True)
    return _read_arrays(fetch_model())


def _read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    with path.open("rb") as file, np.load(file) as archive:
        return {name: archive[name] for name in ("graph", "tokenizer", "words", "word_scales", "positions")}


def encode(model: EncoderSession, texts: Sequence[str]) -> Vectors:
    """Embeds each text as a unit vector, truncating long texts. Blocks."""
    ids = [model.tokenise(text) for text in texts]
    lengths = np.array([len(row) for row in ids])
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    for length in set(lengths):  # a batch of one length needs no padding, so its texts cannot affect each other
        [rows] = np.nonzero(lengths == length)
        for batch in np.array_split(rows, math.ceil(len(rows) * length / _MOST_TOKENS)):
            vectors[batch] = model.embed(np.array([ids[row] for row in batch]))
    return vectors
