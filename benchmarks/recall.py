"""How often recall finds the right memory, and how fast, on an encrypted database: `python -m benchmarks.recall`.

docs/internals/figures.md gives the method.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import yaml

from bot.base.durations import DAY_S
from bot.config.mood import Mood
from bot.config.persona import Persona
from bot.config.settings import LlmSettings, Writing
from bot.cues.reader import Reader
from bot.domain.brief import Brief, Line
from bot.domain.decision import Action, Cause
from bot.domain.place import Place
from bot.llm.encoder import Encoder
from bot.llm.model import open_model
from bot.memory.memory import Item, Memory
from bot.store.database import open_database
from bot.text.times.days import with_dates

DATA = Path(__file__).parent / "data"
NOW = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()
ZONE = ZoneInfo("UTC")
MEMBERS = ["ana", "ben", "cleo", "dev", "eli", "fay", *(f"guest{number}" for number in range(54))]
CHANNELS = [Place(str(channel), frozenset({"juno"}), 1, channel) for channel in range(10, 30)]
UNUSED_MODEL = LlmSettings(base_url="http://127.0.0.1/v1", model="none")  # recall calls no language model


def read_questions(name: str) -> list[list[str]]:
    rows = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [row.split("\t") for row in rows if not row.startswith("#")]


def make_items(questions: Sequence[list[str]], count: int) -> list[Item]:
    """Ana's memories come first. There are 6 members for each 1,000 items, so about 200 are hers."""
    chance = random.Random(1)
    forms = yaml.safe_load((DATA / "recall_others.yaml").read_bytes())
    others = [form.format(filling) for form, fillings in forms.items() for filling in fillings]
    pairs = [(name, text) for name in MEMBERS[: 6 * count // 1000] for text in others]
    items = []
    said = [("ana", memory) for _, _, memory in questions] + chance.sample(pairs, count - len(questions))
    for message, (name, text) in enumerate(said, 1):
        at, member = NOW - chance.uniform(1, 80) * DAY_S, MEMBERS.index(name) + 1
        text, days = with_dates(text, datetime.fromtimestamp(at, ZONE))
        items.append(
            Item(f"{name} said {text}", at, frozenset({message}), {member: name}, member, days=max(days, default=None))
        )
    return items


@asynccontextmanager
async def stocked(items: list[Item], encoder: Encoder) -> AsyncIterator[Memory]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder), "ab" * 32) as db, open_model(UNUSED_MODEL, None) as llm:
            memory = Memory(db, llm, encoder, Reader(encoder, dict), lambda source, destination: True)
            for at, channel in enumerate(CHANNELS):
                await memory.keep(channel, {"juno"}, items[at :: len(CHANNELS)], NOW + DAY_S)
            yield memory


async def ask(memory: Memory, name: str, text: str) -> tuple[str, ...]:
    lines = (Line(10**6, NOW, MEMBERS.index(name) + 1, name, text),)
    persona, mood = (
        Persona(name="Juno", description="Warm."),
        Mood(energy=0.5, sociability=0.5, impulsiveness=0.5, voice="Calm."),
    )
    brief = Brief("juno", persona, mood, False, Writing(), 1, Action.REPLY, Cause.MENTIONED, lines, lines)
    return tuple((await memory.recall(CHANNELS[0], brief, NOW, ZONE)).values())


async def score(name: str, encoder: Encoder) -> None:
    questions = read_questions(name)
    items = make_items(questions, 1000)
    async with stocked(items, encoder) as memory:
        missed = []
        for (asker, text, _), right in zip(questions, items, strict=False):
            if not any(right.text in found for found in (await ask(memory, asker, text))[:3]):
                missed.append(text)
    print(f"{name}: {len(questions) - len(missed)} of {len(questions)} in the top three, among {len(items):,}")
    print(*(f"  missed: {text}\n" for text in missed), sep="", end="")


async def clock(encoder: Encoder) -> None:
    questions = read_questions("recall_questions.tsv")
    async with stocked(make_items(questions, 10_000), encoder) as memory:
        taken_ms = []
        for asker, text, _ in questions * 4:
            start = time.perf_counter()
            await ask(memory, asker, text)
            taken_ms.append(1000 * (time.perf_counter() - start))
        start = time.perf_counter()
        await memory.erase_member(2)
        erasing_s = time.perf_counter() - start
    first, *rest = taken_ms
    print(
        f"recall among 10,000: median {statistics.median(rest):.1f} ms, "
        f"95th percentile {statistics.quantiles(rest, n=20)[-1]:.1f} ms; the first, from disk, {first:.0f} ms"
    )
    print(f"erasing a member among 10,000: {erasing_s:.1f} s")


async def main() -> None:
    encoder = Encoder()
    if await encoder.embed(["hello"]) is None:
        raise SystemExit(1)  # it has said why
    for path in sorted(DATA.glob("recall_questions*.tsv")):
        await score(path.name, encoder)
    await clock(encoder)


if __name__ == "__main__":
    asyncio.run(main())
