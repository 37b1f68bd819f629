"""Makes notes without a language model, by quoting the sentence in which a member tells something memorable."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.cues.screen import PrivacyFilter
from bot.domain.brief import Line
from bot.domain.cues import Cue
from bot.llm.encoder import Encoder
from bot.memory.notes import MOST_NOTES, Note
from bot.search.ranking import closest
from bot.text.names import plain_name
from bot.text.topic import stems
from bot.text.words import CODE_OR_LINK, HIRAGANA, UNSPACED, fold, gist, has_question_mark, sentences, word_set, words

MOST_WORDS = 24  # cutting a sentence short could cut off a "not"
MOST_SENTENCES = 3  # read in one line
AFTERTHOUGHT_WORDS = 5
MOST_ABRIDGEMENTS = 3
SAME_MEANING = 0.9  # a cosine

# Others' words, and what is not words: code, links, quotations, spoilers, attachments and emoji.
_NOT_OWN = re.compile(
    rf"{CODE_OR_LINK}|^>>> .*|^> [^\n]*|\|\|.*?\|\||~~.*?~~|\[[^\[\]\n]*\]|<[^<>\s]+>|(?<!\w):\w+:",
    re.DOTALL | re.MULTILINE,
)
_IN_JEST = re.compile(r"\b(?:jk|j/k)\b|(?<!\S)/[sj]\b", re.IGNORECASE)
_UNSPACED = re.compile(f"[{UNSPACED}]")
# The encoder hardly notices the loss of a "not" or an "if".
_ESSENTIAL = word_set(
    "not no never dont doesnt isnt arent cant wont didnt havent stopped quit nicht nie kein keine keinen nunca pas "
    "jamais non nao niet geen inte не нет 안 못 नहीं değil degil if si se wenn ob als om"
)
# A word without digits, or in Japanese and Chinese a particle.
_OMISSIBLE = re.compile(
    rf"(?<!\S)[^\s\d{UNSPACED}]+(?!\S)|を|(?<![{HIRAGANA}])[はがにの](?![{HIRAGANA}])|(?<![目不])[的了](?!解)|^我"
)


async def extract_notes(
    lines: Sequence[Line], screen: PrivacyFilter, encoder: Encoder, *, are_chosen: bool = False
) -> list[Note]:
    """Quotes the memorable lines, or all if they `are_chosen`. Members take turns, so that none crowds out the rest."""
    theirs = [line for line in lines if not line.persona]
    found: dict[tuple[int, frozenset[str]], tuple[int, Note]] = {}
    taken: Counter[int] = Counter()
    for line, cues in zip(theirs, await screen.read(line.text for line in theirs), strict=True):
        is_memorable = (are_chosen or Cue.MEMORABLE in cues) and not _IN_JEST.search(line.text)
        sentence = await _memorable_sentence(line, screen) if is_memorable else ""
        key = line.author, frozenset(stems(sentence))
        is_new = sentence and key not in found and await screen.passes(line.text)
        if is_new and (told := await _short_of_a_copy(sentence, line.text, encoder)):
            found[key] = taken[line.author], Note(f"{plain_name(line.name)} said: {told}", (line,), first_hand=True)
            taken[line.author] += 1
    return [note for _, note in sorted(found.values(), key=lambda ranked: ranked[0])[:MOST_NOTES]]


def is_copy(note: str, message: str) -> bool:
    """Whether a note contains a whole message of more than three words."""
    said, noted = (" ".join(words(_UNSPACED.sub(r" \g<0> ", fold(text)))) for text in (message, note))
    return _word_count(message) > 3 and f" {said} " in f" {noted} "


def abridgements(text: str) -> list[str]:
    """Variants of the text, each with one of its shortest words replaced by "…". Negations and "if" are kept."""
    spare = [word for word in _OMISSIBLE.finditer(text) if gist(word[0]) and gist(word[0]) not in _ESSENTIAL]
    shortest = sorted(spare, key=lambda word: len(word[0]))[:MOST_ABRIDGEMENTS]
    return [f"{text[: word.start()]}…{text[word.end() :]}".strip("… ") for word in shortest]


async def _memorable_sentence(line: Line, screen: PrivacyFilter) -> str:
    """The line's first memorable statement, or "". A short next sentence is included, as it may take it back."""
    said = [" ".join(sentence.split()) for sentence in sentences(_NOT_OWN.sub(" ", line.text))]
    for sentence, after in zip(said[:MOST_SENTENCES], [*said[1:], ""], strict=False):
        has_afterthought = _word_count(after) <= AFTERTHOUGHT_WORDS and not has_question_mark(after)
        told = (f"{sentence} {after}" if has_afterthought else sentence).strip(" .!。！")
        is_fit = _word_count(told) <= MOST_WORDS and not has_question_mark(sentence)
        if is_fit and (len(said) == 1 or Cue.MEMORABLE in (await screen.read([sentence]))[0]):
            return told
    return ""


async def _short_of_a_copy(told: str, message: str, encoder: Encoder) -> str:
    """Returns `told`, less one minor word if it would copy the whole message. Empty if that changes its meaning."""
    if not is_copy(told, message):
        return told
    shorter = [text for text in abridgements(told) if not is_copy(text, message)]
    likeness, best = await closest(encoder, shorter, [told])
    return best if likeness >= SAME_MEANING else ""


def _word_count(text: str) -> float:
    return len(words(_UNSPACED.sub(" ", fold(text)))) + len(_UNSPACED.findall(text)) / 2
