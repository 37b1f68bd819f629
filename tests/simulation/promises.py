"""Each gate's promise, checked from outside: by what was told and what was sent, never by the engine's own state."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from bot.domain import events, requests
from bot.domain.decision import Outcome
from tests.simulation.crowd import DISTRESS, GOOD_NEWS, HINT, NEWCOMER, OBJECTOR, QUESTION
from tests.simulation.friend_promises import FriendPromises
from tests.support.engine_scene import DAY, HOUR, MINUTE, NAMES

LUNCH = "had lunch yet?"
OCCASIONS = {"welcome": (NEWCOMER, 3 * MINUTE), "cheer": (GOOD_NEWS, 0), "answer": (QUESTION, 5 * MINUTE)}
SLACK_S = 0.01
LIVELIEST = 2.3  # times neutral's budget: bubbly, drifted a little further


@dataclass
class Seen:
    """One room. Times are the world's, which no clock change touches."""

    sent: list = field(default_factory=list)  # unprompted
    spoke_at: float = -math.inf
    person_at: float = -math.inf
    person_wrote: bool = True
    owed: float = 0
    lunch_at: float = -math.inf
    unanswered: list = field(default_factory=list)  # wall times
    hushed_until: float = -math.inf
    recent: list = field(default_factory=list)  # time and message, since the last restart
    speakers: dict = field(default_factory=dict)
    typing: dict = field(default_factory=dict)
    refused: set = field(default_factory=set)


