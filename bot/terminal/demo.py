"""`/demo`: plays scripted chat by made-up members, to show a newcomer how the bot behaves with its model."""

from itertools import cycle, islice

from bot.base.durations import HOUR_S, MINUTE_S
from bot.domain.actions import Action
from bot.domain.decision import Outcome
from bot.domain.events import Reaction, SetMood
from bot.terminal.room import SERVER, TerminalRoom

MOOD = "bubbly"
TRIES = 8  # a roll can fail, the hourly cap may be reached, and the model may have nothing to say
Scene = tuple[tuple[str, str], ...]
QUESTION = "@{name} what can I make with eggs and leftover rice?"
NEWCOMER: tuple[Scene, ...] = (
    (("dev", "hi everyone, I'm new here, I mostly play chess and bake"),),
    (("eli", "hello all, just joined, I'm learning the guitar"),),
)
GOOD_NEWS: tuple[Scene, ...] = (
    (("ana", "I passed my driving test today!"),),
    (("ben", "I just got the job at the library!"),),
)
PET: tuple[Scene, ...] = (
    (("cleo", "look at this sleepy kitten"),),
    (("ana", "our puppy fell asleep in my shoe"),),
)
LIVELY: tuple[Scene, ...] = (
    (
        ("ana", "I tried baking sourdough this weekend"),
        ("ben", "oh nice, how did it go"),
        ("ana", "flat as a frisbee, and the dough was all runny after a night on the counter"),
        ("cleo", "my first three loaves were bricks too"),
        ("ben", "bread is harder than it looks"),
        ("ana", "no idea what I did wrong"),
    ),
    (
        ("ben", "we should do a movie night soon"),
        ("ana", "yes please, something funny this time"),
        ("cleo", "I vote for an old space movie"),
        ("ben", "the worse the special effects the better"),
        ("ana", "I can't think of a single one though"),
    ),
)
LEFT_OPEN: tuple[Scene, ...] = (
    (("ben", "does anyone know how many minutes a soft-boiled egg needs?"),),
    (("cleo", "anyone know which planet is closest to the sun?"),),
)
FOR_ANY_MODEL = ((Action.WELCOME, NEWCOMER), (Action.CHEER, GOOD_NEWS), (Action.CHEER, PET))
FOR_A_CAPABLE_MODEL = ((Action.JOIN, LIVELY), (Action.ANSWER, LEFT_OPEN))
WAIT_S = 15 * MINUTE_S


async def play_demo(room: TerminalRoom) -> None:
    runner, room.in_dm = room.runner, False
    is_small = runner.services.model.small
    await runner.apply(SetMood(SERVER, room.persona, MOOD))
    await _skip_to_daytime(room, 4 * HOUR_S)
    room.screen.note(f"The mood is now {MOOD}. Some members start talking.")
    for action, scenes in (*(() if is_small else FOR_A_CAPABLE_MODEL), *FOR_ANY_MODEL):
        await _until(room, action, scenes)
        await room.skip(WAIT_S)
    _say(room, "ben", QUESTION.format(name=runner.config.personas[room.persona].name))
    await room.await_answers()
    if is_small:
        room.screen.note("A capable model would also join the talk, and answer questions that nobody else does.")
    room.screen.note("That was the demo. Try /why, or /mood shy and talk on.")


def _say(room: TerminalRoom, name: str, text: str) -> None:
    room.screen.say(name, text)
    room.post(name, text)


async def _until(room: TerminalRoom, action: Action, scenes: tuple[Scene, ...]) -> None:
    """Plays the scenes in turn, until one brings about the action."""
    start = len(room.decisions)
    for scene in islice(cycle(scenes), TRIES):
        await _skip_to_daytime(room, HOUR_S)
        for name, text in scene:
            _say(room, name, text)
            await room.skip(8)
        end = room.runner.clock.now() + WAIT_S
        while room.runner.clock.now() < end:
            last_sent = room.screen.last_sent
            await room.skip(30)
            if room.screen.last_sent != last_sent:  # if nobody responded, it would back off for the rest of the demo
                room.screen.note("cleo reacted with 👍")
                room.runner.submit(Reaction(room.channel, room.screen.last_sent, room.member("cleo"), "👍"))
            if any(made.action is action and made.outcome is Outcome.SPOKE for made in room.decisions[start:]):
                return


async def _skip_to_daytime(room: TerminalRoom, needed_s: float) -> None:
    """Skips to the next morning unless `needed_s` of waking hours remain, as the bot starts nothing at night."""
    day = room.runner.engine.server_view(SERVER).day
    now = room.runner.clock.now()
    if not (day.is_awake(now) and day.is_awake(now + needed_s)):
        room.screen.note("Skipping to the morning, as it starts nothing at night.")
        await room.skip(day.next_morning(now) - now)
