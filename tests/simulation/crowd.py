"""What members, admins and the machine do in a simulated day."""

from dataclasses import replace

from bot.config.persona import Relationship
from bot.config.settings import Actions, BackoffPolicy, Mode
from bot.domain import events
from bot.domain.member import Terms
from bot.domain.place import dm_place
from tests.support.engine_scene import DAY, HOUR, MINUTE, NAMES, SERVER, channel, make_config

DISTRESS, HINT = "my dad died this morning", "not now"
NEWCOMER, GOOD_NEWS = "hi everyone, I'm new here", "I passed my driving test!"
QUESTION = "does anyone know a good co-op game?"
TEXTS = {
    "the second level is the hard one": 40,
    "we ran out of snacks halfway through": 40,
    QUESTION: 4,
    "why do you say that?": 3,
    "lol": 6,
    NEWCOMER: 1,
    GOOD_NEWS: 1,
    "good night all": 1,
    DISTRESS: 0.3,
}
MEMBERS = sorted(NAMES)
FRIENDS, OBJECTOR = MEMBERS[:2], MEMBERS[-1]
PLACES = (channel(10), channel(11, parent=10), channel(12, slowmode_s=7200), channel(13, private=True))


def random_config(rng, presets):
    pick = rng.choice
    return make_config(
        pick([*sorted(make_config().moods), "curious", "curious"]),  # it alone shares links
        presets,
        default_mode=pick(("active",) * 6 + ("shadow", "mentions", "chat")),
        timezone=pick(("UTC", "Europe/Berlin", "America/New_York", "Asia/Kolkata")),
        waking_hours=pick(("09:00-21:00", "22:00-06:00", "00:00-24:00")),
        thresholds={"cooldown": pick((0, 300, 1200)), "join_messages": pick((1, 5, 5)), "silence": pick((400, 1200))},
        limits={
            "unprompted_per_day": pick((2, 20, 100, 100)),
            "unprompted_per_server_day": pick((3, 60, 500)),
            "unprompted_per_hour": pick((1, 1, 4, 20)),
            "share_of_talk": pick((0.002, 0.03, 0.5, 0.5)),
            "opener_spacing": pick((45 * MINUTE, 12 * HOUR)),
            "replies_per_member_hour": pick((2, 60, 60)),
        },
        actions={action: rng.random() < 0.9 for action in Actions.model_fields},
        feeds=["https://example.org/feed"],
        character={"follow_schedule": rng.random() < 0.3, "drift_to_aloof": rng.random() < 0.3},
        backoff={"policy": pick(("until_morning", "until_answered")), "stop_after": pick((1, 3, 3))},
    )


def random_terms(rng):
    zone, rooms = rng.choice(("UTC", "Asia/Tokyo")), frozenset(rng.choice(((), ("10", "12"))))
    return Terms(rng.choice(list(Relationship)), zone, policy=rng.choice(list(BackoffPolicy)), rooms=rooms)