class Promises:
    def __init__(self, world):
        self.world = world
        self.reasons, self.actions = Counter(), Counter()
        self.rooms = defaultdict(Seen)
        self.modes, self.pauses, self.statuses = {}, {}, {}
        self.openers, self.server_sent, self.engaged = [], [], {}
        self.messages, self.begun, self.answered = {}, set(), set()
        self.in_flight, self.texts = {}, {}
        self.in_call, self.opted_out, self.replies = set(), set(), defaultdict(list)
        self.friends = FriendPromises(world)
        self._decision = None
        self.can_read = True

    def witness(self, event):
        now = self.world.time
        match event:
            case events.Message() if event.id not in self.messages:
                self.messages[event.id] = event
                if not event.bot and self.mode(event.place) != "off":
                    self._person_wrote(self.rooms[event.place.key], event)
            case events.Typing(place, member) if self.rooms[place.key].recent and self.mode(place) != "off":
                self.rooms[place.key].typing[member] = now
            case events.Reaction(place, emoji="👍"):
                self.rooms[place.key].unanswered = []
            case events.Presence(_, member, status):
                self.statuses[member] = status
            case events.Voice(_, member, in_call):
                (self.in_call.add if in_call else self.in_call.discard)(member)
            case events.SetFriend(persona, member, terms):
                self.friends.set_terms(persona, member, terms)
            case events.SetOptOut(member, opted_out):
                (self.opted_out.add if opted_out else self.opted_out.discard)(member)
            case events.CuesRead(asked, None) if any(text == HINT for _, text in asked.lines):
                self.rooms[asked.room].hushed_until = -math.inf  # it cannot take a hint that it could not read
            case events.ReaderChanged(working):
                self.can_read = working
            case events.PlaceChanged(place):
                self.rooms[place.key].refused.clear()
            case events.SetMode(_, channel, mode):
                self.modes[channel] = mode
                if mode == "off":
                    self._forget(lambda key: key == str(channel) or (key, channel) == ("11", 10))
            case events.SetPause(_, 0, None):
                self.pauses.clear()
            case events.SetPause(_, channel, pause, duration_s):
                self.pauses[channel] = (pause, now + duration_s)
            case events.Sent(pending) | events.SendFailed(pending) | events.NoDraft(pending):
                self.in_flight.pop(pending, None)

    def _person_wrote(self, room, message):
        now = self.world.time
        if now - room.person_at > 18 * HOUR:
            room.refused.clear()  # an idle room is let go, and then gets one more try
        room.person_wrote, room.speakers[message.author] = True, now
        room.owed = max(0, room.owed - self.world.config.settings.limits.share_of_talk * LIVELIEST)
        room.typing.pop(message.author, None)
        room.recent = [*room.recent[-20:], (now, message)]
        if message.at == self.world.wall:
            room.person_at = now
        if message.author in self.opted_out:
            return
        if message.text == HINT:
            room.hushed_until = now + 2 * HOUR
        elif (
            message.mentions
            or self.mode(message.place) == "chat"
            or now - room.spoke_at <= 10 * MINUTE + self.world.set_back_s
        ):
            room.unanswered = []  # it may have been read as a follow-up

    def restarted(self):
        self.can_read = True
        self.in_flight.clear()
        self.in_call.clear()
        self.statuses.clear()
        self.replies.clear()
        self._forget(lambda _: True)

    def _forget(self, applies):
        for key, room in self.rooms.items():
            if applies(key):
                room.recent, room.typing, room.refused, room.person_at = [], {}, set(), -math.inf

    def send_failed(self, write, fault):
        room = self.rooms[write.place.key]
        if write.brief.action != "reply":
            del room.unanswered[-1:]
            if self.texts[write.pending] == LUNCH:
                room.lunch_at = -math.inf
        awaited = write.pending in self.in_flight  # a machine that was suspended gives it up as lost
        if awaited and fault in ("forbidden", "gone") and not write.place.is_dm and self.mode(write.place) != "off":
            room.refused.add(write.brief.preset)

    def mode(self, place):
        if place.is_dm:
            return "mentions"
        chosen = next(filter(None, map(self.modes.get, place.lineage)), None)
        return chosen or ("mentions" if place.private else self.world.config.settings.default_mode)

    def check(self, request, writes):
        match request:
            case requests.Report(_, decision):
                self._decision = decision
                if decision.outcome is Outcome.QUIET:
                    self.reasons[decision.reason] += 1
            case requests.Write(pending, place, brief):
                assert self.opted_out.isdisjoint(line.author for line in brief.lines), "an opt-out in a prompt"
                assert place.key not in self.in_flight.values(), "two intents in one room"
                assert brief.preset not in self.rooms[place.key].refused, "a model call where it may not send"
                assert brief.action == "reply" or place.is_dm or self.mode(place) == "active", "a call while not active"
                self.in_flight[pending] = place.key
                asked = {(brief.preset, line.id) for line in brief.focus}
                if brief.action == "reply" and asked.isdisjoint(self.begun):
                    self._check_reply_rate(brief.focus[-1].author)
                self.begun |= asked if brief.action == "reply" else set()
            case requests.Abandon(pending):
                self.in_flight.pop(pending, None)
            case requests.React(_, place) if self._decision and self._decision.reaction and self._decision.unprompted:
                self._check_reaction(place)
            case requests.Send(pending):
                self._check_send(writes[pending])

    def _check_reaction(self, place):
        """An unprompted one is part of the same budget."""
        action, self._decision, room = self._decision.action, None, self.rooms[place.key]
        self.actions[action] += 1
        assert self.mode(place) == "active"
        assert getattr(self.world.config.settings.actions, action)
        assert self.world.time >= room.hushed_until - SLACK_S, "did not take a hint"
        cap = self.world.config.settings.limits.unprompted_per_day
        assert sum(self.world.time - at < DAY - SLACK_S for at in room.sent) < cap, "past a daily cap"
        room.sent.append(self.world.time)

    def _check_reply_rate(self, member):
        now, most = self.world.time, self.world.config.settings.limits.replies_per_member_hour
        assert sum(now - at < HOUR - SLACK_S for at in self.replies[member]) < most, "past a member's rate"
        self.replies[member].append(now)

    def _check_send(self, write):
        place, brief, now = write.place, write.brief, self.world.time
        room = self.rooms[place.key]
        self.actions[brief.action] += 1
        assert self._decision.outcome is Outcome.SPOKE, "a message with no decision"
        held = {
            pause for id_, (pause, end) in self.pauses.items() if id_ in (0, *place.lineage) and end > now + SLACK_S
        }
        assert place.is_dm or "do_not_disturb" not in held
        assert self.mode(place) != "off"
        if brief.action == "reply":
            asked = {(brief.preset, line.id) for line in brief.focus}
            assert asked, "an answer to nothing"
            assert not asked & self.answered, "answered twice"
            assert not any(self.messages[line.id].bot for line in brief.focus)
            if brief.cause == "chat_channel":
                self.actions["chat"] += 1
                assert not self.messages[brief.focus[0].id].addressees, "answered a message for somebody else"
                assert all(brief.focus[0].id != id_ for _, id_ in self.answered), "two personas answered"
            self.answered |= asked
        elif place.is_dm:
            assert brief.action == "check_in"
            assert now >= room.hushed_until - SLACK_S, "did not take a hint"
        else:
            assert "snooze" not in held
            assert not brief.busy_with
            assert self.mode(place) == "active"
            assert getattr(self.world.config.settings.actions, brief.action)
            self._check_floor(room, brief)
            self._check_budget(room, place, brief)
            self._check_backoff(room)
            assert self.can_read, "started something without cues"
            if brief.action in OCCASIONS:
                self._check_occasion(brief)
            if brief.action == "engage":
                self._check_engage(brief)
            if self.texts[write.pending] == LUNCH:
                assert now - room.lunch_at >= 10 * HOUR - SLACK_S, "asked again"
                room.lunch_at = now
        if brief.action != "reply":
            self.friends.check(write)
        room.spoke_at = now

    def _check_floor(self, room, brief):
        now, settings = self.world.time, self.world.config.settings
        voices = {message.author for at, message in room.recent}
        if len(voices) < 4:
            assert all(now - at > 10 - SLACK_S for at in room.typing.values()), "spoke over a typist"
            assert now - room.person_at >= 2, "left no gap"
            if brief.action == "join":
                assert len({message.author for _, message in room.recent[-4:]}) >= 3, "joined an exchange"
        recent = [m for at, m in room.recent[-4:] if now - at < 20 * MINUTE and m.author != OBJECTOR]
        assert not any(m.text == DISTRESS and self.world.wall - m.at < 20 * MINUTE for m in recent), "into distress"
        if brief.action in ("join", "fomo"):
            assert now - room.recent[-1][0] <= 5 * MINUTE + SLACK_S + self.world.set_back_s, "a late echo"
            assert not brief.lines[-1].text.startswith("good night"), "spoke after a goodbye"
        if brief.action in ("break_silence", "share"):
            assert self._is_somebody_around(room), "an opener to nobody"
            local = datetime.fromtimestamp(self.world.wall, settings.timezone)
            assert settings.waking_hours.contains(local.hour * 60 + local.minute), "an opener at night"
            assert brief.focus or brief.action == "share", "an opener with no thread"
            assert all(now - at >= settings.limits.opener_spacing - SLACK_S for at in self.openers)
            self.openers.append(now)

    def _is_somebody_around(self, room):
        return any(
            self.world.time - at <= HOUR + SLACK_S + self.world.set_back_s or self.statuses.get(member) == "online"
            for member, at in room.speakers.items()
            if member not in self.in_call and self.statuses.get(member) != "dnd"
        )

    def _check_budget(self, room, place, brief):
        now, limits = self.world.time, self.world.config.settings.limits
        for sent, cap in ((room.sent, limits.unprompted_per_day), (self.server_sent, limits.unprompted_per_server_day)):
            assert sum(now - at < DAY - SLACK_S for at in sent) < cap, "past a daily cap"
            sent.append(now)
        window_s = HOUR if brief.mood.sociability <= 0.7 else HOUR / LIVELIEST
        assert sum(now - at < window_s - SLACK_S for at in room.sent) <= limits.unprompted_per_hour, "past its pace"
        room.owed += 0.5 if brief.action in OCCASIONS else 1
        assert room.owed <= limits.allowance + 1e-6, "past its share of the talk"
        assert now - room.spoke_at >= max(place.slowmode_s, self.world.config.settings.thresholds.cooldown) - SLACK_S

    def _check_backoff(self, room):
        settings, wall = self.world.config.settings, self.world.wall
        assert room.person_wrote, "doubled"
        assert self.world.time >= room.hushed_until - SLACK_S, "did not take a hint"
        if room.unanswered and settings.backoff.policy == "until_morning":
            minutes = range(int(room.unanswered[-1]) // 60 + 1, int(min(wall, room.unanswered[-1] + 2 * DAY)) // 60 + 1)
            clocks = (datetime.fromtimestamp(minute * 60, settings.timezone) for minute in minutes)
            if any(clock.hour * 60 + clock.minute == settings.waking_hours.start_min for clock in clocks):
                room.unanswered = []
        assert len(room.unanswered) < settings.backoff.stop_after, "past its stop"
        room.unanswered.append(wall)
        room.person_wrote = False

    def _check_occasion(self, brief):
        (hook,), (text, wait_s) = brief.focus, OCCASIONS[brief.action]
        assert hook.text == text, "an occasion that was none"
        assert self.world.wall + self.world.set_back_s - hook.at >= wait_s - SLACK_S, "did not let people go first"
        assert (brief.action, hook.id) not in self.answered, "took up one line twice"
        self.answered.add((brief.action, hook.id))

    def _check_engage(self, brief):
        member = next((member for member, name in NAMES.items() if name == brief.member_name), None)
        if member:
            assert self.statuses[member] not in ("dnd", "offline")
            assert self.world.time - self.engaged.get(member, -math.inf) >= DAY - SLACK_S
            self.engaged[member] = self.world.time
