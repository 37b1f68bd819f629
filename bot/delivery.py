"""Splits a finished text into Discord messages (bubbles), with the typing time of each and now and then a typo."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random

from bot.config.mood import MOST_BUBBLES, Habits
from bot.config.settings import Writing
from bot.text.blocklist import is_blocked
from bot.text.markup import CODE_BLOCK

MESSAGE_LIMIT = 2000
CHATTY_LIMIT = 400  # anything longer is an explanation, which reads best in one piece
SHORTEST_BUBBLE = 20  # a line is cut between sentences only when both sides are at least this long
SHORTEST_TYPING_S = 0.8
LONGEST_TYPING_S = 6.0

_LAYOUT = re.compile(r"```|^[ \t]*(?:[-*•>#]+|\d+[.)])\s", re.MULTILINE)
_PAIRED_MARKS = re.compile(r'[`*_"“(\[]|\|\||~~')
_SENTENCE_GAP = re.compile(r"(?:(?<=[!?])|(?<=[a-z]{2}\.)(?<!\bvs\.)(?<!\betc\.)(?<!Mrs\.)) +")

# Between spaces, so never part of a link, mention, emoji or file name. A capital may mark a name.
_WORD = re.compile(r"(?<!\S)[a-z]{4,12}(?=[,.!?]*(?:\s|\Z))")
_VERBATIM = re.compile(r"[`*]|\|\|")  # code; a star, which the fix would seem to close; a spoiler it would give away
_NUMBER = re.compile(
    r"zero|three|four|five|seven|eight|nine|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(?:hundred|thousand|[mb]illion|dozen|second|third|quarter|\w+day)s?|half|once|twice|first|noon|midnight"
    r"|(?:four|fif|six|seven|eigh|nin|ten)th"
)
# Wider than the blocklist, and inside words too: a slip that is passed over costs nothing.
_RUDE = re.compile(
    r"anal|anus|arse|ass|bitch|boner|boob|butt|chink|clit|cock|coon|crap|cum|cunt|damn|dick|dyke|fag|fart|fu[ck]|hell"
    r"|hoe|homo|jap|jizz|kill|nazi|negr|nig|nude|orgy|p[ae]+do|pee|penis|pis|poo|porn|prick|pub[ei]|pus|rape|scum|semen"
    r"|sex|shag|shit|slag|slut|smut|tard|tit|turd|twat|wank|whor"
)


@dataclass(frozen=True, slots=True)
class Bubble:
    text: str
    typing_s: float


def typing_time_s(length: int, habits: Habits) -> float:
    return min(max(length / habits.typing_speed, SHORTEST_TYPING_S), LONGEST_TYPING_S)


def plan_delivery(text: str, habits: Habits, rng: Random, names: Collection[str]) -> tuple[Bubble, ...]:
    """Splits text into bubbles: up to `habits.max_bubbles` for chat, and as few as possible for a long answer.

    Chat sometimes gets a deliberate typo, never in one of `names`, and an extra bubble that corrects it.
    """
    text = text.strip()
    whole = len(text) > CHATTY_LIMIT or _LAYOUT.search(text)
    parts = _packed(text) if whole else _chatty(text, habits.max_bubbles)
    if not whole and 0 < len(parts) < MOST_BUBBLES and habits.typo_chance and rng.random() < habits.typo_chance:
        parts = _with_typo(parts, rng, names)
    return tuple(Bubble(part, typing_time_s(len(part), habits)) for part in parts)


def _with_typo(parts: list[str], rng: Random, names: Collection[str]) -> list[str]:
    at = rng.randrange(len(parts))
    typo = make_typo(parts[at], rng, names)
    return [*parts[:at], typo.text, typo.fix, *parts[at + 1 :]] if typo else parts


def _chatty(text: str, most: int) -> list[str]:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if any(line.count("||") % 2 for line in lines):  # half a spoiler hides nothing
        return [text]
    if len(lines) == 1:
        return _by_sentence(text, most)
    return [*lines[: most - 1], "\n".join(lines[most - 1 :])] if len(lines) > most else lines


def _by_sentence(line: str, most: int) -> list[str]:
    if most > 1 and not _PAIRED_MARKS.search(line):
        for gap in _SENTENCE_GAP.finditer(line):
            if min(gap.start(), len(line) - gap.end()) >= SHORTEST_BUBBLE:
                return [line[: gap.start()], *_by_sentence(line[gap.end() :], most - 1)]
    return [line]


def _packed(text: str) -> list[str]:
    messages = [""]
    for piece in _pieces(text):
        if len(messages[-1]) + len(piece) > MESSAGE_LIMIT:
            messages.append("")
        messages[-1] += piece
    return [message.strip("\n").rstrip() for message in messages if message.strip()]


def _pieces(text: str) -> Iterator[str]:
    """Splits text into runs of prose and closed code blocks, each short enough for one message."""
    position = 0
    for block in CODE_BLOCK.finditer(text):
        yield from _split(text[position : block.start()], MESSAGE_LIMIT)
        position = block.end()
        fence, language, code = block["fence"], block["language"] or "", block["code"]
        closed = f"{fence}{language}{code}{fence}"
        if len(closed) <= MESSAGE_LIMIT:
            yield closed
            continue
        opening, closing = fence + (language or "\n"), f"\n{fence}"
        for at, part in enumerate(_split(code, MESSAGE_LIMIT - len(opening) - len(closing) - 1)):
            yield ("\n" if at else "") + opening + part.strip("\n") + closing
    yield from _split(text[position:], MESSAGE_LIMIT)


def _split(text: str, limit: int) -> list[str]:
    if len(text) <= limit:
        return [text]
    from semantic_text_splitter import TextSplitter

    return TextSplitter(limit, trim=False).chunks(text)


@dataclass(frozen=True, slots=True)
class Typo:
    text: str  # the whole line, with the slip in it
    fix: str


def make_typo(text: str, rng: Random, names: Collection[str]) -> Typo | None:
    """Returns the text with one typo, and its correction. None if no word is safe to misspell."""
    if _VERBATIM.search(text):
        return None
    named = " ".join(names).casefold()
    words = [found for found in _WORD.finditer(text) if found[0] not in named and not _NUMBER.fullmatch(found[0])]
    rng.shuffle(words)
    for found in words:
        slips = [slip for slip in _slips(found[0]) if slip not in named and not _is_rude(slip)]
        if slips:
            return Typo(text[: found.start()] + rng.choice(slips) + text[found.end() :], f"*{found[0]}")
    return None


def _slips(word: str) -> Iterator[str]:
    """Yields misspellings of a word: two letters swapped, one missed or one doubled. The first letter stays."""
    for at in range(1, len(word) - 1):
        if word[at] != word[at + 1]:
            yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        if len(word) > 5:
            yield word[:at] + word[at + 1 :]
            yield word[:at] + word[at] + word[at:]


def _is_rude(slip: str) -> bool:
    return bool(_RUDE.search(slip)) or is_blocked(slip, Writing())
