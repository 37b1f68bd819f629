"""Counts how each message of the bot's is received, and takes down an unprompted one that is not wanted."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.base.durations import DAY_S, MINUTE_S
from bot.base.translation import tr
from bot.domain.cues import Cue, Cues
from bot.domain.decision import Cause, Move
from bot.domain.events import HelpRated, Message, Reaction
from bot.domain.notices import Button, Choice
from bot.domain.requests import Announce, PostReview, TakeDown
from bot.engine.gates.availability import may_answer
from bot.engine.state.reception import KEPT_S, Fate, Post, Reception
from bot.engine.state.room import Proposal, Room
from bot.engine.state.world import World
from bot.text.words import is_laugh

THUMBS_DOWN = "👎"
UNFRIENDLY_EMOJI = frozenset("👎🙄😒😡😠🤬🖕🤫🤐🔇❌🚫⛔🛑💩🤮🤡🤦😑")
TAKE_DOWN_VOTES = 2
ABOUT_IT_S = 10 * MINUTE_S  # in which words to the bot may be about its last message
REVIEW_EVERY_S = 7 * DAY_S


def note_post(world: World, room: Room, proposal: Proposal, move: Move, ids: tuple[int, ...], knew: bool) -> None:
    """Records a message that was sent, or with no `ids` a question that got none."""
    focus = room.transcript.find_all(proposal.focus)
    question = next((line for line in focus if move is Move.HELP or line.has(Cue.QUESTION)), None)
    if not room.place.is_dm and (ids or question):
        about = question.id if question else 0
        post = Post(ids, world.now, proposal.persona, proposal.action, move, about, bool(question) and not knew)
        world.receptions.setdefault(room.key, Reception(room.place)).add(post)
        world.to_commit.add(("reception", room.key))


def post_of(world: World, key: str, message: int) -> Post | None:
    return world.receptions[key].find(message) if key in world.receptions else None


def post_meant(world: World, room: Room, message: Message) -> Post | None:
    """The post that a message replies to, or else the room's latest if it is recent."""
    if message.reply_to or room.key not in world.receptions:
        return post_of(world, room.key, message.reply_to)
    latest = next((post for post in reversed(world.receptions[room.key].posts) if post.ids), None)
    return latest if latest and message.at - latest.at <= ABOUT_IT_S else None


def note_reaction(world: World, event: Reaction) -> None:
    # What a server's own emoji means cannot be told.
    if not (post := post_of(world, event.place.key, event.message)) or event.emoji[:1].isalnum():
        return
    room, is_thumb = world.room(event.place), event.emoji.startswith(THUMBS_DOWN)
    with _changing(world, room, post):
        if event.removed:
            if is_thumb and post.thumbs_down:
                post.thumbs_down, post.dislikes = post.thumbs_down - 1, max(0, post.dislikes - 1)
                post.voters -= {hash((THUMBS_DOWN, event.member)), hash((False, event.member))}
            return
        _vote(world, room, post, event.member, event.emoji[:1] not in UNFRIENDLY_EMOJI, event.by_moderator)
        post.thumbs_down += is_thumb and _is_first(post, THUMBS_DOWN, event.member)
    is_unwanted = is_thumb and (event.by_moderator or post.thumbs_down >= TAKE_DOWN_VOTES)
    if is_unwanted and post.action.rules.unprompted and post.fate is Fate.STANDS:
        post.fate = Fate.TAKEN_DOWN
        world.requests.append(TakeDown(post.persona, room.place, post.ids))


def note_words(world: World, room: Room, message: Message, cues: Cues, cause: Cause | None) -> bool:
    """Counts a message to the bot, or straight after its own (no `cause`). Returns whether a moderator objects."""
    if not (post := post_meant(world, room, message)) or Cue.DISTRESS in cues:
        return False
    is_rude = Cue.HOSTILITY in cues and Cue.RIBBING not in cues and cause is not None
    is_response = cause in (Cause.REPLIED_TO, Cause.FOLLOWED_UP)
    with _changing(world, room, post):
        if Cue.HUSH in cues or is_rude:
            _vote(world, room, post, message.author, False, message.by_moderator)
        elif Cue.CORRECTION in cues:
            post.flags += _is_first(post, Cue.CORRECTION, message.author)
        elif is_response or Cue.THANKS in cues or is_laugh(message.text):
            _vote(world, room, post, message.author, True, by_moderator=False)
    return message.by_moderator and Cue.CORRECTION in cues and cause is not None


def offer_correction(world: World, room: Room, message: Message) -> None:
    if (post := post_meant(world, room, message)) and may_answer(room.server, room.place, world.now):
        text = tr("If I got that wrong, or should not say it again, you can put it right for everyone.")
        button = Button(tr("Correct this"), Choice.CORRECT, message.author, post.ids[0])
        world.requests.append(Announce(post.persona, room.place, text, (button,)))


def note_fate(world: World, room: Room, post: Post, fate: Fate) -> None:
    """Records that a moderator deleted or corrected a post."""
    with _changing(world, room, post):
        post.fate, post.rejected = fate, True


def on_help_rated(world: World, event: HelpRated) -> None:
    if (post := post_of(world, event.place.key, event.message)) and post.fate is Fate.STANDS:
        with _changing(world, world.room(event.place), post):
            post.fate, post.unanswered = Fate.SOLVED if event.solved else Fate.NOT_IT, not event.solved
            post.likes, post.dislikes = post.likes + event.solved, post.dislikes + (not event.solved)


def tidy(world: World) -> None:
    """Drops old posts, and has the weekly reviews posted that are due."""
    for key, reception in list(world.receptions.items()):
        if world.now - reception.posts[0].at > KEPT_S:
            reception.posts = [post for post in reception.posts if world.now - post.at <= KEPT_S]
            world.to_commit.add(("reception", key))
        if not reception.posts:
            del world.receptions[key]
    for server in world.servers.values():
        if server.posts_review and server.alerts_channel and world.now - server.review_posted_at >= REVIEW_EVERY_S:
            server.review_posted_at = world.now
            world.commit_server(server)
            world.requests.append(PostReview(server.id))


def _vote(world: World, room: Room, post: Post, member: int, likes: bool, by_moderator: bool) -> None:
    """Counts one member for or against a post. It weighs fully once another agrees, on it or the last like it."""
    if not _is_first(post, likes, member):
        return
    lone_voters, voter = world.receptions[room.key].voters, hash((post.kind, member))
    is_seconded = bool(post.likes if likes else post.dislikes)
    if not is_seconded:
        is_seconded, lone_voters[post.kind, likes] = lone_voters.get((post.kind, likes), voter) != voter, voter
    if likes:
        post.likes, post.praised = post.likes + 1, post.praised or is_seconded
    else:
        post.dislikes, post.rejected = post.dislikes + 1, post.rejected or is_seconded or by_moderator


def _is_first(post: Post, sign: object, member: int) -> bool:
    is_first = (voter := hash((sign, member))) not in post.voters
    post.voters.add(voter)
    return is_first


@contextmanager
def _changing(world: World, room: Room, post: Post) -> Iterator[None]:
    """Keeps the day's statistics in step with a change to a post, and saves it."""
    was_bad, was_good = post.went_badly, bool(post.likes) and not post.went_badly
    yield
    day = world.tally(room, post.at)
    day.disliked += post.went_badly - was_bad
    day.liked += (bool(post.likes) and not post.went_badly) - was_good
    if post.went_badly and post.action.rules.unprompted and room.state.answer_deadlines:
        day.stop_waiting(room.state.answer_deadlines[-1])
    world.to_commit.add(("reception", room.key))
