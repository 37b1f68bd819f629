"""How a channel received the bot's messages, and how likely each kind is therefore to be sent again.

Only message ids and counts are stored: no text, and nothing about any member.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.base.durations import DAY_S
from bot.domain.decision import Action, Move
from bot.domain.place import Place

KEPT_S = 28 * DAY_S
MOST_POSTS = 120
HALF_LIFE_S, HALF_LIFE_POSTS = 4 * DAY_S, 3  # a score fades with time, and with each later message of its kind
PRIOR_WEIGHT = 0.6  # of an imagined message that scored 0, towards which old scores drift back

# Scores run from -1 to 1. What one member alone can bring about stays within `LONE`, where nothing changes.
LONE, SILENCE = 0.2, -0.1
WORST_SCORE = -0.5
LEAST_CHANCE, MOST_CHANCE = 0.1, 1.3  # never 0, or it could not notice that the room has changed its mind

Kind = tuple[Action, Move]


class Fate(StrEnum):
    STANDS = auto()
    DELETED = auto()  # by a moderator
    TAKEN_DOWN = auto()
    CORRECTED = auto()
    SOLVED = auto()  # by the asker's word
    NOT_IT = auto()


@dataclass(slots=True, eq=False)
class Post:
    """One message of the bot's, in all its bubbles. Each count is of different members."""

    ids: tuple[int, ...]  # none for a question that got no answer at all
    at: float
    persona: str
    action: Action
    move: Move
    about: int = 0  # the message that it answers
    unanswered: bool = False  # it did not know, or the asker said that it missed
    likes: int = 0
    dislikes: int = 0
    thumbs_down: int = 0  # these are among the dislikes
    flags: int = 0  # "that's wrong"
    praised: bool = False  # by more than one member
    rejected: bool = False  # likewise, or by a moderator
    fate: Fate = Fate.STANDS
    voters: set[int] = field(default_factory=set)  # hashes, so that nobody counts twice; never stored

    @property
    def kind(self) -> Kind:
        return self.action, self.move

    @property
    def score(self) -> float:
        if self.rejected or self.praised:
            return -1 if self.rejected else 1
        return LONE * (self.likes - self.dislikes) if self.likes or self.dislikes else SILENCE

    @property
    def went_badly(self) -> bool:
        return self.rejected or self.dislikes > self.likes


@dataclass(slots=True)
class Reception:
    """A channel's latest posts, oldest first. Stored as one record."""

    place: Place
    posts: list[Post] = field(default_factory=list)
    voters: dict[tuple[Kind, bool], int] = field(default_factory=dict)  # the last fan's and critic's hash; never stored

    def add(self, post: Post) -> None:
        self.posts.append(post)
        if len(self.posts) > MOST_POSTS:  # a reply that nobody minded goes first
            self.posts.remove(min(self.posts, key=lambda old: (old.action.rules.unprompted or old.went_badly, old.at)))

    def find(self, message: int) -> Post | None:
        return next((post for post in reversed(self.posts) if message in post.ids), None)

    def chance(self, action: Action, move: Move | None, since: float, now: float) -> float:
        """The factor on the chance of sending such a message, from the decayed mean score of those after `since`."""
        alike = [post for post in self.posts if post.action is action and move in (None, post.move) and post.at > since]
        newest_first = enumerate(post for post in reversed(alike) if post.ids)
        weights = {post: 0.5 ** ((now - post.at) / HALF_LIFE_S + at / HALF_LIFE_POSTS) for at, post in newest_first}
        mean: float = sum(weight * post.score for post, weight in weights.items())
        mean /= PRIOR_WEIGHT + sum(weights.values())
        if mean < -LONE:
            return max(LEAST_CHANCE, 1 - (1 - LEAST_CHANCE) * (mean + LONE) / (WORST_SCORE + LONE))
        return 1 + (MOST_CHANCE - 1) * max(0.0, mean - LONE) / (1 - LONE)
