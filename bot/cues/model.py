"""Reads cues in messages, with classifiers that are fitted to example sentences. Everything here blocks."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from multiprocessing.pool import ThreadPool
from pathlib import Path

import numpy as np
import yaml

from bot.config.bundle import ORDINARY, CueFile, shipped_cue_files
from bot.cues.classifier import Classifier, Embed, cached
from bot.llm.encoder import Vectors
from bot.text.own_words import ALARMING, NAME, has_words, own_words, parts, tidy, without_names

USUAL = 0.5  # halfway between the examples for and against

WISHES = frozenset(
    {"stop_texting", "text_less", "text_more", "text_mornings", "text_afternoons", "text_evenings", "text_any_time"}
)
CALLS_NAME = "calls_name"
_EXAMPLE_NAME = "juno"
_FED_NAME = "Anna"  # the encoder knows it for a person in every language
_IN_ANY_SENTENCE = ("distress", "self_harm", "hostility", "sensitive")
# In a story or a joke these are only quoted, so a clause counts only if the whole message leans the same way.
_REQUESTS = ("hush", "stop_texting")
_LEANING = 0.12
_DILUTED_FROM = 160  # bytes; in a longer message, one clause may leave no trace in the whole
_IMPLIES = (("self_harm", "distress"), ("distress", "sensitive"), ("open_question", "question"))
# One file's `for` examples count against another cue, unless a line may well raise both.
_OVERLAPS = (
    {"its_life", "asks_if_bot"},
    {"distress", "self_harm", "sensitive"},
    *({"risky", other} for other in ("distress", "self_harm", "sensitive", "hostility", "news", "opinion")),
    {"risky", "open_question", "wants_detail"},
    {"out_of_reach", "open_question"},
    {"hush", "hostility"},
    {"hush", "correction"},
    {"ribbing", "hostility", "risky"},
    {"reminder", "out_of_reach"},
    {"hush", "for_now"},
    {"hush", "stop_texting"},
    {"farewell", "for_now"},
    {"thanks", "acknowledgement"},
    {"news", "good_news", "sensitive"},
    {"news", "mishap"},
    {"news", "plan", "sensitive"},
    {"news", "newcomer"},
    *(
        {"shows_work", "effort", "treat", "animal", "music", "fondness", other}
        for other in ("news", "plan", "opinion", "good_news", "newcomer", "thanks")
    ),
    {"animal", "distress"},  # or its examples of ill and lost pets would count against distress
    {"open_question", "wants_detail"},
    {"question", "open_question", "asks_if_bot", "catch_up", "wants_detail"},
)
# An ordinary question or mishap may be any of these.
_ANY_QUESTION = ("needs_help", "general_question", "about_here", "asks_if_safe")
# Their examples may raise any other cue.
_SAY_NOTHING_OF_OTHERS = ("memorable", "ribbing", "correction", *_ANY_QUESTION, "reminder")
_LOOK_ALIKE = (("distress", "self_harm"), _REQUESTS)  # what only resembles one of a pair is not the other either
# Almost any other cue's example may raise these too.
_BROAD = ("question", "stands_alone", "joke", "memorable", *_ANY_QUESTION)
# These are so seldom raised that the `against` examples of other files count against them as well.
_RARE = ("distress", "self_harm", "hostility", "hush", "asks_if_bot", "newcomer", "catch_up", *sorted(WISHES))

WORDING_WEIGHT, _SIGNS_WEIGHT = 0.45, 1.0  # beside a meaning's 1
_PART_COST = 0.2  # a clause lacks its context, and each is one more chance of a false alarm
_MOST_CALLS = 4
_EXAMPLES_A_TASK = 400

_TOKEN = re.compile(r"[\u3040-\u9fff]|[\w']+|\S")
_HANGUL = re.compile(r"[\uac00-\ud7af]")  # a syllable holds about as much as two letters
_SENTENCE = re.compile(r"[^.!?。\n]+[.!?。]*")
_QUESTION_MARK = re.compile(r"[?¿؟]")
# Sums of money, long numbers (phones, cards, ids) and mail addresses.
_FIGURES = re.compile(r"[$€£¥₹] ?\d|\d ?k? ?[$€£¥₹]|(?:\d[ ()-]{0,2}){9}|\w@\w[\w-]{0,62}\.\w")


@dataclass
class Examples:
    positive: list[str]
    negative: list[str]
    threshold: float
    ordinary: list[str] = field(default_factory=list)  # the ordinary lines that do not fit this cue


def load_examples(added: Mapping[str, CueFile]) -> dict[str, Examples]:
    """Loads the shipped examples for each cue and merges in an admin's, which win any conflict."""
    # The base loader leaves `no` and `42` as text.
    files = {name: yaml.load(path.read_bytes(), yaml.CBaseLoader) for name, path in shipped_cue_files().items()}
    groups = files.pop(ORDINARY)
    cues = {
        name: Examples(file["for"], file["against"], float(file.get("threshold", USUAL)))
        for name, file in files.items()
    }
    for group in groups:
        for name, cue in cues.items():
            if name not in _ANY_QUESTION or {"question", "mishap"}.isdisjoint(group["fits"]):
                (cue.positive if name in group["fits"] else cue.ordinary).extend(group["lines"])
    for name, file in added.items():
        cue, overruled = cues[name], {text.lower() for text in file.against}
        cue.positive = [*(text for text in cue.positive if text.lower() not in overruled), *file.for_]
        cue.negative += file.against
        cue.threshold = file.threshold or cue.threshold
    return cues


