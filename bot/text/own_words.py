"""Normalises a message for the sentence encoder, keeping only its author's own words."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from heapq import nlargest

from bot.text.mentions import MARKED

NAME = "\ue000"  # stands for any of the bot's names; a private-use character, so neither a word nor punctuation
MOST_CHARACTERS = 4000  # the longest message that Discord allows
MOST_CLAUSES = 16
_WHOLE_UP_TO = 40  # bytes, which count for about as much in every script
_LEAST_CLAUSE = 11  # bytes
_PHRASE_WORDS = 5
_WORDS_A_PHRASE, _MOST_PHRASES = 50, 8  # a longer message has more phrases read
ALARMING = 0.6

_BORROWED = re.compile(
    r"```(?:.*?```|.*)|`[^`]*`|https?://\S+|\bwww\.\S+|^>>> .*|^> [^\n]*"
    rf"|\[\w[^\[\]\n]*\]|{MARKED.pattern}"
    r"|\"[^\"\n]*\"|„[^„“”\n]*[“”]|“[^“”\n]*”|«[^«»\n]*»|「[^「」\n]*」|『[^『』\n]*』"
    r"|<a?:\w+:\d+>|<(?:@[!&]?|#|t:)\d+(?::\w)?>|(?<![\w:]):[\w+-]+:",
    re.DOTALL | re.MULTILINE,
)
_CODE_SIGNS = "{}[]()<>=;_\\$"
_SPACED_LETTER = r"[^\W_\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]"  # other scripts set no space after a name
_CALL = re.compile(rf"(?:, ?)?(?:(?<!\w)@[\w-]+|@?{NAME}(?:'s|ちゃん|さん|くん)?)[,:、]?")
_MARKUP = str.maketrans({"*": None, "~": None, "|": None, "’": "'", "´": "'", "\ufe0f": None, NAME: " "})
_STRETCHED = re.compile(r"(\D)\1{3,}")
_CLAUSE_BREAK = re.compile(r"(?<=[.!?؟।,;]) |(?<=。)|(?<=[^\x00-\x7f][!?,])|(?<=[\u3040-\u9fff]) |\n")
_WORD = re.compile(r"(?:[\u3040-\u9fff]{1,2}|[^ \u3040-\u9fff]+) ?")  # in scripts without spaces, two characters


def own_words(text: str, names: Sequence[str] = ()) -> str:
    """Lower-cases a text, puts NAME for each of `names`, and drops code, links, quotations, labels and custom emoji."""
    lines = _BORROWED.sub(" ", _fold(text[:MOST_CHARACTERS])[:MOST_CHARACTERS]).split("\n")
    said = "\n".join(" ".join(line.split()) for line in lines)
    if spellings := sorted(filter(None, (_fold(name).strip() for name in names)), key=len, reverse=True):
        either = "|".join(map(re.escape, spellings))
        said = re.sub(
            rf"(?<!{_SPACED_LETTER})(?<!\w[@./_])(?<![#/])(?:{either})(?!{_SPACED_LETTER}|[./_-]\w)", NAME, said
        )
    return "\n".join(line for line in said.split("\n") if line and not _is_code(line))


def without_names(said: str) -> str:
    return tidy(_CALL.sub(" ", said))


def tidy(said: str) -> str:
    """Normalises spacing and stretched letters, and strips punctuation other than question marks from the ends."""
    return _STRETCHED.sub(r"\1\1\1", " ".join(said.split())).lstrip(" .,:;!、。").rstrip(" .,!、。")


def has_words(said: str) -> bool:
    return any(map(str.isalpha, said))


def parts(said: str, alarm: Callable[[str], float]) -> list[str]:
    """Splits a long message into clauses and phrases to score separately, as the encoder misses one among many.

    `alarm` is a cheap distress score. It chooses among too many clauses, and finds a phrase in one that runs on.
    """
    if len((whole := without_names(said)).encode()) <= _WHOLE_UP_TO:
        return []
    clauses = [without_names(clause) for clause in dict.fromkeys(_CLAUSE_BREAK.split(said))]
    clauses = [clause for clause in clauses if len(clause.encode()) >= _LEAST_CLAUSE and has_words(clause)]
    chosen = nlargest(MOST_CLAUSES, clauses, key=alarm)
    phrases = [phrase for clause in clauses for phrase in _phrases(clause)]
    alarms = [alarm(phrase) for phrase in phrases]
    for _ in range(min(len(phrases), 2 + len(phrases) // _WORDS_A_PHRASE, _MOST_PHRASES)):
        worst = max(range(len(phrases)), key=alarms.__getitem__)
        if alarms[worst] < ALARMING:
            break
        chosen.append(phrases[worst])
        # The next must be another passage, and not this one moved by a word or said again.
        near = set(phrases[max(worst - 1, 0) : worst + 2])
        alarms = [0 if phrase in near else found for phrase, found in zip(phrases, alarms, strict=True)]
    return [part for part in dict.fromkeys(chosen) if part != whole]


def _phrases(clause: str) -> list[str]:
    """Returns a sliding window of short phrases over a long clause, or nothing for a short one."""
    words = _WORD.findall(clause)
    starts = range(len(words) - _PHRASE_WORDS + 1) if len(words) >= 2 * _PHRASE_WORDS else ()
    return [tidy("".join(words[at : at + _PHRASE_WORDS])) for at in starts]


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text.encode(errors="ignore").decode()).lower().translate(_MARKUP)


def _is_code(line: str) -> bool:
    """Whether a line looks like code pasted without backticks, by its number and variety of symbols."""
    counts = [count for sign in _CODE_SIGNS if (count := line.count(sign))]
    return len(counts) >= 3 and sum(counts) * 10 > len(line) and not any(face in line for face in (":(", ";(", ":)"))