class Crowd:
    def __init__(self, world):
        self.world, self.rng = world, world.rng
        self.presets = tuple(world.config.personas)
        self.attention = self.rng.choice((0.002, 0.02, 0.08))

    def plan_day(self):
        times_a_day = {
            self.conversation: 9,
            self.presence: 40,
            self.react: 12,
            self.delete: 0.2,
            self.admin: 2,
            self.accident: 1.5,
        }
        for act, times in times_a_day.items():
            for _ in range(int(times + self.rng.random())):
                self.world.plan(self.rng.uniform(0, DAY), act)

    def conversation(self):
        rng = self.rng
        speakers = rng.sample(MEMBERS, rng.choice((1, 2, 3, 4, 6)))
        place = rng.choice(PLACES)
        if len(speakers) == 1 and rng.random() < 0.3:
            place = dm_place(rng.choice(self.presets), speakers[0])
        pace_s, delay_s = rng.choice((3, 20, 45, 120)), 0
        for _ in range(rng.choice((2, 8, 25, 70))):
            delay_s += 3 + rng.expovariate(1 / pace_s)
            author = rng.choice(speakers)
            self.world.plan(delay_s - 3, self.type, place, rng.choice((author, author, author, MEMBERS[0])))
            self.world.plan(delay_s, self.say, place, author)
        if rng.random() < 0.3:
            self.world.plan(rng.uniform(0, delay_s), self.accident)
        if rng.random() < 0.2:
            self.world.plan(rng.uniform(0, delay_s), self.admin)
        if rng.random() < 0.02:
            self.world.plan(0, self.world.tell, events.ReaderChanged(working=False))
            self.world.plan(2 * HOUR, self.world.tell, events.ReaderChanged(working=True))
        if rng.random() < 0.1:
            for seconds in range(0, 900, 8):
                self.world.plan(delay_s + seconds, self.type, place, speakers[0])

    def type(self, place, member):
        self.world.tell(events.Typing(place, member, self.world.wall))

    def say(self, place, author):
        rng, world = self.rng, self.world
        (text,) = rng.choices(list(TEXTS), list(TEXTS.values()))
        message = events.Message(next(world.ids), place, world.wall, author, NAMES[author], text)
        if rng.random() < self.attention:
            text = HINT if rng.random() < 0.1 else text
            message = replace(message, text=text, mentions=frozenset({rng.choice(self.presets)}))
            if rng.random() < 0.1 and text != HINT:
                message = replace(message, at=world.wall - 30 * MINUTE)
        if not place.is_dm and rng.random() < 0.03:
            message = replace(message, author=999, bot=True)
        for _ in self.presets:
            world.tell(message)

    def presence(self):
        rng, member = self.rng, self.rng.choice(MEMBERS)
        if rng.random() < 0.2:
            self.world.plan(30, self.world.tell, events.Presence(SERVER, member, events.Status.DND))
        status, game = rng.choice(list(events.Status)), rng.choice(("", "Celeste", "Hades"))
        in_call = events.Voice(SERVER, member, rng.random() < 0.3)
        self.world.tell(in_call if rng.random() < 0.1 else events.Presence(SERVER, member, status, game))

    def react(self):
        for place, message in self.world.own_messages[-1:]:
            emoji = self.rng.choice("👍👍👍👎")
            for member in self.rng.sample(MEMBERS, 2):
                self.world.tell(events.Reaction(place, message, member, emoji))

    def delete(self):
        for place, message in self.world.own_messages[-1:]:
            self.world.tell(events.MessagesDeleted(place, frozenset({message})))

    def admin(self):
        rng, place = self.rng, self.rng.choice(PLACES)
        pause = rng.choice((*events.Pause, None))
        choices = (
            events.SetMode(SERVER, place.channel, rng.choice((*Mode, Mode.ACTIVE, None, None))),
            events.SetMood(SERVER, rng.choice(self.presets), rng.choice(sorted(self.world.config.moods)), 6 * HOUR),
            events.SetPause(SERVER, rng.choice((0, place.channel)), pause, rng.choice((HOUR, 5 * HOUR))),
            events.PlaceChanged(place),
            events.PlaceChanged(place),
            events.SetFriend(
                rng.choice(self.presets), rng.choice(FRIENDS), rng.choice((None, *[random_terms(rng)] * 3))
            ),
            events.SetOptOut(OBJECTOR, rng.random() < 0.5),
            None,
        )
        if event := rng.choice(choices):
            self.world.tell(event)
        else:
            self.world.config = random_config(rng, self.presets)
            self.world.tell(events.ConfigChanged(self.world.config))

    def accident(self):
        if self.rng.random() < 0.6:
            return self.world.restart(clean=self.rng.random() < 0.3)
        return self.world.jump_clock(self.rng.choice((-HOUR, -30, 600, 5 * HOUR)))
