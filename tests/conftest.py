"""No test reaches the network, or the developer's own keys and data."""

import os

import pytest

from tests.support.guard import Guard


def pytest_configure(config):
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
    Guard().install()
    if not hasattr(config, "workerinput"):
        from bot.cues.gists import gist_models
        from bot.cues.reader import fit_cues

        fit_cues({})  # on a new machine this takes minutes, which no test should have to wait for
        gist_models()


@pytest.fixture(autouse=True)
def temporary_homes(tmp_path_factory, monkeypatch):
    """The cache folder stays as it is, so that a model is downloaded once."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "local"))
    for secret in ("DISCORD_TOKEN", "CHIMEIN_DB_KEY", "LLM_API_KEY"):
        monkeypatch.delenv(secret, raising=False)
