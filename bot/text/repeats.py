"""Detects a draft that repeats the bot, or asks what a member has already told it."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from bot.base.durations import HOUR_S
from bot.domain.cues import Act, Gist, Subject
from bot.text.words import fold, stems, words

REACTION_LIFE_S = HOUR_S
POKE_LIFE_S = 20 * HOUR_S  # under a day, so that a daily ritual may come round again
LONGEST_LIFE_S = 72 * HOUR_S  # a joke, a fact or a member's news: nothing older matters
REACTION_BYTES, STORY_BYTES = 20, 36  # at most, and at least

# Long enough to outlast the occasion, and over before tomorrow's begins.
SUBJECT_LIFE_S: Mapping[Subject, float] = {
    **dict.fromkeys(Subject, 10 * HOUR_S),
    **dict.fromkeys((Subject.HELLO, Subject.DOING, Subject.COFFEE, Subject.WHO_IS_AROUND), 4 * HOUR_S),
    Subject.EATING: 2 * HOUR_S,
    Subject.HOW_ARE_YOU: 6 * HOUR_S,
    Subject.WEEKEND_PLANS: 72 * HOUR_S,
}
_MEALS = {Subject.BREAKFAST, Subject.LUNCH, Subject.DINNER}

WORD_WEIGHT = 0.3  # in cosines, for sharing every word
# The similarity from which a draft with this act repeats an earlier message with the same one.
SAME_MATTER = {Act.HOW_IT_WENT: 0.65, Act.LUCK: 0.6, Act.CONGRATULATIONS: 0.6, Act.DETAIL: 1.0, Act.REMARK: 0.75}
SAME_MATTER |= {Act.DOES_NOT_KNOW: 0.75}
SAME_MEANING = 1.2  # with different acts
SAME_OUTCOME = 0.4  # between "how did it go?" and what a member has told


@dataclass(frozen=True, slots=True)
class Earlier:
    text: str
    gist: Gist
    age_s: float = 0


def subjects_at(gist: Gist, hour: int) -> frozenset[Subject]:
    """Returns a message's subjects, adding the meal of that local hour to "eating", and "eating" to any meal."""
    if gist.subjects & _MEALS:
        return gist.subjects | {Subject.EATING}
    meal = Subject.BREAKFAST if 4 <= hour < 11 else Subject.LUNCH if 11 <= hour < 17 else Subject.DINNER
    return gist.subjects | {meal} if Subject.EATING in gist.subjects else gist.subjects


def is_repeat(
    draft: Earlier, hour: int, own: Sequence[Earlier], told: Sequence[Earlier], closed: Collection[Subject]
) -> bool:
    """Whether a draft repeats the bot (`own`), asks what members have `told`, or raises a `closed` subject."""
    if not subjects_at(draft.gist, hour).isdisjoint(closed):
        return True
    if draft.gist.subjects and not draft.gist.acts:  # a mere poke comes round again with its subject
        return False
    if any(_says_the_same(draft, old) for old in own if old.age_s <= _life_s(draft)):
        return True
    outcomes = (old for old in told if Act.OUTCOME in old.gist.acts and old.age_s <= LONGEST_LIFE_S)
    return Act.HOW_IT_WENT in draft.gist.acts and any(_similarity(draft, old) >= SAME_OUTCOME for old in outcomes)


def _says_the_same(draft: Earlier, old: Earlier) -> bool:
    if _wording(draft.text) == _wording(old.text):
        return True
    shared = draft.gist.acts & old.gist.acts
    if any(_similarity(draft, old) >= SAME_MATTER[act] for act in shared):
        return True
    # "How was the trip?" rightly follows "have a good trip".
    return draft.gist.acts != {Act.HOW_IT_WENT} and _similarity(draft, old) >= SAME_MEANING


def _similarity(draft: Earlier, old: Earlier) -> float:
    ours, theirs = stems(draft.text), stems(old.text)
    return old.gist.likeness + WORD_WEIGHT * len(ours & theirs) / (min(len(ours), len(theirs)) or 1)


def _life_s(draft: Earlier) -> float:
    """Returns how long, in seconds, an earlier message can make this draft a repeat."""
    if draft.gist.subjects or draft.gist.acts - {Act.REMARK}:
        return POKE_LIFE_S
    size = len(draft.text.encode(errors="replace"))
    return REACTION_LIFE_S if size <= REACTION_BYTES else POKE_LIFE_S if size < STORY_BYTES else LONGEST_LIFE_S


def _wording(text: str) -> tuple[str, ...]:
    """The words, or for a message with none, its different emoji."""
    return tuple(words(fold(text)) or sorted({char for char in text if unicodedata.category(char) == "So"} or {text}))
