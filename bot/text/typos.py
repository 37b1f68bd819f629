"""Adds a realistic typo to one word of a message. Only plain lower-case Latin words are changed."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random

from bot.config.settings import Writing
from bot.text.blocklist import is_blocked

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
