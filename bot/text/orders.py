"""Parses "remember…" and "forget…" orders to a persona, as distinct from reminiscing or "forget it"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.text.mentions import concealed, revealed
from bot.text.words import fold, has_question_mark, words

LONGEST = 600  # characters
EVERYTHING = "everything"

LEAD_IN = re.compile(
    r"^(?:(?:actually|wait|oh|oops|sorry|no|nah|h?m+|um|ok|okay|so|and|also|btw|fyi|hey|just|please|pls|let['’]?s"
    r"|on second thoughts?|(?:can|could|would|will) (?:you|u|we)|you can|i (?:want|need) you to)\b[ ,.!:]*)+",
    re.IGNORECASE,
)
POLITE = re.compile(r"\b(?:can|could|would|will) (?:you|u)\b", re.IGNORECASE)
_ORDER = re.compile(
    r"(?:(?P<keep>remember|(?:don['’]?t|do not|never) forget|keep in mind|make a note)|forget)"
    r"(?P<link>(?: this| that)?:| that\b,?|,? (?:(?:all )?about|what (?:you know|i (?:said|told you)) about)\b|,)? "
    # In these languages the conjunction cannot be mistaken for "that time".
    r"|(?:(?P<keep_too>merk(?:e)? dir,? dass|recuerda que|(?:retiens|souviens-toi) que|lembre-se(?: de)? que"
    r"|ricorda(?:ti)? che|запомни,? что)|vergiss,? dass|olvida que|oublie que|esque[cç]a que|dimentica che"
    r"|забудь,? что)(?P<foreign> )",
    re.IGNORECASE,
)
_LAST_WORDS = re.compile(r"forget (?:what|that) i (?:just )?(?:said|told you|wrote)(?: that)?|forget my last message")
_ALL = re.compile(r"forget (?:everything(?: (?:you know )?about me| ive? (?:said|told you))?|all about me|me)")
_AFTERWARDS = re.compile(r"[,.!] (?:so |please )?remember that[.!]*$", re.IGNORECASE)
_I = r"(?:i|im|ive|id|ill)"
_VERB = r"(?:is|are|isnt|arent|has|have|will|wont|cant|doesnt|dont|[a-z]{2,20}[^s\W]s)"
_STARTS_A_STORY = r"(?:we|i|you|u|he|she|they|when|where|that|who|which|with|from)\b"
# "That" is a conjunction if a subject and its verb follow. In "that time we…" and "that guy who…" it is not.
_STATEMENT = re.compile(
    rf"(?:{_I}|we|were|weve|my|our|you|youre|your|the|its|s?he|they|there|theres) \S"
    rf"|(?!(?:time|one|day|night)\b)(?:(?!{_STARTS_A_STORY})\S+ ){{1,5}}{_VERB} (?!{_STARTS_A_STORY})\S"
)
_ABOUT_THEM = re.compile(
    rf"{_I} (?!(?:told|said|asked|mentioned|was|had|used|did|got|went|\w+ed)\b)\S|my (?:\S+ ){{1,4}}{_VERB} \S"
)
_THEIRS = re.compile(rf"(?:(?:what|where|when|who|how) (?:\S+ )?)?(?:{_I}|my)(?! (?:even |ever )?(?:asked|said)\b) \S")
_MOVES_ON = re.compile(r"[,.;!] \S| [-–—] ")


class MemoryOrder(NamedTuple):
    keeps: bool
    text: str  # empty for "forget what I just said"


def read_memory_order(typed: str) -> MemoryOrder | None:
    """Parses an order to remember or forget, or returns None. `typed` is the message without the persona's name."""
    text = LEAD_IN.sub("", typed := " ".join(typed[:LONGEST].split()))
    if _LAST_WORDS.fullmatch(" ".join(words(fold(text)))):
        return MemoryOrder(keeps=False, text="")
    if _ALL.fullmatch(" ".join(words(fold(text)))):
        return MemoryOrder(keeps=False, text=EVERYTHING)
    if (told := _AFTERWARDS.sub("", text)) != text:
        text = f"remember {told}"
    if not (order := _ORDER.match(text)):
        return None
    if has_question_mark(text) and not POLITE.search(typed[: typed.find(order[0])]):
        return None
    rest, link = text[order.end() :].strip(" .!?"), (order["link"] or "").lower()
    plain, keeps = " ".join(words(fold(rest))), bool(order["keep"] or order["keep_too"])
    if order["foreign"] or link.endswith(":"):
        is_order = bool(plain)
    elif keeps:
        is_order = bool((_STATEMENT if link == " that" else _ABOUT_THEM).match(plain)) and "about" not in link
    elif _MOVES_ON.search(rest) or link.endswith(","):  # "forget that, I have a better idea"
        is_order = False
    else:
        is_order = bool(
            _THEIRS.match(plain) or link.startswith(" what") or (link == " that" and _STATEMENT.match(plain))
        )
    return MemoryOrder(keeps, revealed(rest)) if is_order else None


def is_bare_forget(said: str) -> bool:
    """Whether the text is just "forget that". It is an order only straight after a fact was given."""
    return words(fold(LEAD_IN.sub("", said))) in (["forget", "that"], ["forget", "that", "again"])


def without_courtesies(text: str, names: Iterable[str]) -> tuple[str, str]:
    """Strips the opening address and any closing "please" or "thanks", and conceals names. Returns (text, closing)."""
    names = sorted(names, key=len, reverse=True)
    address = rf"^\s*(?:(?:(?:hey|hi|yo|ok|oh),? )?@?(?:{'|'.join(map(re.escape, names))})\b|@\S+)[,:]?"
    text = re.sub(address, "", concealed(text), flags=re.IGNORECASE)
    # Read backwards, so that one match takes every closing word. The last dot of "29.11." stays.
    closings = ("please", "pls", "plz", "thanks", "thank you", "thx", "ty", *(f"@{name}" for name in names), *names)
    backwards = "|".join(re.escape(word[::-1]) for word in closings)
    pattern = rf"(?:[\s,?!]|\.(?![0-9]{{1,2}}\.[0-9])|(?:{backwards})(?=[ ,]))*"
    closing = re.match(pattern, text[::-1], flags=re.IGNORECASE)
    end = len(text) - (closing.end() if closing else 0)
    return text[:end].strip(), text[end:]
