"""Matches a member's words against the facts and notes that are kept about them."""

import re
from collections.abc import Sequence

from bot.search.terms import stem
from bot.text.words import gist, letter_pairs, spaced_words, word_set

LONGEST = 600  # characters

_LIKES = word_set("like likes love loves enjoy enjoys")
_AS_SPEAKER = {"they": "i", "theyre": "im", "theyve": "ive", "their": "my", "favorite": "favourite", "fav": "favourite"}
_AS_SPEAKER |= {"color": "colour", "bday": "birthday"}
_ADVERB = re.compile(r"\b(?:now|actually|currently|just|recently|these days|instead|jetzt|ahora|maintenant|agora) ")
_HOME = (
    r"(?:i|ive|im|we|i am) (?:lives? in|living in|(?:ha\w+ )?moved to|based in) |(?:ich )?(?:wohne|lebe) in "
    r"|ich in (?=.+ (?:wohne|lebe)$)|(?:yo |eu )?(?:vivo|moro) (?:en|em|a) |jhabite (?:a|en) |(?:я )?живу в "
)
_NAME = r"my name is |(?:call me|i go by) |ich heisse |me llamo |je mappelle "
_BIRTHDAY = r"my birthday is |mein geburtstag ist |mi cumpleanos es "
_HARMLESS = re.compile(
    rf"(?:{_HOME}|{_NAME})(?!.*(?:street|road|avenue|lane|drive|strasse|weg|calle|rue))([^\W\d]+(?: [^\W\d]+)?)"
    rf"|(?:{_BIRTHDAY})(?!.*[0-9]{{4}})(\w+(?: \w+){{0,4}})"
)


def to_screen(fact: str) -> str:
    """The text that the privacy check gets for a fact. A town, name or birthday becomes "I like …", so it passes."""
    found = _HARMLESS.fullmatch(_plain(fact))
    return f"I like {found[1] or found[2]}" if found else fact


def worded_like(phrase: str, texts: Sequence[str]) -> list[int]:
    """The indexes of the texts that contain all the phrase's content words, compared by stem."""
    said = _plain(phrase[:LONGEST])
    wanted, is_of_self = _telling(said), bool(re.search(r"\b(?:i|im)\b", said))
    fitting = []
    for at, text in enumerate(texts):
        held = _telling(plain := _plain(text[:LONGEST]))
        # "I live in Berlin" is not "my sister lives in Berlin".
        other = re.match(r"my (\w+) (?:lives|works|likes|loves|hates|plays|has|is an?)\b", plain)
        if wanted and wanted <= held and not (other and is_of_self and stem(other[1]) not in wanted):
            fitting.append(at)
    return fitting


def _plain(text: str) -> str:
    return _ADVERB.sub("", " ".join(_AS_SPEAKER.get(word, word) for word in gist(text).split()) + " ").strip()


def _telling(plain: str) -> set[str]:
    found = {*spaced_words(plain), *letter_pairs(plain), *re.findall("[0-9]+", plain)}
    return set(map(stem, found - _LIKES - {"called", "named", "name"}))
