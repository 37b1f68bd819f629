"""Runs a GGUF model inside this process, as a llama.cpp server on a loopback port with a random API key."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import httpx
from numpy._core._multiarray_umath import __cpu_features__

from bot.config.settings import DEFAULT_MODEL, ModelSettings
from bot.llm.client import Endpoint, completions_url, request_parameters
from bot.llm.encoder import in_daemon
from bot.llm.errors import ModelError
from bot.llm.weights import builtin_name, find_weights

SAMPLING = {"temperature": 0.3, "min_p": 0.1}
# SmolLM3's own template states the host's date, which need not be the room's, and lets "/think" in a text switch modes.
SMOLLM3_TEMPLATE = (
    "{% for message in messages %}{{ '<|im_start|>' + message.role + '\\n' }}"
    "{% if message.role == 'assistant' %}{{ '<think>\\n\\n</think>\\n' }}{% endif %}"
    "{{ message.content + '<|im_end|>\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n<think>\\n\\n</think>\\n' }}{% endif %}"
)


@asynccontextmanager
async def serve_builtin(settings: ModelSettings) -> AsyncIterator[Endpoint]:
    api_key = secrets.token_urlsafe()
    await asyncio.to_thread(import_llama)  # first, so that nobody waits for a download that cannot run
    path = await in_daemon(lambda: find_weights(settings))
    running: list[Any] = []  # the only reference to the server, which stops when that is dropped
    # A process that ends with llama.cpp's threads alive can abort. So the stop is queued behind the start, on one
    # thread that the process waits for, even if this task is cancelled in between.
    worker, loop = ThreadPoolExecutor(1, "model"), asyncio.get_running_loop()
    try:
        await loop.run_in_executor(worker, lambda: running.append(_start_server(settings, path, api_key)))
        yield Endpoint(
            url=completions_url(f"{running[0].listening_address}/v1"),
            who="The built-in model",
            api_key=api_key,
            parameters=request_parameters(SAMPLING, settings),
            context_tokens=settings.context_tokens,
            builtin=True,
            parameter_count=await _parameter_count(running[0].listening_address, api_key),
        )
    finally:
        stopped = loop.run_in_executor(worker, running.clear)
        worker.shutdown(wait=False)
        await asyncio.shield(stopped)


async def _parameter_count(address: str, api_key: str) -> int:
    """Asks the llama.cpp server how many parameters the model has."""
    async with httpx.AsyncClient(trust_env=False, timeout=None) as http:
        listed = await http.get(f"{address}/v1/models", headers={"Authorization": f"Bearer {api_key}"})
    return int(listed.json()["data"][0]["meta"]["n_params"])


def _start_server(settings: ModelSettings, path: Path, api_key: str) -> Any:
    llama = import_llama()
    params = llama.CommonParams()
    params.model.path = str(path)
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [api_key]
    params.ui = False
    params.warmup = params.fit_params = False  # loading holds the GIL, so keep it short
    params.verbosity = -1  # its log goes to the terminal, and can quote prompts
    params.n_ctx = settings.context_tokens
    params.n_parallel = 1
    params.n_batch = params.n_ubatch = 128  # a cancelled call is dropped only between batches
    params.cache_ram_mib = 256  # keeps the fixed part of a few personas' prompts; 8 GB otherwise
    params.enable_reasoning = 0  # minutes of thought on a CPU, for one line of chat
    params.default_template_kwargs = {"enable_thinking": "false"}
    if not settings.gguf and builtin_name(settings) == DEFAULT_MODEL:
        params.chat_template = SMOLLM3_TEMPLATE
    try:
        server = llama.Server(params)
    except RuntimeError:
        remedy = "Choose another llm.gguf" if settings.gguf else "Delete the file to have it fetched again"
        raise ModelError(
            f"The model {path} could not be loaded: it is damaged, of an unknown kind, or too large for the memory. "
            f"{remedy}, or lower llm.context_tokens."
        ) from None
    # A server that is stopped before its loop has begun never ends. An answer shows that it has begun.
    server.handle_completions({"prompt": ".", "n_predict": 1})
    return server


def import_llama() -> Any:
    """Imports llama.cpp, or raises ModelError with the reason why it cannot run here."""
    is_x86 = __cpu_features__["SSE2"]
    if is_x86 and not all(__cpu_features__[name] for name in ("AVX2", "FMA3", "F16C")):  # it would kill the process
        raise ModelError(
            "The built-in model needs a CPU with AVX2, and this one has none. Set llm.base_url to use an endpoint. "
            "In a virtual machine, you can instead set the CPU type to 'host'."
        )
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # spinning threads crawl on busy cores; read on import
    try:
        import xllamacpp
    except ImportError as error:
        if "libgomp" in str(error):
            raise ModelError(
                "The built-in model needs the OpenMP library. Install it (apt install libgomp1, or "
                "dnf install libgomp), or set llm.base_url to use an endpoint."
            ) from None
        raise ModelError(
            f"The built-in model cannot run here ({error}). Install chimein again, or set llm.base_url to use an "
            "endpoint."
        ) from None
    return xllamacpp