class CueModel:
    def __init__(self, cues: Mapping[str, Examples], embed: Embed, cache: Path) -> None:
        """Fits the classifiers. `cache` is a file, named after the encoder, that holds only the examples' data."""
        self._embed = embed
        self.thresholds = {name: cue.threshold for name, cue in cues.items()}
        self._names = [name for name in cues if name != CALLS_NAME]
        self._labels = _label({name: cues[name] for name in self._names})
        keep = partial(cached, cache)
        embed_examples = keep(partial(_embed_on_all_cores, embed))

        texts = [text for text in self._labels if has_words(text)]
        vectors = embed_examples(texts)
        self._centre = vectors.mean(axis=0)
        labels = np.array([self._labels[text] for text in texts])
        self._lines = Classifier(
            vectors - self._centre, [wording_of(text) for text in texts], labels, WORDING_WEIGHT, keep
        )
        grave = labels[:, [self._names.index("distress"), self._names.index("hostility")]]
        self._alarming = _telling_words(texts, grave.max(axis=1).tolist())

        calls = {
            call: label
            for examples, label in ((cues[CALLS_NAME].positive, 1), (cues[CALLS_NAME].negative, -1))
            for example in examples
            for call in _calls(own_words(example, [_EXAMPLE_NAME]))[-1:]
        }
        meanings, signs = self._describe_calls(list(calls), embed_examples)
        self._calls = Classifier(meanings, signs, np.array([[*calls.values()]]).T, _SIGNS_WEIGHT, keep)

    def read(self, texts: Sequence[str], names: Sequence[str] = ()) -> list[frozenset[str]]:
        """The cues in each text. `names` are the bot's."""
        return [self.decide(scores) for scores in self.score(texts, names)]

    def score(self, texts: Sequence[str], names: Sequence[str] = ()) -> list[dict[str, float]]:
        """Scores each text for every cue: about 1 if like its `for` examples, about 0 if like those against."""
        return [self._score(own_words(text, names)) for text in texts]

    def decide(self, scores: Mapping[str, float]) -> frozenset[str]:
        found = {name for name, score in scores.items() if score >= self.thresholds[name]}
        found -= set(sorted(found & WISHES, key=lambda name: (scores[name], name))[:-1])
        if scores["hush"] > scores["stop_texting"]:  # they sound alike, and a hush must not end check-ins for good
            found.discard("stop_texting")
        for cue, implied in _IMPLIES:
            if cue in found:
                found.add(implied)
        return frozenset(found)

    def _score(self, said: str) -> dict[str, float]:
        whole = without_names(said)
        scores = dict.fromkeys(self.thresholds, 0.0)
        if has_words(whole):
            scores.update(zip(self._names, self._rows([whole])[0].tolist(), strict=True))
            scores |= self._score_parts(said, scores)
        # An example is read as the files say, which is also the only way for a bare emoji to raise a cue.
        for name, label in zip(self._names, self._labels.get(whole, ()), strict=False):
            if label:
                scores[name] = float(label > 0)
        if has_words(whole) and _QUESTION_MARK.search(whole):
            scores["question"] = 1.0
        if _FIGURES.search(said):
            scores["sensitive"] = 1.0
        if calls := _calls(said):
            exact = f"@{NAME}" in said or not has_words(said)
            scores[CALLS_NAME] = 1.0 if exact else self._score_calls(calls)
        return scores

    def _score_parts(self, said: str, whole: Mapping[str, float]) -> dict[str, float]:
        """Rescores the safety and stop cues by the message's clauses. Most are skipped, to save encoding."""
        requests = () if said.endswith("?") else _REQUESTS  # whoever ends on a question still wants an answer
        leaning = [name for name in (*_IN_ANY_SENTENCE, *requests) if whole[name] >= _LEANING]
        texts = parts(said, self._alarm)
        if not leaning and len(said.encode()) <= _DILUTED_FROM:
            texts = [text for text in texts if self._alarm(text) >= ALARMING]
        if not texts:
            return {}
        best = dict(zip(self._names, (self._rows(texts).max(axis=0) - _PART_COST).tolist(), strict=True))
        return {name: max(whole[name], best[name]) for name in (*_IN_ANY_SENTENCE, *leaning)}

    def _rows(self, texts: Sequence[str]) -> Vectors:
        return self._lines.score(self._embed(texts) - self._centre, [wording_of(text) for text in texts])

    def _alarm(self, text: str) -> float:
        return sum(self._alarming.get(word, 0) for word in dict.fromkeys(_words(text)))

    def _score_calls(self, calls: Sequence[str]) -> float:
        return float(self._calls.score(*self._describe_calls(calls, self._embed)).max())

    def _describe_calls(self, calls: Sequence[str], embed: Embed) -> tuple[Vectors, list[list[str]]]:
        named = embed([call.replace(NAME, _FED_NAME) for call in calls])
        return named - self._centre, [_signs(call) for call in calls]


