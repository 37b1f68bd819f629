import asyncio
import hashlib
import random
import sys
from dataclasses import replace

import pytest
from huggingface_hub.constants import DOWNLOAD_CHUNK_SIZE as CHUNK

from bot.config.settings import BUILTIN_REVISIONS, DEFAULT_MODEL, LlmSettings
from bot.llm import weights
from bot.llm.errors import ModelError
from bot.llm.weights import find_weights, models_folder
from tests.support.hub import hub as hub
from tests.support.waiting import until

BUILD = weights.BUILDS[DEFAULT_MODEL]
NAME = BUILD.ready.name
READY = f"{BUILD.ready.repository}/{NAME}"
MODEL = b"GGUF" + random.Random(1).randbytes(CHUNK + 2000)
CHOSEN = LlmSettings(gguf="owner/repo/q4/big.gguf")


@pytest.fixture(autouse=True)
def stocked(hub, monkeypatch):
    """A hub with a short ready file, which is the pinned one, and worthless weights; a host with room to spare."""
    ready = replace(BUILD.ready, sha256=hashlib.sha256(MODEL).hexdigest(), size=len(MODEL))
    monkeypatch.setitem(weights.BUILDS, DEFAULT_MODEL, replace(BUILD, ready=ready))
    hub.files = {f"{DEFAULT_MODEL}/{name}": b"junk" for name in (*weights._DESCRIPTIONS, *BUILD.sources)}
    hub.files |= {READY: MODEL, CHOSEN.gguf: MODEL}
    monkeypatch.setattr(weights, "_free_memory", lambda: 99 * weights.GB)
    monkeypatch.setattr(weights, "_free_disk", lambda _: 99 * weights.GB)


def kept():
    return [path.name for path in models_folder().rglob("*") if path.is_file() and path.suffix != ".lock"]


def fail_halfway(hub, settings):
    hub.most_bytes, hub.status_after_drop = CHUNK + 1000, 503
    with pytest.raises(ModelError, match="goes on where it stopped"):
        find_weights(settings)
    hub.most_bytes = hub.status = hub.status_after_drop = None


def test_every_name_that_a_config_may_give_can_be_built():
    assert weights.BUILDS.keys() == BUILTIN_REVISIONS.keys()


def test_the_ready_file_is_fetched_once_at_its_revision_and_its_size_is_said(hub, capsys):
    assert find_weights(LlmSettings()) == find_weights(LlmSettings())
    assert (hub.downloads, hub.revisions, kept()) == ([(NAME, 0)], {BUILD.ready.revision}, [NAME])
    assert "1.9 GB" in capsys.readouterr().err


@pytest.mark.parametrize("status", [401, 403, 404])
def test_without_the_ready_file_it_turns_to_the_weights_and_leaves_no_damaged_ones(hub, capsys, status):
    del hub.files[READY]
    hub.status_of_missing = status
    with pytest.raises(ModelError, match="damaged"):
        find_weights(LlmSettings())
    assert "6.2 GB" in capsys.readouterr().err
    assert not kept()


@pytest.mark.parametrize("junk", [b"<html>", MODEL[:-1], MODEL[:-1] + b"?"], ids=["a page", "cut", "one wrong byte"])
def test_junk_for_the_ready_file_is_not_kept_and_leads_to_the_conversion(hub, junk):
    hub.files[READY] = junk
    with pytest.raises(ModelError, match="damaged"):
        find_weights(LlmSettings())
    assert (BUILD.sources[-1], 0) in hub.downloads
    assert ((NAME, 0) in hub.downloads) == (len(junk) == len(MODEL))
    assert not kept()


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_hub_in_trouble_starts_no_conversion(hub, status):
    hub.status = status
    with pytest.raises(ModelError, match="Check the connection"):
        find_weights(LlmSettings())
    assert hub.revisions == {BUILD.ready.revision}


def test_a_dropped_connection_goes_on_where_it_stopped(hub):
    hub.most_bytes = CHUNK + 1000
    assert find_weights(LlmSettings()).read_bytes() == MODEL
    assert hub.downloads == [(NAME, 0), (NAME, CHUNK)]


@pytest.mark.parametrize("heeds_ranges", [True, False])
def test_after_an_outage_the_next_start_goes_on_and_converts_nothing(hub, heeds_ranges):
    fail_halfway(hub, LlmSettings())
    hub.heeds_ranges = heeds_ranges
    assert find_weights(LlmSettings()).read_bytes() == MODEL
    assert hub.downloads == [(NAME, 0), (NAME, CHUNK if heeds_ranges else 0)]
    assert kept() == [NAME]


async def test_a_killed_download_goes_on_where_it_stopped(hub):
    hub.most_bytes, hub.hangs = CHUNK + 1000, True
    script = (
        "from bot.config.settings import LlmSettings; from bot.llm.weights import find_weights;"
        f"find_weights(LlmSettings(gguf={CHOSEN.gguf!r}))"
    )
    child = await asyncio.create_subprocess_exec(sys.executable, "-c", script)
    try:
        parts = lambda: [part.stat().st_size for part in models_folder().rglob("*.part")]  # noqa: E731
        await until(lambda: parts() == [CHUNK], "a part of the file", timeout_s=60)
    finally:
        child.kill()
        await child.wait()
    hub.most_bytes, hub.hangs = None, False
    assert find_weights(CHOSEN).read_bytes() == MODEL
    assert [start for _, start in hub.downloads] == [0, CHUNK]


def test_a_chosen_file_is_fetched_once(hub):
    assert find_weights(CHOSEN) == find_weights(CHOSEN)
    assert hub.downloads == [("q4/big.gguf", 0)]


def test_a_file_that_changed_on_the_hub_is_not_joined_to_the_old_part(hub):
    fail_halfway(hub, CHOSEN)
    hub.files[CHOSEN.gguf] = newer = b"GGUF" + MODEL[::-1]
    assert find_weights(CHOSEN).read_bytes() == newer
    assert kept() == ["big.gguf"]


def test_junk_for_a_chosen_file_is_not_kept(hub):
    hub.files[CHOSEN.gguf] = b"<html>"
    with pytest.raises(ModelError, match="not a GGUF"):
        find_weights(CHOSEN)
    assert not kept()


@pytest.mark.parametrize(("short", "what"), [("_free_memory", "memory"), ("_free_disk", "disk space")])
def test_a_small_host_is_told_its_choices_before_any_download(hub, monkeypatch, short, what):
    monkeypatch.setattr(weights, short, lambda *_: weights.GB)
    with pytest.raises(ModelError, match=f"of free {what}.*llm.base_url.*SmolLM2-360M"):
        find_weights(LlmSettings())
    assert not hub.revisions
