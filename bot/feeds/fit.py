"""Which item, if any, is about what a room talks about."""

from collections.abc import Sequence

import numpy as np

from bot.engine.reading.topic import content_words
from bot.feeds.item import FeedItem
from bot.memory.embedder import Embedder

BAR = 0.4


class Matcher:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    async def best(self, items: Sequence[FeedItem], talk: Sequence[str]) -> FeedItem | None:
        vectors = await self._embedder.embed([" ".join(talk[-12:]), *(item.text for item in items)])
        if vectors is None:
            said = content_words(" ".join(talk))
            scores = np.array([len(said & content_words(item.text)) / 10 for item in items])
        else:
            scores = vectors[1:] @ vectors[0]
        return items[int(scores.argmax())] if scores.max() >= BAR else None
