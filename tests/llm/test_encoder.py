import asyncio
import os
import subprocess
import sys

import numpy as np
import pytest

from bot.llm import encoder as module
from bot.llm.encoder import Encoder
from tests.support.encoder import encoder_path, loaded_encoder
from tests.support.hub import hub as hub
from tests.support.small_model import small_model_env
from tests.support.waiting import until


@pytest.fixture
def empty_cache(hub, monkeypatch):
    monkeypatch.setattr(module, "open_model", module.open_model.__wrapped__)  # or one loaded earlier would serve


async def test_rows_have_length_one_and_do_not_depend_on_their_neighbours():
    async with loaded_encoder() as encoder:
        vectors = await encoder.embed(["my exam", "the test at school", "pizza", "", "\ud800" + "long " * 5000])
        [alone] = await encoder.embed(["my exam"])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]
    assert np.array_equal(alone, vectors[0])


async def test_texts_that_share_a_batch_get_the_vectors_that_they_get_alone():
    texts = [f"{who} {what}" for who in ("I", "you", "we", "they") for what in ("know", "win", "play", "go", "!")] * 3
    async with loaded_encoder() as encoder:
        together, alone = await encoder.embed(texts), [await encoder.embed([text]) for text in texts]
        assert (await encoder.embed([])).shape == (0, module.DIMENSIONS)
    assert np.array_equal(together, np.concatenate(alone))


async def test_it_agrees_with_the_same_model_in_llama_cpp():
    texts = ["my exam is tomorrow", "Morgen habe ich eine Prüfung", "明日は試験です 🫠", "who wants pizza?"]
    async with loaded_encoder() as encoder:
        first, *others = await encoder.embed(texts)
    assert np.array(others) @ first == pytest.approx([0.878, 0.883, 0.08], abs=0.015)


def test_onnxruntime_is_told_to_send_no_telemetry_before_its_import(tmp_path):
    (tmp_path / "onnxruntime.py").write_text("import os; print(os.environ['ORT_DISABLE_TELEMETRY']); raise SystemExit")
    script = "from bot.llm.encoder import open_model; open_model()"
    env = os.environ | small_model_env() | {"PYTHONPATH": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", script], env=env, text=True) == "1\n"


def test_importing_memory_loads_no_model_library():
    libraries = {"xllamacpp", "gguf", "huggingface_hub", "onnx", "onnxruntime"}
    script = f"import sys, bot.memory.memory; sys.exit(bool({libraries} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


async def test_a_failed_download_is_logged_once_and_tried_again_later(empty_cache, hub, monkeypatch, caplog):
    hub.status = 503
    patient = Encoder()
    assert [await patient.embed(["hi"]) for _ in range(3)] == [None] * 3
    [message] = caplog.messages
    assert f"{module.REPOSITORY} could not be fetched" in message
    assert "Check the connection" in message

    monkeypatch.setattr(module, "RETRY_S", 0)
    eager = Encoder()
    assert [await eager.embed(["hi"]) for _ in range(2)] == [None] * 2
    assert len(caplog.messages) == 3


async def test_junk_from_the_hub_is_not_kept(empty_cache, hub):
    hub.files[f"{module.REPOSITORY}/config.json"] = b"{}"
    assert await Encoder().embed(["hi"]) is None
    assert hub.downloads == [("config.json", 0)]
    assert not list(module.models_folder().rglob("config.json*.part"))
    assert not list(module.models_folder().rglob("config.json"))


@pytest.mark.slow
async def test_a_model_with_one_wrong_byte_is_built_again(tmp_path, monkeypatch):
    damaged = bytearray(encoder_path().read_bytes())
    damaged[len(damaged) // 2] ^= 1
    async with loaded_encoder() as encoder:
        expected = await encoder.embed(["hi"])
    monkeypatch.setattr(module, "models_folder", lambda: tmp_path)
    module.model_path().write_bytes(damaged)
    assert np.allclose(module.encode(module.open_model.__wrapped__(), ["hi"]), expected, atol=0.01)
    assert module.model_path().read_bytes() != damaged
    assert [path.suffix for path in tmp_path.iterdir() if path.suffix != ".lock"] == [".npz"]


@pytest.mark.parametrize("content", [b"", b"half a file", b"PK\x03\x04 and no more"])
async def test_a_damaged_model_is_removed_and_asked_for_again(empty_cache, hub, caplog, content):
    module.models_folder().mkdir(parents=True)
    module.model_path().write_bytes(content)
    await Encoder().embed(["hi"])
    assert "is damaged" in caplog.text
    assert hub.revisions == {module.REVISION}
    assert not module.model_path().exists()


async def test_a_stop_does_not_wait_for_a_download(empty_cache, hub, monkeypatch):
    hub.files[f"{module.REPOSITORY}/config.json"] = b"{}"
    hub.most_bytes, hub.hangs, hub.status_after_drop = 1, True, 503
    monkeypatch.setattr(module, "_CLOSE_WAIT_S", 0.05)
    encoder = Encoder()
    waiting = asyncio.create_task(encoder.embed(["hi"]))
    await until(lambda: hub.downloads, "the download")
    await encoder.close()
    assert await waiting is None
    assert not encoder.ready
