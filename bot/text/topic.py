"""Finds the words of a text that carry meaning, and their rough stems."""

import re

from bot.text.words import HIRAGANA, UNSPACED_WORDS, own_text, word_set, words

SHORTEST_WORD = 3
LONGEST_WORD = 30

_MENTION = re.compile(r"@\w+")
_NOISE = re.compile(r"\d+|a?h[aeh]+|l+o[lo]*l|lmf?ao+|h+m+|u+[hm]+|o+h+|a+w+|y+e+[ahps]+|no+|so+|xd+")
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

STEM_LETTERS = 4

_UNSPACED = re.compile(f"[{UNSPACED_WORDS}]+")
_HIRAGANA = re.compile(f"[{HIRAGANA}]+")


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
