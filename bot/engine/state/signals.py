"""Cheap activity measures for one room. Only people count, and each event costs constant time."""

import math
from itertools import islice

from bot.base.durations import MINUTE_S

LIVE_S = 5 * MINUTE_S  # a room is live for this long after a person's message
TYPING_S = 10  # how long Discord shows one typing event

HEAT_DECAY_S = 600
FULL_HEAT = 5.6  # so five brisk messages among three people are clearly past 0.7
VOICE_WINDOW_S = 10 * MINUTE_S
VOICE_WEIGHTS = (0.0, 0.3, 0.6, 1.0)  # three voices are a group, so a small room can reach the top
CONVERSATION_BREAK_S = 15 * MINUTE_S
MOST_SPEAKERS = 24
MOST_TURNS = 8


class Signals:
    __slots__ = ("_heat", "last_at", "speakers", "turns", "typists")

    def __init__(self) -> None:
        self.last_at = -math.inf
        self.speakers: dict[int, float] = {}  # when each last wrote, latest last
        self.turns: list[tuple[float, int]] = []  # time and author of the latest messages
        self.typists: dict[int, float] = {}  # until when
        self._heat = 0.0  # a count of messages in which each one fades with age

    def note_message(self, at: float, author: int) -> None:
        self.note_turn(at, author)
        self._heat += 1 if at == self.last_at else math.exp((at - self.last_at) / HEAT_DECAY_S)
        self.speakers.pop(author, None)
        self.speakers[author] = at
        if len(self.speakers) > MOST_SPEAKERS:
            del self.speakers[next(iter(self.speakers))]

    def note_turn(self, at: float, author: int) -> None:
        """Records a turn in the talk without adding heat. Called directly for messages that the bot may not use."""
        if at > self.last_at:
            self._heat *= math.exp((self.last_at - at) / HEAT_DECAY_S)
            self.last_at = at
        self.turns.append((at, author))
        if len(self.turns) > MOST_TURNS:
            del self.turns[0]
        if self.typists:
            self.typists.pop(author, None)

    def note_typing(self, at: float, member: int) -> None:
        self.typists = {other: until for other, until in self.typists.items() if until > at}
        self.typists[member] = at + TYPING_S

    def silence_s(self, now: float) -> float:
        return now - self.last_at

    def is_live(self, now: float) -> bool:
        return self.silence_s(now) <= LIVE_S

    def heat(self, now: float) -> float:
        return self._heat * math.exp(-max(0.0, now - self.last_at) / HEAT_DECAY_S)

    def momentum(self, now: float) -> float:
        latest = islice(reversed(self.speakers.values()), len(VOICE_WEIGHTS) - 1)
        voices = sum(now - at <= VOICE_WINDOW_S for at in latest)
        return min(1.0, self.heat(now) / FULL_HEAT) * VOICE_WEIGHTS[voices]

    def voices(self, now: float) -> int:
        return sum(now - at <= VOICE_WINDOW_S for at in self.speakers.values())

    def usual_gap_s(self) -> float:
        """The mean time between the latest messages."""
        if len(self.turns) < MOST_TURNS:
            return math.inf
        return max(0.0, self.last_at - self.turns[0][0]) / (MOST_TURNS - 1)
