"""Whether a draft says again what the bot has said, or asks what it has been told."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.engine.reading.subjects import HOUR_S, Subject, clause_subjects, clauses, raised_subjects
from bot.engine.reading.topic import content_words
from bot.engine.reading.words import fold, word_set, words

REACTION_LIFE_S = HOUR_S
POKE_LIFE_S = 20 * HOUR_S  # under a day, so that a daily ritual in any language may come round again
LONGEST_LIFE_S = 72 * HOUR_S  # a joke, a fact or a member's news: nothing older matters
SAME_MEANING = 0.8  # cosine
SAME_THING = 0.65  # cosine, when both are known to be about how something turned out
SAME_SPELLING = 0.65
NEWS = "news"

_PROGRESS = word_set(
    """news update updates luck hear heard reply replied finish finished done fix fixed sorted solved arrive arrived
    turned pass passed win won beat ok okay alright well good yet still ever"""
)
_FILLER = _PROGRESS | word_set("end along howd whatd manage managed finally night week lately curious wondering")
_ASKS_HOW = re.compile(
    r"how(?:s|d| (?:is|was|were|are|did|has|have))\b(?! (?:you|u) (?!do\b|get on|like|find)\w)|tell me (?:all )?about"
    r"|what did you think|what happened|who won|any (?:news|word|updates?|luck|progress)|hope\b.{1,60}\bwent"
)
_ASKS_DETAIL = re.compile(r"(when|where|who|why|what|which|how(?: (?:old|long|far|many|much|often|big))?)s?\b")
_ASKS_WHETHER = re.compile(r"(?:did|have|has|is|was|are) (?:you|u|your|the|that)\b")
_OUTCOME = re.compile(
    r"\b(?:went(?! to)|(?:was|were)(?! (?:\w+ing (?:for|on|about|to)|moved|postponed|supposed|going)\b)|passed|failed"
    r"|aced|bombed|nailed|won|lost|beat|fixed|solved|sorted|finished|done|submitted|handed in|arrived|came|loved|hated"
    r"|sucked|(?:is|its) over|got the|heard back|turned out)\b"
)
_STILL_AHEAD = re.compile(
    r"\b(?:tomorrow|next|will|gonna|going to|wish|hope|if|until|once|yet|havent|not|almost|for)\b"
)
_WIDE = re.compile(
    r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
)  # scripts with very short or unspaced words
_BEYOND_LATIN = re.compile(r"[^\W\x00-\u024f]")


@dataclass(frozen=True)
class Earlier:
    text: str
    age_s: float
    likeness: float | None  # the cosine between it and the draft; None without embeddings


@dataclass(frozen=True)
class _Gist:
    """What is left of a message without its everyday pokes."""

    text: str
    asks: frozenset[str]  # NEWS, "whether" or a question word; empty for a remark
    things: frozenset[str]


def is_repeat(text: str, hour: int, earlier: Sequence[Earlier], closed: Collection[Subject]) -> bool:
    """`earlier` holds the bot's own messages; `closed`, the subjects raised or settled whose life has not run out."""
    if not raised_subjects(text, hour).isdisjoint(closed):
        return True
    draft, letters = _gist(text), _letters(text)
    life_s = _life_s(draft)
    return any(
        (old.age_s <= REACTION_LIFE_S and _letters(old.text) == letters)
        or (old.age_s <= life_s and _says_the_same(draft, _gist(old.text), _likeness(text, old)))
        for old in earlier
    )


def said_already(text: str, told: Sequence[Earlier]) -> bool:
    """Whether the draft asks how something turned out, and the member has told that, not just announced it."""
    draft = _gist(text)
    if NEWS not in draft.asks or not draft.things:
        return False
    for old in told:
        for clause, asked in clauses(old.text) if old.age_s <= LONGEST_LIFE_S else ():
            if asked or not _OUTCOME.search(clause) or _STILL_AHEAD.search(clause):
                continue
            if 2 * len(draft.things & _things(clause)) >= len(draft.things):
                return True
            if draft.things.isdisjoint(_things(old.text)) and _likeness(text, old) >= SAME_THING:
                return True
    return False


def _says_the_same(draft: _Gist, old: _Gist, likeness: float) -> bool:
    if not draft.things or not old.things:
        return False
    if NEWS in draft.asks & old.asks:
        return draft.things <= old.things or old.things <= draft.things or likeness >= SAME_THING
    if draft.asks and old.asks and draft.asks.isdisjoint(old.asks):
        return False
    if NEWS in draft.asks:  # "how was the trip?" rightly follows "have a good trip"
        return False
    return likeness >= SAME_MEANING or _spelling_overlap(draft.things, old.things) >= SAME_SPELLING


def _life_s(draft: _Gist) -> float:
    count = len(draft.text.split()) + len(_WIDE.findall(draft.text)) / 2
    if draft.asks:
        return POKE_LIFE_S
    return REACTION_LIFE_S if count <= 3 else POKE_LIFE_S if count <= 6 else LONGEST_LIFE_S


def _gist(text: str) -> _Gist:
    # The hour only tells one meal from another, and all of them are left out.
    kept = [(clause, asked) for clause, asked in clauses(text) if not clause_subjects(clause, asked, hour=12)]
    plain = " ".join(clause for clause, _ in kept)
    return _Gist(plain, frozenset(filter(None, (_asks(*each) for each in kept))), _things(plain))


def _asks(clause: str, marked: bool) -> str | None:
    if _ASKS_HOW.match(clause):
        return NEWS
    if detail := _ASKS_DETAIL.match(clause):
        return detail[1].replace("which", "what") if marked else None
    if marked or _ASKS_WHETHER.match(clause):
        return NEWS if _PROGRESS.intersection(clause.split()) else "whether"
    return None


def _things(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in content_words(text) - _FILLER)


def _likeness(text: str, old: Earlier) -> float:
    """The model reads English: to it, any two sentences in another script are alike."""
    return 0.0 if old.likeness is None or _BEYOND_LATIN.search(text + old.text) else old.likeness


def _letters(text: str) -> tuple[str, ...]:
    """The words, or for a message with none, its different emoji."""
    return tuple(words(fold(text)) or sorted({char for char in text if unicodedata.category(char) == "So"} or {text}))


def _spelling_overlap(these: frozenset[str], those: frozenset[str]) -> float:
    """Dice's coefficient on runs of letters, which needs neither spaces nor a stemmer for the language."""
    ours, theirs = _runs(these), _runs(those)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def _runs(things: frozenset[str]) -> set[str]:
    sizes = {word: 2 if _WIDE.search(word) else 3 for word in things}
    return {word[at : at + size] for word, size in sizes.items() for at in range(max(1, len(word) - size + 1))}
