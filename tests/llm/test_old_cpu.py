"""Runs on x86 CPUs that qemu-user emulates: Nehalem has no AVX, and Haswell has AVX2 but no VNNI."""

import asyncio
import json
import os
import platform
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tests.support.encoder import encoder_path, loaded_encoder
from tests.support.model_server import ModelServer
from tests.support.small_model import SMALL_MODEL, small_model_env

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs qemu-user"),
]

TEXTS = ["see https://example.com/link", "wie geht es dir?"]
SCRIPT = """
import asyncio, json, sys
from bot.config.settings import LlmSettings
from bot.llm.completion import Priority
from bot.llm.encoder import Encoder
from bot.llm.errors import ModelError
from bot.llm.model import HELLO, open_model

async def main(settings, texts):
    try:
        async with open_model(LlmSettings(**settings), None) as llm:
            said = (await llm.complete(HELLO, Priority.REPLY, 1)).text
    except ModelError as error:
        said = str(error)
    vectors = (await Encoder().embed(texts)).tolist() if texts else []
    print(json.dumps([said, vectors, "xllamacpp" in sys.modules]))

asyncio.run(main(*json.loads(sys.argv[1])))
"""


async def run_on(cpu, settings, texts=()):
    command = ["qemu-x86_64", "-cpu", cpu, sys.executable, "-c", SCRIPT, json.dumps([settings, texts])]
    env = os.environ | small_model_env()
    env.pop("OPENBLAS_CORETYPE", None)  # it would force kernels that the emulated CPU lacks
    return json.loads(await asyncio.to_thread(subprocess.check_output, command, env=env, timeout=600))


async def test_without_avx2_the_built_in_model_is_refused_before_its_import():
    said, _, imported = await run_on("Nehalem", {"model": SMALL_MODEL})
    assert "needs a CPU with AVX2" in said
    assert "llm.base_url" in said
    assert not imported


@pytest.mark.parametrize("cpu", ["Nehalem", "Haswell"])
async def test_an_endpoint_and_the_encoder_work_on_an_older_cpu(cpu):
    encoder_path()
    async with ModelServer("hi there") as model, loaded_encoder() as encoder:
        said, vectors, imported = await run_on(cpu, {"base_url": model.url, "model": "any"}, TEXTS)
        cosines = np.sum(await encoder.embed(TEXTS) * vectors, axis=1)
    assert (said, imported) == ("hi there", False)
    assert cosines.min() > 0.995
