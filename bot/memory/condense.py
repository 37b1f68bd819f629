"""Finds what a message claims, and words it for a note: English in reported speech, other languages as they are."""

import re
from dataclasses import dataclass, field

from bot.memory.salience import WORTH_KEEPING, salience
from bot.text.times.days import PAST_VERB
from bot.text.topic import stems
from bot.text.words import CODE_OR_LINK, HIRAGANA, UNSPACED, fold, gist, has_question_mark, sentences, word_set, words

NEGATIONS = word_set(
    "not no never dont doesnt isnt arent cant wont didnt havent stopped quit nicht nie kein keine keinen nunca pas "
    "jamais non nao niet geen inte не нет 안 못 नहीं değil degil"
)
MOST_WORDS = 22  # cutting a claim short could cut off a "not"
MOST_CLAUSES = 20
AFTERTHOUGHT_WORDS = 4
MOST_ABRIDGEMENTS = 3

# Others' words, and what is not words: code, links, quoted lines, spoilers, attachments and emoji.
_NOT_OWN = re.compile(
    rf"{CODE_OR_LINK}|^>>> .*|^> [^\n]*|\|\|.*?\|\||~~.*?~~|\[[^\[\]\n]*\]|<[^<>\s]+>"
    r"|(?<!\w):\w+:"
    r"|[\"“](?=[^\"“”\n]*\b(?:i|my|im)\b)[^\"“”\n]*[\"”]|(?<!\w)[:;=]-?[dpo3()](?!\w)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_IN_JEST = re.compile(r"\b(?:jk|j/k|just kidding|yeah right|as if)\b|(?<!\S)/[sj]\b", re.IGNORECASE)
_UNSPACED = re.compile(f"[{UNSPACED}]")
# Only what no other language has: "im", "me", "we" and "i" alone would be rewritten in German, Spanish or Italian.
_ENGLISH = re.compile(
    r"\b(?:the|and|our|have|got|been|with|from|this|next|about|were|tomorrow|tonight|[a-z]{2,6}day|(?:i|we)'[a-z]{1,2}"
    r"|(?:i|we) (?:am|are|was|work|live|love|hate|\w{2,12}ed|\w{2,6}n'?t)|(?:i|im|we) \w{2,15} (?:an?|my|to|for)"
    r"|my (?:\S{1,20} ){1,3}(?:is|was|are)|[a-z]{2,12}ing (?:a|my|to|for))\b",
    re.IGNORECASE,
)
_BREAK = re.compile(
    r"[,;:] | [-–—]+ | (?:but|because|cause|cuz|though|lol|lmao|haha)\b"
    r"| (?:and|so) (?=(?:i|im|my|we|it|its|now|wish)\b)| (?=wish me luck|any (?:tips|advice|ideas)\b)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"^(?:(?:@\S+|oh|ok|okay|so|well|yeah|yes|yep|and|but|also|anyway|hey|hi|guys|omg|ugh|guess what|sorry"
    r"|big news|did i (?:mention|tell you))\b\W*)+",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"\b(?:lo+l|lmf?ao|(?:ha){2,}h?|omg|ugh+|btw|tbh|ngl|fyi|imo|literally|actually|basically|honestly|finally|just"
    r"|really|super|totally|by the way|after all|right now|you guys|yay+|a+h+)\b",
    re.IGNORECASE,
)
_UNSAYS_THE_NEXT = re.compile(r"\b(?:said|says|goes|was like|asked|wrote|dream\w*|joke|if|unless|imagine)\b", re.I)
_TAKEN_BACK = re.compile(r"\b(?:cancell?ed|called off|postponed|moved|not any ?more|fell through|never ?mind)\b", re.I)
# Chat leaves the subject out. Verbs are listed where a noun could look the same ("boring exam", "wedding on friday").
_DID = rf"(?!was|were|did){PAST_VERB} (?:an?|the|my|our|to|up|in|into|back|some|\w+ing)|beat my|have (?:an?|my|to)"
_DOING = (
    r"going|gonna|moving|starting|getting|flying|heading|learning|studying|working|taking|visiting|having|off to"
    r"|seeing|planning|doing|making|building|training for|applying|adopting|hosting|leaving|playing"
)
_IMPLIED_SUBJECT = {
    re.compile(rf"(?:{_DID}|gotta)\b", re.IGNORECASE): "i ",
    re.compile(rf"(?:not )?(?:{_DOING})\b(?! (?:is|was|test|lesson)\b)", re.IGNORECASE): "i'm ",
    re.compile(r"been \w+ing\b", re.IGNORECASE): "i've ",
}
# "They" takes the same verbs as "I", so nothing has to be conjugated.
_REPORTED = {
    "i am": "they are", "i was": "they were", "i wasn't": "they weren't", "i wasnt": "they weren't",
    "i'm": "they're", "im": "they're", "i've": "they've", "ive": "they've", "we've": "they've",
    "i'll": "they'll", "ill": "they'll", "we'll": "they'll", "i": "they", "we": "they", "me": "them", "us": "them",
    "my": "their", "our": "their", "mine": "theirs", "myself": "themselves", "and am": "and are",
    "gonna": "going to", "gotta": "have to", "wanna": "want to",
}  # fmt: skip
_FIRST_PERSON = re.compile(rf"(?<![\w'])(?!(?-i:US))(?<!the )(?:{'|'.join(_REPORTED)})(?![\w'])", re.IGNORECASE)
_SMALL_WORD = re.compile(r"\b(?:an?|the|is|are|was|very|so)\b ", re.IGNORECASE)
_ESSENTIAL = NEGATIONS | word_set("if si se wenn ob als om")
_DIGIT = re.compile(r"\d")
# A word, or in Japanese and Chinese a particle.
_OMISSIBLE = re.compile(
    rf"(?<!\S)[^\s{UNSPACED}]+(?!\S)|を|(?<![{HIRAGANA}])[はがにの](?![{HIRAGANA}])|(?<![目不])[的了](?!解)|^我"
)


@dataclass(frozen=True, slots=True)
class Claim:
    clause: str = field(repr=False)  # as it was said, to be read for cues
    verb: str
    told: str = field(repr=False)  # what follows the member's name and the verb
    english: bool


def claims_in(text: str) -> list[Claim]:
    """Those that could be worth a note."""
    if _IN_JEST.search(text):
        return []
    own = _NOT_OWN.sub(" ", text).replace("’", "'")
    claims = _reported(own, text) if _ENGLISH.search(own) else _quoted(own)
    return [claim for claim in claims if _size(claim.told) <= MOST_WORDS]


def says_something(text: str) -> bool:
    """Stems are not found in scripts whose vowels are marks, such as Hindi's."""
    return bool(stems(text)) or (not text.isascii() and len(gist(text).split()) > 3)


def is_copy(note: str, message: str) -> bool:
    """Whether the note holds the whole of a message that is more than a key phrase."""
    said, noted = (" ".join(words(_UNSPACED.sub(r" \g<0> ", fold(text)))) for text in (message, note))
    return _size(message) > 3 and f" {said} " in f" {noted} "


def abridgements(text: str) -> list[str]:
    """The text with a gap for each of its shortest words in turn. A "not", an "if" or a number always stays."""
    spare = [
        word for word in _OMISSIBLE.finditer(text) if gist(word[0]) not in _ESSENTIAL and not _DIGIT.search(word[0])
    ]
    shortest = sorted(spare, key=lambda word: len(word[0]))[:MOST_ABRIDGEMENTS]
    return [f"{text[: word.start()]}…{text[word.end() :]}".lstrip("… ") for word in shortest]


def _size(text: str) -> float:
    """In words."""
    return len(words(_UNSPACED.sub(" ", fold(text)))) + len(_UNSPACED.findall(text)) / 2


def _quoted(text: str) -> list[Claim]:
    """Whole sentences, as an "if" or a "not" may stand anywhere. A short one after it may take it back."""
    said = [" ".join(sentence.split()) for sentence in sentences(text)]
    claims = []
    for sentence, after in zip(said[:MOST_CLAUSES], [*said[1:], ""], strict=False):
        if _size(sentence) >= 2 and says_something(sentence) and not has_question_mark(sentence):
            told = f"{sentence} {after}" if _size(after) <= AFTERTHOUGHT_WORDS else sentence
            claims.append(Claim(sentence, "said:", told.strip(" .!。！"), english=False))
    return claims


def _reported(text: str, message: str) -> list[Claim]:
    clauses = _clauses(re.sub(r"(?i)\bwe're\b", "we are", text))
    claims = []
    for at, clause in enumerate(clauses[:MOST_CLAUSES]):
        if salience(clause, news=True) < WORTH_KEEPING or (at and _UNSAYS_THE_NEXT.search(clauses[at - 1])):
            continue
        whole = ", ".join([clause, *filter(_qualifies, clauses[at + 1 : at + 3])])
        told = _FIRST_PERSON.sub(lambda found: _REPORTED.get(found[0].lower(), found[0]), whole)
        verb = "mentioned" if told == whole else "said"
        if told == whole or is_copy(told, message):
            told = _SMALL_WORD.sub("", told)
        claims.append(Claim(clause, verb, told, english=True))
    return claims


def _qualifies(clause: str) -> bool:
    """Whether it changes or completes the clause before it: "but it got cancelled", "it's on friday"."""
    return bool(_TAKEN_BACK.search(clause) or re.match(r"it'?s (?:on|tom|today|next|this|in)", clause, re.IGNORECASE))


def _clauses(text: str) -> list[str]:
    clauses = []
    for sentence in sentences(text):
        parts = _BREAK.split(sentence)
        for part in parts[:-1] if "?" in sentence else parts:  # a question claims nothing
            plain = " ".join(re.sub(r"[^\w\s'@&+#/:.-]|_", " ", _FILLER.sub(" ", part)).split())
            if clause := _LEAD_IN.sub("", plain).strip(" .:-"):
                subject = next((said for pattern, said in _IMPLIED_SUBJECT.items() if pattern.match(clause)), "")
                clauses.append(subject + clause[0].lower() + clause[1:] if subject else clause)
    return clauses
