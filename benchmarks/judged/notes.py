"""The notes that the built-in model and that code make of short chats.

    python -m benchmarks.judged.notes [--model] [--first N]

It prints them beside each chat, to be read and judged.
"""

import argparse
import asyncio
import time
from pathlib import Path
from zoneinfo import ZoneInfo

import yaml

from bot.config.settings import LlmSettings
from bot.domain.brief import Line
from bot.llm.errors import ModelError
from bot.llm.model import open_model
from bot.memory.summary import summarise
from tests.support.encoder import loaded_encoder, reader_on

CHATS = Path(__file__).parents[1] / "data" / "note_chats.yaml"
MEMBERS = {"ana": 1, "ben": 2, "cleo": 3}


async def show(chats: list[list[str]], by_model: bool) -> None:
    async with loaded_encoder() as encoder, open_model(LlmSettings(), None) as model:
        model.small, reader = not by_model, reader_on(encoder)
        for chat in chats:
            began, said = time.time(), (line.split(": ", 1) for line in chat)
            lines = [Line(at, began, MEMBERS[name], name, text) for at, (name, text) in enumerate(said, 1)]
            try:
                notes = [item.text for item in await summarise(model, reader, encoder, 1, lines, ZoneInfo("UTC"))]
            except ModelError as error:
                notes = [f"({error})"]
            print(*chat, *(f"  > {note}" for note in notes), f"  {time.time() - began:.0f} s", sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", action="store_true", help="have the model write them, and not code")
    parser.add_argument("--first", type=int, default=0, help="the chat to start at, from 0")
    options = parser.parse_args()
    asyncio.run(show(yaml.safe_load(CHATS.read_text(encoding="utf-8"))[options.first :], options.model))


if __name__ == "__main__":
    main()
