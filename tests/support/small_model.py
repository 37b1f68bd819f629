"""The smallest real model, built once for all tests and the processes that they start."""

from pathlib import Path

import pytest
from platformdirs import user_cache_path

from bot.config.settings import LlmSettings
from bot.llm.weights import find_weights

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

# Noted on import, before any test points HOME or the XDG folders somewhere else.
_CACHE_HOME = user_cache_path()


def small_model_env() -> dict[str, str]:
    """Variables with which a process finds the shared file for `llm.model: SMALL_MODEL`, whatever its HOME."""
    return {"XDG_CACHE_HOME": str(_CACHE_HOME)}


def small_model_file() -> Path:
    """Builds the file unless it is cached. Call it before starting a process that should not spend time on that."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in small_model_env().items():
            patch.setenv(name, value)
        return find_weights(LlmSettings(model=SMALL_MODEL))
