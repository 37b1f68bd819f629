"""Classifies a draft and earlier messages by subject and act, for the check on repeats."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
import yaml

from bot.cues.classifier import Classifier, cached
from bot.cues.model import WORDING_WEIGHT, wording_of
from bot.cues.reader import examples_cache
from bot.domain.cues import Act, Gist, Subject
from bot.llm.encoder import Encoder, Vectors, encode, open_model
from bot.text.own_words import has_words, own_words, without_names
from bot.text.words import sentences

MOST_SENTENCES = 3
# A subject or an outcome holds a message back by itself, so it must be surer than the other labels.
LEAST_SCORES = dict.fromkeys(Subject, 0.3) | {Act.OUTCOME: 0.42}


class GistModel:
    """Labels a sentence with a subject or an act. The file has a list of examples for each."""

    def __init__(self, file: str) -> None:
        examples = yaml.load(Path(__file__).with_name(file).read_bytes(), yaml.CBaseLoader)
        self._labels: list[Subject | Act] = [Act(name) if name in list(Act) else Subject(name) for name in examples]
        texts = [_plain(text) for listed in examples.values() for text in listed]
        columns = np.repeat(np.arange(len(examples)), [len(listed) for listed in examples.values()])
        keep = partial(cached, examples_cache())
        vectors = keep(partial(encode, open_model()))(texts)
        self._centre = vectors.mean(axis=0)
        self._means = {label: vectors[columns == at].mean(axis=0) for at, label in enumerate(self._labels)}
        labels = np.where(columns[:, None] == np.arange(len(examples)), 1, -1)
        self._classifier = Classifier(vectors - self._centre, [*map(wording_of, texts)], labels, WORDING_WEIGHT, keep)

    def label(self, text: str, vector: Vectors) -> Subject | Act:
        [row] = self._classifier.score(vector[None] - self._centre, [wording_of(text)])
        scores: dict[Subject | Act, float] = dict(zip(self._labels, row.tolist(), strict=True))
        return max((each for each in scores if scores[each] >= LEAST_SCORES.get(each, -1)), key=scores.__getitem__)

    def matter(self, vector: Vectors, act: Act) -> Vectors:
        """Returns a sentence's embedding minus its act's mean, normalised, so that not every "how was…?" is alike."""
        rest = vector - self._means[act]
        return np.asarray(rest / np.linalg.norm(rest))


@cache
def gist_models() -> tuple[GistModel, GistModel]:
    """The models for the bot's messages and for members'. Blocks, for some seconds the first time on a machine."""
    return GistModel("said.yaml"), GistModel("told.yaml")


async def read_gists(encoder: Encoder, draft: str, earlier: Mapping[str, bool]) -> dict[str, Gist]:
    """Returns the gists of a draft and `earlier` texts (True for the bot's own), by text. Empty without the encoder."""
    if not (vectors := await encoder.embed_if_ready(sentences_of([draft, *earlier]))):
        return {}
    return await asyncio.to_thread(gists_from, vectors, draft, earlier)


def gists_from(vectors: Mapping[str, Vectors], draft: str, earlier: Mapping[str, bool]) -> dict[str, Gist]:
    """Works out the gists from the embeddings of the texts' sentences. Blocks."""
    for_own, for_told = gist_models()

    def read(text: str, model: GistModel, draft_matters: Sequence[Vectors]) -> tuple[Gist, list[Vectors]]:
        labels = {part: model.label(part, vectors[part]) for part in sentences_of([text])}
        acts = {part: label for part, label in labels.items() if isinstance(label, Act)}
        matters = [model.matter(vectors[part], act) for part, act in acts.items()]
        likeness = max((float(ours @ theirs) for ours in draft_matters for theirs in matters), default=0)
        subjects = frozenset(label for label in labels.values() if isinstance(label, Subject))
        return Gist(subjects, frozenset(acts.values()), likeness), matters

    gist, matters = read(draft, for_own, ())
    others = {text: read(text, for_own if own else for_told, matters)[0] for text, own in earlier.items()}
    return others | {draft: gist}


def sentences_of(texts: Sequence[str]) -> list[str]:
    """The last few sentences of each text, as the encoder is given them."""
    return [part for text in texts for part in map(_plain, sentences(text)[-MOST_SENTENCES:]) if has_words(part)]


def _plain(text: str) -> str:
    return without_names(own_words(text))
