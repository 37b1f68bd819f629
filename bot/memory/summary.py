"""Summarises a finished conversation into a few memory items."""

import asyncio
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.cues.reader import Reader
from bot.cues.screen import PrivacyFilter
from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.llm.completion import Priority
from bot.llm.encoder import Encoder
from bot.llm.model import Model
from bot.memory.items import Item
from bot.memory.notes import Note, ask_for_notes, extract_notes, is_copy, priority, read_notes
from bot.text.names import plain_name, surely_names
from bot.text.prompt_safe import as_data
from bot.text.times.days import with_dates
from bot.text.words import stems

READ_TOKENS = 600  # of each message
MOST_READ = 50  # lines of one chunk that may become notes, as each costs the encoder's time
FEWEST_STEMS = 3  # in the fullest line, for a conversation with nothing memorable to be worth a model call


async def summarise(
    model: Model,
    reader: Reader,
    encoder: Encoder,
    server: int,
    lines: Sequence[Line],
    zone: ZoneInfo,
    withheld: Collection[int] = (),
) -> list[Item]:
    # The patterns take seconds on a chunk of very long messages, and a reply must not wait for that.
    said = await asyncio.to_thread(lambda: [_without_hail(line) for line in lines])
    # A persona's answer to a withheld line repeats it.
    open_lines = [line for line in said if line.id not in withheld and line.reply_to not in withheld]
    telling, screen = await asyncio.to_thread(_most_telling, open_lines), PrivacyFilter(reader, said)
    notes = []
    # A small model rewords fluently but gets who and what wrong, and a wrong memory is worse than none.
    if model.small:
        notes = await extract_notes(telling, screen, encoder)
    elif await _is_worth_a_call(usable := await screen.fit_to_show(telling), screen):
        prompt, shown = await asyncio.to_thread(ask_for_notes, usable, model.context_tokens)
        [(busiest, _)] = Counter(line.author for line in lines if not line.persona).most_common(1)
        for note in read_notes(await model.complete(prompt, Priority.BACKGROUND, server, busiest), shown):
            is_copied = _copies(note.text, said)
            notes += await extract_notes(note.lines[:1], screen, encoder, are_chosen=True) if is_copied else [note]
    made = [(note, item) for note in notes if (item := _item(note, lines, zone))]
    items = {item.text: item for note, item in made if await screen.fit_to_keep(note.lines, _without_subject(note))}
    return list(items.values())


def _most_telling(lines: Sequence[Line]) -> list[Line]:
    """The lines that are likeliest to be worth a note, in their order."""
    # Stems are not found in scripts whose vowels are marks, such as Hindi's.
    worded = (line for line in lines if stems(line.text) or (not line.text.isascii() and len(line.text.split()) > 3))
    best = set(sorted(worded, key=priority, reverse=True)[:MOST_READ])
    return [line for line in lines if line in best]


async def _is_worth_a_call(lines: Sequence[Line], screen: PrivacyFilter) -> bool:
    texts = [line.text for line in lines if not line.persona]
    is_full = any(len(stems(text)) >= FEWEST_STEMS for text in texts)
    return is_full or any(Cue.MEMORABLE in cues for cues in await screen.read(texts))


def _without_subject(note: Note) -> str:
    """A note's text without the leading name, as a nickname could trigger a cue in the privacy check."""
    name = re.escape(plain_name(note.lines[0].name))
    return re.sub(rf"^{name} (?:said:? |mentioned )?", "", note.text, flags=re.IGNORECASE)


def _without_hail(line: Line) -> Line:
    """Truncates a line and strips a leading persona name: "juno i got the job" becomes "i got the job"."""
    text = as_data(line.text, READ_TOKENS)
    for persona in line.to_personas:
        text = re.sub(rf"^(?:hey |hi )?@?{re.escape(persona)}\b\W*", "", text, flags=re.IGNORECASE)
    return replace(line, text=text)


def _copies(text: str, lines: Sequence[Line]) -> bool:
    return any(is_copy(text, line.text) for line in lines)


def _item(note: Note, lines: Sequence[Line], zone: ZoneInfo) -> Item | None:
    main = note.lines[0]
    name = plain_name(main.name)
    # The name is set aside, or a member called Friday would turn into a date.
    lead = name if note.text.startswith(f"{name} ") else "" if note.first_hand else f"{name} said: "
    body = note.text.removeprefix(lead)
    text, days = with_dates(body, datetime.fromtimestamp(main.at, zone))
    told = [day for line in note.lines for day in with_dates(line.text, datetime.fromtimestamp(line.at, zone))[1]]
    if _copies(text, note.lines) or not set(days) <= set(told):
        return None
    if not days and len(set(told)) == 1 and 3 * len(stems(text) & stems(main.text)) > len(stems(main.text)):
        days = told  # the note left out the event's day
    present = {(line.author, line.name) for line in lines if not line.persona}
    named = {member for member, called in present if surely_names(text, called)}
    named.update(*(line.addressees for line in note.lines if line.persona or "@" in line.text))
    speakers = {line.author: plain_name(line.name) for line in note.lines if not line.persona}
    return Item(
        text=lead + text,
        at=main.at,
        sources=frozenset(line.id for line in note.lines),
        speakers=speakers,
        subject=main.author if note.first_hand else 0,
        named=frozenset(named - speakers.keys()),
        days=days[-1] if days else None,  # "moved from Friday to Monday"
    )
