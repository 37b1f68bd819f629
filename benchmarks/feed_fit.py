"""Scores the choice of feed items on model-labelled rooms, with the real embedding model.

    python -m benchmarks.feed_fit

docs/internals/figures.md gives the method.
"""

import asyncio
from dataclasses import dataclass
from pathlib import Path

import yaml

from bot.feeds.feeds import best_item
from bot.feeds.item import FeedItem
from bot.llm.encoder import Encoder

ROOMS = Path(__file__).parent / "data" / "feed_fit.yaml"


@dataclass
class Score:
    fitting: int = 0
    found: int = 0
    rooms: int = 0
    misled: int = 0


def load_parts() -> dict[str, list[dict]]:
    return yaml.safe_load(ROOMS.read_text(encoding="utf-8"))


async def score(rooms: list[dict], encoder: Encoder) -> Score:
    """Each room is offered all the items that do not fit it: alone, and then with each one that does."""
    total = Score()
    items = [FeedItem(text, text, "", "") for room in rooms for text in room.get("fits", []) + room["near"]]
    for room in rooms:
        fitting = [item for item in items if item.title in room.get("fits", [])]
        others = [item for item in items if item not in fitting]
        total.rooms += 1
        total.misled += await best_item(others, room["talk"], encoder) is not None
        for item in fitting:
            total.fitting += 1
            total.found += await best_item([*others, item], room["talk"], encoder) == item
    return total


async def main() -> None:
    encoder = Encoder()
    if await encoder.embed([]) is None:
        raise SystemExit("The benchmark needs the embedding model.")
    for part, rooms in load_parts().items():
        total = await score(rooms, encoder)
        print(
            f"{part}: {total.found} of {total.fitting} fitting items chosen; "
            f"an unfitting one chosen in {total.misled} of {total.rooms} rooms"
        )


if __name__ == "__main__":
    asyncio.run(main())
