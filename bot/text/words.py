"""Normalises a text, and splits it into words, content words and rough stems."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

_MOST_MARKS = 30  # on one letter, as sorting them takes quadratic time
_ACCENTS = re.compile("[\u0300-\u036f]")

# Ranges for a character class. These scripts set no space between words, and Korean sets none after a name.
HIRAGANA = r"\u3040-\u309f"
UNSPACED_WORDS = r"\u0e00-\u0eff\u30a0-\u9fff"  # Thai, Lao, katakana and Han; hiragana is mostly grammar
UNSPACED = HIRAGANA + UNSPACED_WORDS
HANGUL = r"\uac00-\ud7af"

LINK = re.compile(r"https?://\S+|\bwww\.\S+")
UPLOAD_LABEL = re.compile(r"^\[.*\]$", re.MULTILINE)  # or a link's preview; its words are somebody else's
CODE_OR_LINK = rf"```.*?```|`[^`]*`|{LINK.pattern}"
_BORROWED = re.compile(
    rf"{CODE_OR_LINK}|\"[^\"\n]*\"|“[^“”\n]*”|«[^«»\n]*»|「[^「」\n]*」|^>>> .*|^> [^\n]*",
    re.DOTALL | re.MULTILINE,
)
_EMOJI = re.compile(r"<a?:\w+:\d+>|(?<!\w):[\w+-]+:|(?<!\w)[:;=]-?[dpo3](?!\w)")
QUESTION_MARKS = ("?", "？", "؟")
_LAUGH = re.compile(r"\b(?:lo++l|lmf?ao|rofl|xd|mdr|a?(?:[hjх][aeа]){2}|kkk|www)|[😂🤣笑ㅋ]|哈哈")
_WORD = re.compile(r"[^\W_]+")
_CALLS_THE_ROOM = re.compile(
    r"(?:^|[.!?,\n] ?|\b(?:hey|hi|so|btw) )any ?(?:one|body)\b"
    r"|\b(?:does|did|has|is|can|could|would) (?:any ?|some)(?:one|body)\b"
    r"|\b(?:hey|hi|hello|yo|morning|night|bye|ok|okay|you) (?:guys|all|everyone|everybody|folks|chat)\b"
    r"|\byall\b|^(?:guys|everyone,|folks|chat,)|@(?:everyone|here)\b"
)
_SENTENCE = re.compile(r"(?:[^.!?。！？؟\n]|\.(?=\w)|(?<=\d)\.)+[.!?。！？؟]*")
_QUESTION_MARK = re.compile(f"[{''.join(QUESTION_MARKS)}]")

SHORTEST_WORD = 3
LONGEST_WORD = 30

_MENTION = re.compile(r"@\w+")
_NOISE = re.compile(r"\d+|a?h[aeh]+|l+o[lo]*l|lmf?ao+|h+m+|u+[hm]+|o+h+|a+w+|y+e+[ahps]+|no+|so+|xd+")

STEM_LETTERS = 4

_UNSPACED = re.compile(f"[{UNSPACED_WORDS}]+")
_HIRAGANA = re.compile(f"[{HIRAGANA}]+")


def fold(text: str) -> str:
    """Case-folds a text and removes apostrophes, since half of chat omits them."""
    return text.casefold().replace("'", "").replace("’", "").replace("´", "")


def own_text(text: str) -> str:
    """Returns the author's own words: case-folded, with no links, code, quotations or named emoji."""
    return _EMOJI.sub(" ", _BORROWED.sub(" ", fold(text)))


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def speaks_to_the_room(text: str) -> bool:
    return bool(_CALLS_THE_ROOM.search(own_text(text)))


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def gist(text: str) -> str:
    """Normalises a text for comparison by removing case, accents and punctuation."""
    apart = _ACCENTS.sub("", "".join(unicodedata.normalize("NFKD", char) for char in fold(text)))
    runs = groupby(apart, lambda char: bool(unicodedata.combining(char)))
    bare = unicodedata.normalize("NFC", "".join("".join(run)[: _MOST_MARKS if marks else None] for marks, run in runs))
    return " ".join("".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in bare).split())


def runs_of(items: Sequence[str], length: int) -> set[tuple[str, ...]]:
    return {tuple(items[at : at + length]) for at in range(len(items) - length + 1)}


def ends_in_question(text: str) -> bool:
    return text.rstrip().endswith(QUESTION_MARKS)


def has_question_mark(text: str) -> bool:
    return bool(_QUESTION_MARK.search(text) and _QUESTION_MARK.search(LINK.sub("", text)))


def is_laugh(text: str) -> bool:
    return bool(_LAUGH.search(text.casefold()))


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


_COMMON = word_set(
    """about above actually after again ago agree all almost already also although always and another any anybody anyone
    anything anyway are arent around ask asked away awesome back bad basically because been before being best better
    between big bit both btw but bye came can cannot cant come comes coming cool could couldnt day days definitely did
    didnt does doesnt doing done dont down dude each either else enough even ever every everybody everyone everything
    exactly far feel feels few find fine first for found from fun gave get gets getting give goes going gone gonna good
    got gotta great guess guy guys had hadnt has hasnt have havent having hello her here heres hers hes hey him his
    honestly hope how hows idea idk ill imo indeed instead into isnt its itself ive just keep kind kinda knew know last
    later least less let lets like liked likes literally little long look looked looking looks lot lots love made make
    makes making man many may maybe mean means might mine more morning most much must myself nah need needed needs never
    new next nice nobody none nope not nothing now off okay old omg once one ones only other others our ours out over
    own people please pls pretty probably put quite rather real really right said same saw say saying says see seem
    seems seen she shes should shouldnt since some somebody someone something sometimes soon sorry sort sounds still
    stuff such sure take tbh tell than thank thanks that thats the their them then there theres these they theyd theyll
    theyre theyve thing things think thinking this tho those though thought through thx time today told tomorrow tonight
    too took totally tried true try trying two under until use used using usually very wait wanna want wanted wants was
    wasnt way well went were werent weve what whatever whats when where whether which while who whole whos why will with
    without wont would wouldnt wow yall yesterday yet you youd youll your youre yours yourself youve yup"""
)


def content_words(text: str) -> frozenset[str]:
    return frozenset(
        word
        for word in words(_MENTION.sub(" ", own_text(text)))
        if SHORTEST_WORD <= len(word) <= LONGEST_WORD and word not in _COMMON and not _NOISE.fullmatch(word)
    )


def looks_english(text: str) -> bool:
    """Cheaply guesses whether a text is English: a quarter of its words must be common English ones."""
    long_enough = [word for word in words(text) if len(word) >= SHORTEST_WORD]
    return 4 * sum(word in _COMMON for word in long_enough) >= len(long_enough)


def letter_pairs(text: str) -> list[str]:
    """Returns character bigrams, which stand in for words in scripts that have no spaces."""
    return [run[at : at + 2] for run in _UNSPACED.findall(text) for at in range(max(1, len(run) - 1))]


def spaced_words(text: str) -> frozenset[str]:
    """Returns the content words in scripts that use spaces, including quoted words."""
    return content_words(_HIRAGANA.sub(" ", _UNSPACED.sub(" ", text)).replace('"', " "))


def stems(text: str) -> set[str]:
    return {*letter_pairs(text), *(word[:STEM_LETTERS] for word in spaced_words(text))}
