"""The guard is asked, and nothing is dialled."""

import pytest

from tests.support.guard import Guard, RefusedAddress


@pytest.mark.parametrize("host", ["discord.com", "gateway.discord.gg", "192.0.2.1", "nothuggingface.co"])
def test_it_refuses_all_but_loopback_and_the_model_hub(host):
    guard = Guard()
    for allowed in ("127.0.0.1", "::1", "localhost", "huggingface.co"):
        guard.check(allowed)
    with pytest.raises(RefusedAddress):
        guard.check(host)
