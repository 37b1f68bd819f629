"""Has the configured model write the messages of a replay.

The replay runs first, with no model. The words are added afterwards, so they do not change when the bot speaks.
"""

import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from bot.domain.brief import Brief, Excerpt
from bot.domain.events import Message
from bot.domain.place import Place
from bot.domain.requests import Write
from bot.domain.transport import SEARCH_PAGE, Archive
from bot.llm.completion import Call, Priority
from bot.llm.encoder import Encoder
from bot.llm.standalone import open_metered_model
from bot.lookup.lookup import Findings, Lookup
from bot.lookup.reach import Deadline
from bot.replay.formats import Entry
from bot.replay.logs import Log, track
from bot.replay.player import ID_STEP, Played, Player, Run, Trial
from bot.replay.summary import spread
from bot.text.words import fold
from bot.text.words import words as split
from bot.writer.sources import cite, quotation
from bot.writer.writer import text_of, write_message


@dataclass(slots=True)
class LogArchive(Archive):
    entries: Sequence[Entry]
    player: Player
    known: int = 0  # entries; those after them had not been written yet

    def message_at(self, id_: int) -> Message:
        return self.player.message(self.entries[id_ // ID_STEP - 1], id_)

    async def search(self, persona: str, within: Sequence[Place], words: str, before: int) -> tuple[Message, ...]:
        wanted = set(split(fold(words)))
        earlier = range(min(before // ID_STEP - 1, self.known), 0, -1)
        hits = (number for number in earlier if wanted.issubset(split(fold(self.entries[number - 1].text))))
        return tuple(self.message_at(number * ID_STEP) for number in islice(hits, SEARCH_PAGE))

    async def around(self, place: Place, message: int, limit: int) -> tuple[Message, ...]:
        middle = message // ID_STEP
        numbers = range(max(middle - limit // 2, 1), min(middle + limit // 2, self.known) + 1)
        return tuple(self.message_at(number * ID_STEP) for number in numbers)

    def places(self, persona: str, server: int) -> list[Place]:
        return [self.player.place]


async def replay_with_words(trial: Trial, log: Log, limit: int | None) -> tuple[Run, list[Played]]:
    """Replays a log, and has the model write up to `limit` of its messages. `text` is None where it keeps quiet."""
    archive, encoder = LogArchive(log.entries, trial.player()), Encoder()
    async with open_metered_model(trial.config) as model, AsyncExitStack() as stack:
        stack.push_async_callback(encoder.close)
        run = trial.with_model(is_small=model.small).run(log.entries)
        moments = spread(run.sent, limit or len(run.sent))
        if moments and not limit:
            print(f"Writing {len(moments):,} moments. --limit N writes fewer.", file=sys.stderr)
        await encoder.embed(["hello"])  # a lookup does not wait for it to load
        lookup = Lookup(archive.player.engine, archive, encoder, model)
        tracked = track(moments, "Writing")
        return run, [await _with_words(played, log, archive, lookup) for played in tracked]


async def _with_words(played: Played, log: Log, archive: LogArchive, lookup: Lookup) -> Played:
    if not (write := played.write):
        return played
    archive.known, model = played.position, lookup.model
    brief, findings = await _with_history(write, archive, lookup)
    if findings.to_quote:
        return replace(played, text=quotation(findings.passages))
    if not (model.small and brief.too_hard_for_small_model):
        work = partial(write_message, replace(brief, setting=log.setting))
        if text := text_of(await model.with_turn(Call(Priority.REPLY, 0, 0), work)):
            return replace(played, text=cite(text, ())[0])
    return replace(played, decision=replace(played.decision, reaction=bool(write.emoji)), text=write.emoji or None)


async def _with_history(write: Write, archive: LogArchive, lookup: Lookup) -> tuple[Brief, Findings]:
    """The brief with replied-to messages and excerpts from the log, minus the bot's own lines, which had no text."""
    lines = tuple(line for line in write.brief.lines if not line.persona)
    unseen = {line.reply_to for line in write.brief.focus} - {0, *(line.id for line in lines)}
    replied_to = archive.player.engine.usable_lines(map(archive.message_at, sorted(unseen)))
    findings = await lookup.find(write, await lookup.query(write), Deadline(write.place), reads_history=True)
    excerpts = tuple(Excerpt(passage.source, passage.text) for passage in findings.passages)
    return replace(write.brief, lines=lines, replied_to=tuple(replied_to), excerpts=excerpts), findings