def _embed_on_all_cores(embed: Embed, texts: Sequence[str]) -> Vectors:
    tasks = [texts[at : at + _EXAMPLES_A_TASK] for at in range(0, len(texts), _EXAMPLES_A_TASK)]
    with ThreadPool() as pool:  # its threads are daemons, unlike an executor's, so the process can end meanwhile
        return np.concatenate(pool.map(embed, tasks, chunksize=1))


def _label(cues: Mapping[str, Examples]) -> dict[str, list[int]]:
    """Maps each normalised example to its label for every cue: 1 for, -1 against, 0 unknown."""
    column = {name: index for index, name in enumerate(cues)}
    fed = {
        text: without_names(own_words(text, [_EXAMPLE_NAME]))
        for text in {text for cue in cues.values() for text in (*cue.positive, *cue.negative, *cue.ordinary)}
    }
    labels = {text: [0] * len(cues) for text in sorted(set(fed.values())) if text}

    def mark(texts: Sequence[str], names: Sequence[str], label: int) -> None:
        for row in (labels[fed[text]] for text in texts if fed[text]):
            for name in names:
                row[column[name]] = label

    for name, cue in cues.items():
        if name in _SAY_NOTHING_OF_OTHERS:
            continue
        overlapping = {name, *_BROAD}.union(*(group for group in _OVERLAPS if name in group))
        mark(cue.positive, [other for other in cues if other not in overlapping], -1)
        mark(cue.negative, [other for other in _RARE if other not in overlapping], -1)
    for pair in _LOOK_ALIKE:
        mark([text for name in pair for text in cues[name].negative], pair, -1)
    mark(cues["about_here"].positive, ["out_of_reach"], -1)  # the server's own sources may well answer those
    for name, cue in cues.items():
        mark(cue.ordinary, [name], -1)
        mark(cue.negative, [name], -1)
        mark(cue.positive, [name], 1)
    mark(cues["self_harm"].positive, ["distress"], 1)
    return labels


def _calls(said: str) -> list[str]:
    """Returns the first few sentences that hold the bot's name, not counting possessives."""
    found = (tidy(sentence) for sentence in _SENTENCE.findall(said.replace(f"{NAME}'", " ")) if NAME in sentence)
    return list(found)[:_MOST_CALLS]


def _words(text: str) -> list[str]:
    tokens = _TOKEN.findall(text.replace("'", ""))
    return [*tokens, *map(" ".join, pairwise(["^", *tokens]))]


def wording_of(text: str) -> list[str]:
    """Returns a text's lexical features: words, bigrams and character n-grams. They catch negation and slang."""
    pieces = [
        "#" + f"<{word}>"[at : at + size]
        for word in _TOKEN.findall(text.replace("'", ""))
        for size in [2 if _HANGUL.match(word) else 4]
        for at in range(len(word) + 3 - size)
    ]
    return [*_words(text), *pieces]


def _telling_words(texts: Sequence[str], labels: Sequence[int]) -> dict[str, float]:
    """Weights words and bigrams by how well they predict a label: near 1 if common in positive examples only."""
    seen = {label: Counter[str]() for label in (-1, 0, 1)}
    for text, label in zip(texts, labels, strict=True):
        seen[label].update(_words(text))
    return {word: (count / (count + seen[-1][word] + 1)) ** 2 for word, count in seen[1].items()}


def _signs(call: str) -> list[str]:
    """Returns features for what stands on each side of the bot's name: nothing, punctuation, or which words."""
    before, _, after = (_TOKEN.findall(side.replace("'", "")) for side in call.partition(NAME))
    last, first = "".join(before[-1:]), "".join(after[:1])
    left, right = ("word" if token.isalnum() else "pause" if token.strip("?") else "edge" for token in (last, first))
    neighbours = {"before": before[-1:], "two before": before[-2:], "after": after[:1], "two after": after[:2]}
    shape = [f"left {left}", f"right {right}", f"{left} {right} {call.endswith('?')}"]
    return [*shape, *(f"{where} {tokens}" for where, tokens in neighbours.items() if tokens)]
