import pytest

from bot.domain.decision import Action, Reason
from tests.simulation.run import simulate

pytestmark = pytest.mark.slow


async def test_no_promise_is_broken_and_every_refusal_and_action_occurs():
    reasons, actions = await simulate(days=300)
    assert set(reasons) == set(Reason)
    assert set(actions) == {*Action, "chat"}
