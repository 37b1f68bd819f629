"""Rooms that welcome some kinds of message and dislike others: python -m tests.simulation.tastes --rooms 40

Each room is run twice on the same seed, with learning on and off, while every gate's promise is checked.
"""

import argparse
import asyncio
from collections import Counter
from random import Random

from bot.domain import events
from bot.store.database import open_scratch_database
from bot.store.state import StateStore
from tests.simulation.crowd import GOOD_NEWS, NEWCOMER, QUESTION
from tests.simulation.world import World
from tests.support.engine_scene import DAY, HOUR, SERVER, channel, make_config

MEMBERS = range(101, 111)
TEXTS = {"the second level is the hard one": 40, "we ran out of snacks halfway through": 40}
TEXTS |= {QUESTION: 4, NEWCOMER: 1, GOOD_NEWS: 2}
KINDS = ("join", "fomo", "break_silence", "answer", "cheer", "welcome")
REACTS = 0.2  # the chance that a member with an opinion shows it
WEEK_END = range(5, 7)  # the days of a week that are counted


class Room(World):
    """Ten members talk in one channel. `opinion` gives the emoji that one would react with."""

    def __init__(self, seed, store, opinion):
        super().__init__(seed, make_config(waking_hours="00:00-24:00"), store)
        self.faulty, self.opinion, self.day = False, opinion, 0
        self.counts = Counter()  # by day and action
        self._talk = Random(seed)  # apart, so that the talk is the same whatever the bot does

    def plan_day(self):
        for _ in range(8):
            delay_s, speakers = self._talk.uniform(0, DAY - 2 * HOUR), self._talk.sample(MEMBERS, 4)
            for _ in range(self._talk.choice((8, 25, 70))):
                delay_s += 3 + self._talk.expovariate(1 / 45)
                [text] = self._talk.choices(list(TEXTS), list(TEXTS.values()))
                self.plan(delay_s, self._say, self._talk.choice(speakers), text)

    def _say(self, author, text):
        self.tell(events.Message(next(self.ids), channel(), self.wall, author, f"member{author}", text))

    def _send(self, write):
        super()._send(write)
        self.counts[self.day, write.brief.action] += 1
        for member in MEMBERS:
            if emoji := self.opinion(self.day, write.brief.action, member, self.rng):
                reaction = events.Reaction(*self.own_messages[-1], member, emoji)
                self.plan(self.rng.uniform(5, 300), self.tell, reaction)


async def sent(seed, opinion, days, learns):
    async with open_scratch_database() as db:
        room = Room(seed, StateStore(db), opinion)
        room.tell(events.SetServer(SERVER, learns=learns))
        for room.day in range(days):
            room.plan_day()
            await room.run(DAY)
            if room.day == 3:
                await room.restart(clean=False)
        return room.counts


async def measure(rooms):
    """Each figure is a rate with learning over that without."""
    totals = Counter()
    for seed in range(rooms):
        disliked = set(Random(seed).sample(KINDS, len(KINDS) // 2))

        def changes_its_mind(day, action, member, rng, disliked=disliked):
            return rng.random() < REACTS and ("👎" if (action in disliked) == (day < 7) else "👍")

        def one_is_hostile(day, action, member, rng):
            return "👎" if member == MEMBERS[0] else rng.random() < REACTS / 10 and "👍"

        def one_is_a_fan(day, action, member, rng):
            return member == MEMBERS[0] and "👍"

        for learns in (True, False):
            for (day, action), count in (await sent(seed, changes_its_mind, 14, learns)).items():
                if day % 7 in WEEK_END:
                    liking = "unwelcome" if (action in disliked) == (day < 7) else "welcome"
                    totals[f"{'now ' * (day >= 7)}{liking}", learns] += count
            totals["one hostile", learns] += (await sent(seed, one_is_hostile, 7, learns)).total()
            totals["one fan", learns] += (await sent(seed, one_is_a_fan, 7, learns)).total()
    return {name: totals[name, True] / totals[name, False] for name, _ in sorted(totals)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=40)
    for name, ratio in asyncio.run(measure(parser.parse_args().rooms)).items():
        print(f"{name}: {ratio - 1:+.0%}")
