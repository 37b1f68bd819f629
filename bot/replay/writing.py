"""Has the configured model write the messages of a replay.

The moments are chosen first, without it. People in the log never saw its words, so they change nothing that follows.
"""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

from bot.domain.brief import Brief, Excerpt
from bot.domain.requests import Write
from bot.llm.call import Call, Priority
from bot.llm.encoder import Encoder
from bot.llm.standalone import open_metered_model
from bot.lookup.deadline import Deadline
from bot.lookup.lookup import Lookup
from bot.replay.archive import LogArchive
from bot.replay.logs import Log
from bot.replay.player import Played
from bot.replay.progress import Progress
from bot.replay.trial import Trial
from bot.writer.writer import write_message

SAID_LATELY = 5


async def write_moments(trial: Trial, log: Log, moments: Sequence[Played], progress: Progress) -> list[Played]:
    """The moments with their `text`, which stays None where it would keep quiet after all."""
    written: list[Played] = []
    said: list[str] = []
    archive, encoder, llm = LogArchive(log.entries, trial.player()), Encoder(), trial.config.settings.llm
    async with open_metered_model(trial.config) as model, AsyncExitStack() as stack:
        stack.push_async_callback(encoder.close)
        await encoder.embed(["hello"])  # a lookup does not wait for it to load
        lookup = Lookup(archive.player.engine, archive, encoder, model)
        for played in progress.track(moments, "Writing", len(moments)):
            if played.write:
                archive.known = played.position
                brief = await _with_history(played.write, archive, lookup)
                brief = replace(brief, setting=log.setting, said_lately=tuple(said[-SAID_LATELY:]))
                if not brief.is_beyond(llm):
                    text = await model.with_turn(Call(Priority.REPLY, 0, 0), partial(write_message, brief))
                    played = replace(played, text=text)
                    said += filter(None, [played.text])
            written.append(played)
    return written


async def _with_history(write: Write, archive: LogArchive, lookup: Lookup) -> Brief:
    """With the log standing in for Discord, and without the bot's own lines, which had no words."""
    lines = tuple(line for line in write.brief.lines if not line.persona)
    unseen = {line.reply_to for line in write.brief.focus} - {0, *(line.id for line in lines)}
    replied_to = archive.player.engine.usable_lines(map(archive.message, sorted(unseen)))
    findings = await lookup.find(write, Deadline(write.place), reads_history=True)
    excerpts = tuple(Excerpt(passage.source, passage.text) for passage in findings.passages)
    return replace(write.brief, lines=lines, replied_to=tuple(replied_to), excerpts=excerpts)
