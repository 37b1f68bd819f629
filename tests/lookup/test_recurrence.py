from datetime import UTC, datetime

import pytest

from cogs.lookup.recurrence import Recurrence
from tests.support.standin.events import DAILY, MONTHLY, WEEKLY, YEARLY

DAY_S = 86400
FRIDAY = datetime(2031, 3, 7, 20, tzinfo=UTC)


async def test_one_night_of_a_weekly_event_is_cancelled_moved_and_restored(scene):
    async def told():
        await scene.ask(text="when is game night?")
        return scene.model.prompts[-1]

    first, rule = FRIDAY.timestamp(), {"frequency": WEEKLY, "by_weekday": [4]}
    night = scene.server.add_event("Game night", first, creator=scene.ben, location="Town", rule=rule)
    night.change_one(first)
    await scene.deployment.start()
    prompt = await told()
    assert "Game night: Friday, 14 March 2031, 20:00 UTC (Town). It repeats every week." in prompt
    assert "Friday, 7 March 2031, 20:00 UTC is cancelled" in prompt
    night.change_one(first + 7 * DAY_S)
    assert "Game night: Friday, 21 March" in await told()
    night.change_one(first, moved_to=first + DAY_S - 3600)
    assert "Game night: Saturday, 8 March 2031, 19:00" in await told()
    night.restore_one(first)
    assert "Game night: Friday, 7 March 2031, 20:00" in await told()


@pytest.mark.parametrize(
    ("rule", "words", "following"),
    [
        ({"frequency": DAILY}, "every day", "2031-03-08"),
        ({"frequency": DAILY, "by_weekday": [0, 1, 2, 3, 4]}, "on 5 days of every week", "2031-03-10"),
        ({"frequency": WEEKLY, "interval": 2, "by_weekday": [4]}, "every 2 weeks", "2031-03-21"),
        ({"frequency": MONTHLY, "by_n_weekday": [{"n": 1, "day": 4}]}, "every month", "2031-04-04"),
        ({"frequency": MONTHLY, "by_n_weekday": [{"n": 5, "day": 4}]}, "every month", "2031-03-28"),
        ({"frequency": YEARLY, "by_month": [3], "by_month_day": [7]}, "every year", "2032-03-07"),
    ],
)
def test_each_kind_of_rule_gives_its_next_date(rule, words, following):
    recurrence = Recurrence({"recurrence_rule": {"interval": 1} | rule})
    start = datetime.fromtimestamp(recurrence.starts(FRIDAY, FRIDAY.timestamp() + 1)[0], UTC)
    assert (str(recurrence), f"{start:%F %H:%M}") == (f"It repeats {words}.", f"{following} 20:00")
