"""Picks the messages most worth reading for a catch-up, by heuristics and with no language model."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.base.durations import MINUTE_S
from bot.domain.cues import Cue, Cues
from bot.domain.events import Message
from bot.search.terms import stems_of
from bot.text.markup import CODE
from bot.text.quoting import QUOTED
from bot.text.words import LINK, fold, own_text, speaks_to_the_room, word_set, words

MOST_PICKS = 6
MESSAGES_A_PICK = 8  # so a short stretch gets fewer
FEWEST_PICKS = 3
READ_CHARACTERS = 400  # of each message
RUN_S = 3 * MINUTE_S
LULL_S = 20 * MINUTE_S
NEAR = 5  # turns
LATELY, FOLLOWING = 40, 25  # turns in which a word is not new, and in which others may take it up
FULL_TERMS = 8
CODE_SIGNS = 4
FOR_THE_READER = 4.0
LEAST_WORTH = 1.2

_CUE_WORTH = {
    Cue.NEWS: 0.2,
    Cue.NEWCOMER: 0.3,
    Cue.GOOD_NEWS: 0.8,
    Cue.OPEN_QUESTION: 0.3,
    Cue.STANDS_ALONE: 0.4,
    Cue.JOKE: -0.5,
    Cue.THANKS: -0.8,
    Cue.ACKNOWLEDGEMENT: -0.8,
    Cue.FAREWELL: -0.8,
}
_NOT_REPEATED = (Cue.GRAVE, Cue.SELF_HARM)
_MENTION = re.compile(r"@\S+")
_WHEN = re.compile(
    r"\b(?:\d\d?(?::\d\d| ?[ap]m)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|weekend)\b"
)
_PLAN = re.compile(
    r"\b(?:lets|we should|meet(?:up|ing)?s?|events?|moved|cancel+ed|postponed|deadline"
    r"|decided|released?|launch\w*|vote|poll|survey|sign up|rsvp)\b"
)
_ANNOUNCES = re.compile(r"@(?:everyone|here)\b|\b(?:announcement|heads up|psa|fyi|reminder)\b")
_GOES_ON = word_set(
    "yeah yea yes yep no nope nah but and or because it its that thats they theyre he she hes shes oh ah lol haha "
    "well ok okay same true which also then like right sure"
)


def worth(messages: Sequence[Message], reader: int) -> dict[Message, float]:
    """Scores each turn by how much it says, how far others took it up, and whether it is addressed to `reader`."""
    turns = _turns(messages)
    stems = [_stems(turn) for turn in turns]
    users = Counter(stem for each in stems for stem in each)
    scores = {}
    for at, turn in enumerate(turns):
        fresh = stems[at].difference(*stems[max(0, at - LATELY) : at])
        uptake: dict[int, float] = {}
        for step, later in enumerate(turns[at + 1 : at + FOLLOWING], 1):
            answers = later.reply_to == turn.id if later.reply_to else step <= 2 and turn.author in later.addressees
            echoed = fresh & stems[at + step]
            echo = answers + 0.2 * sum(math.log2(users[stem]) for stem in echoed)
            uptake[later.author] = min(1 if later.author == turn.author else 3, uptake.get(later.author, 0) + echo)
        taken_up = math.log2(1 + sum(uptake.values())) + math.log2(1 + turn.reactions)
        opens = not turn.addressees and at > 0 and turn.at - turns[at - 1].at >= LULL_S
        substance = math.sqrt(min(len(stems[at]), FULL_TERMS) / FULL_TERMS)
        scores[turn] = substance * max(0.1, 0.8 + 0.9 * taken_up + 0.5 * opens + _form(turn))
        scores[turn] += FOR_THE_READER * (reader in turn.addressees) * min(1, 0.1 + len(stems[at]) / 2)
    return scores


def pick(scores: Mapping[Message, float], cues: Mapping[Message, Cues]) -> list[Message]:
    """Picks the best few messages in `cues`, best first. Each pick demotes similar, nearby or same-author ones."""
    order = {message: at for at, message in enumerate(scores)}
    left = {
        message: scores[message] + min(1, scores[message]) * sum(_CUE_WORTH.get(cue, 0) for cue in found)
        for message, found in cues.items()
        if found.isdisjoint(_NOT_REPEATED) and scores[message]
    }
    picks: list[Message] = []
    while left and len(picks) < min(FEWEST_PICKS + len(scores) // MESSAGES_A_PICK, MOST_PICKS):
        best = max(left, key=lambda message: left[message])
        if left.pop(best) < LEAST_WORTH and picks:
            break
        picks.append(best)
        for message in left:
            shared = len(_stems(message) & _stems(best)) / (len(_stems(message)) or 1)
            is_near = abs(order[message] - order[best]) <= min(NEAR, len(scores) // MOST_PICKS)
            left[message] *= (1 - shared) * (0.7 if is_near else 1) * (0.9 if message.author == best.author else 1)
    return picks


def says_something(message: Message) -> bool:
    """Whether a message has more than two content words, and so is more than a greeting."""
    return len(_stems(message)) > 2


def _turns(messages: Sequence[Message]) -> list[Message]:
    """Merges each run of short messages by one author into one turn, under the first message's id."""
    turns: list[Message] = []
    for message in messages:
        last = turns[-1] if turns else None
        is_same = last and (last.author, last.name) == (message.author, message.name) and message.at - last.at < RUN_S
        if last and is_same and _stems(last) and not message.addressees and len(last.text + message.text) < QUOTED:
            turns[-1] = replace(
                last, text=f"{last.text} / {message.text}", reactions=last.reactions + message.reactions
            )
        else:
            turns.append(message)
    return turns


def _stems(message: Message) -> frozenset[str]:
    said = _MENTION.sub(" ", CODE.sub(" ", message.text[:READ_CHARACTERS]))
    return frozenset(stem for stem in stems_of(said) if not stem.isdigit())


def _form(message: Message) -> float:
    text = message.text[:READ_CHARACTERS]
    own = own_text(text)
    goes_on = not _GOES_ON.isdisjoint(words(fold(_MENTION.sub(" ", text)))[:1])
    signs = (
        (0.6, speaks_to_the_room(text)),
        (0.4, _WHEN.search(own)),
        (0.6, _PLAN.search(own)),
        (1.0, _ANNOUNCES.search(own)),
        (0.2, LINK.search(text)),
        (-0.4, message.reply_to or text.startswith("@")),
        (-0.5, goes_on),
        (-1.5, "```" in text or sum(map(text.count, "{}=;")) >= CODE_SIGNS),
    )
    return sum(weight for weight, found in signs if found)
