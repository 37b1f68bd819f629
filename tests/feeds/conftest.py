import pytest

from tests.support.feed_server import FeedServer


@pytest.fixture
async def site():
    async with FeedServer() as server:
        yield server
