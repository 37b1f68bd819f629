import pytest

from bot.domain.decision import Action, Reason
from tests.simulation.run import simulate
from tests.simulation.tastes import measure

pytestmark = pytest.mark.slow


async def test_no_promise_is_broken_and_every_refusal_and_action_occurs():
    reasons, actions = await simulate(days=300)
    assert set(reasons) == set(Reason)
    assert set(actions) == {*Action, "chat"}


async def test_a_room_teaches_it_and_one_member_does_not():
    ratios = await measure(rooms=4)
    assert max(ratios["unwelcome"], ratios["now unwelcome"]) < 0.5 < min(ratios["welcome"], ratios["now welcome"])
    assert 0.75 < ratios["one hostile"] <= ratios["one fan"] < 1.25
