"""The seeded simulation. A long run: `python -m tests.simulation.run --days 1000`."""

import argparse
import asyncio
from collections import Counter
from random import Random

from bot.domain import events
from bot.domain.decision import Reason
from bot.store.database import open_scratch_database
from bot.store.state import StateStore
from tests.simulation.crowd import MEMBERS, PLACES, Crowd, random_config
from tests.simulation.world import World
from tests.support.engine_scene import DAY, MINUTE, PRESETS, SERVER, make_config

DAYS_PER_SERVER = 10


async def simulate_server(seed):
    rng = Random(seed)
    presets = PRESETS[: rng.randint(1, 3)]
    async with open_scratch_database() as db:
        world = World(seed, random_config(rng, presets), StateStore(db))
        crowd = Crowd(world)
        for _ in range(DAYS_PER_SERVER):
            crowd.plan_day()
            await world.run(DAY)
        await world.run(DAY)
        await _check_that_it_speaks_again(world, presets)
    return world.promises


async def _check_that_it_speaks_again(world, presets):
    """A mute bot keeps every other promise."""
    place = PLACES[0]
    world.faulty, world.config = False, make_config("bubbly", presets, timezone="UTC")
    for event in (
        events.ConfigChanged(world.config),
        events.SetPause(SERVER, 0, None),
        events.SetMode(SERVER, place.channel, None),
        events.PlaceChanged(place),
        events.SetServer(SERVER, learns_since=world.wall),  # or it would rightly heed the crowd's thumbs
    ):
        world.tell(event)
    await world.run(DAY)
    before = world.promises.actions.copy()
    for number in range(120):
        mentions = frozenset({presets[0]} if number == 0 else ())
        author, text = MEMBERS[number % 3], "the second level is the hard one"
        world.tell(events.Message(next(world.ids), place, world.wall, author, "someone", text, mentions=mentions))
        await world.run(MINUTE)
    assert {"reply", "join"} <= set(world.promises.actions - before), "mute after the faults stopped"


async def simulate(days, first_seed=0):
    reasons, actions = Counter(), Counter()
    for seed in range(first_seed, first_seed + days // DAYS_PER_SERVER):
        try:
            promises = await simulate_server(seed)
        except Exception as error:
            error.add_note(f"Run it again with --seed {seed} --days {DAYS_PER_SERVER}")
            raise
        reasons += promises.reasons
        actions += promises.actions
    return reasons, actions


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    reasons, actions = asyncio.run(simulate(options.days, options.seed))
    print("sent:", ", ".join(f"{action} {times}" for action, times in actions.most_common()))
    print("refused:", ", ".join(f"{reason} {reasons[reason]}" for reason in Reason))
    print(f"{options.days} server-days, no promise broken")
