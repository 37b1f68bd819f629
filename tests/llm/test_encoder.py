import asyncio
import subprocess
import sys
import threading

import huggingface_hub
import numpy as np
import pytest

from bot.llm import encoder as module
from bot.llm.encoder import Encoder
from tests.support.encoder import loaded_encoder


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "models_folder", lambda: tmp_path)
    monkeypatch.setattr(module, "open_model", module.open_model.__wrapped__)  # or one loaded earlier would serve


async def test_rows_have_length_one_and_do_not_depend_on_their_neighbours():
    async with loaded_encoder() as encoder:
        vectors = await encoder.embed(["my exam", "the test at school", "pizza", "", "\ud800" + "long " * 5000])
        [alone] = await encoder.embed(["my exam"])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]
    assert np.array_equal(alone, vectors[0])


def test_importing_memory_loads_no_model_library():
    libraries = {"xllamacpp", "gguf", "huggingface_hub", "onnx", "onnxruntime"}
    script = f"import sys, bot.memory.memory; sys.exit(bool({libraries} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


async def test_a_failed_download_is_logged_once_and_tried_again_later(empty_cache, monkeypatch, caplog):
    def offline(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    patient = Encoder()
    assert [await patient.embed(["hi"]) for _ in range(3)] == [None] * 3
    [message] = caplog.messages
    assert f"{module.REPOSITORY} could not be fetched" in message
    assert "Check the connection" in message

    monkeypatch.setattr(module, "RETRY_S", 0)
    eager = Encoder()
    assert [await eager.embed(["hi"]) for _ in range(2)] == [None] * 2
    assert len(caplog.messages) == 3


async def test_a_stop_does_not_wait_for_a_download(empty_cache, monkeypatch):
    never = threading.Event()
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, **__: never.wait() and 1 / 0)
    monkeypatch.setattr(module, "_CLOSE_WAIT_S", 0.05)
    encoder = Encoder()
    waiting = asyncio.create_task(encoder.embed(["hi"]))
    await asyncio.sleep(0)
    await encoder.close()
    assert await waiting is None
    assert not encoder.ready
    never.set()
