import asyncio

import pytest

from bot.store.database import open_scratch_database
from tests.memory.rig import no_embedder, rig_on
from tests.support.embeddings import loaded_embedder


@pytest.fixture(scope="session")
def embedder():
    """Loaded once. From then on it is tied to no event loop."""
    with asyncio.Runner() as runner:
        loading = loaded_embedder()
        yield runner.run(loading.__aenter__())
        runner.run(loading.__aexit__(None, None, None))


@pytest.fixture
async def rig(embedder):
    async with open_scratch_database() as db, rig_on(db, embedder) as rig:
        yield rig


@pytest.fixture
async def wordy_rig():
    """With no embedding model."""
    async with open_scratch_database() as db, rig_on(db, await no_embedder()) as rig:
        yield rig
