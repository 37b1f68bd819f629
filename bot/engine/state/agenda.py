"""Keeps the time of each room's next sweep."""

import heapq
import math
from collections.abc import Iterator


class Agenda:
    """A priority queue of keys by due time. Each keeps its earliest booking, as an early sweep books the next."""

    def __init__(self) -> None:
        self._due: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []

    def book(self, key: str, at: float) -> None:
        if at < self._due.get(key, math.inf):
            self._due[key] = at
            heapq.heappush(self._heap, (at, key))
            if len(self._heap) > 2 * len(self._due) + 64:
                self._heap = sorted((due, key) for key, due in self._due.items())

    def is_due_by(self, key: str, at: float) -> bool:
        return self._due.get(key, math.inf) <= at

    def next_due(self) -> float:
        while self._heap and self._due.get(self._heap[0][1]) != self._heap[0][0]:
            heapq.heappop(self._heap)
        return self._heap[0][0] if self._heap else math.inf

    def take_due(self, now: float) -> Iterator[str]:
        while self.next_due() <= now:
            _, key = heapq.heappop(self._heap)
            del self._due[key]
            yield key
