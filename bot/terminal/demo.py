"""`/demo`: plays scripted chat by made-up members, to show a newcomer how the bot behaves with its model."""

from pathlib import Path

import yaml

from bot.base.durations import HOUR_S, MINUTE_S
from bot.domain.decision import Action, Outcome
from bot.domain.events import Reaction, SetMood
from bot.terminal.room import SERVER, TerminalRoom

MOOD = "bubbly"
QUESTION = "@{name} what can I make with eggs and leftover rice?"
WAIT_S = 15 * MINUTE_S


async def play_demo(room: TerminalRoom) -> None:
    runner, room.in_dm = room.runner, False
    is_small = runner.services.model.small
    await runner.apply(SetMood(SERVER, room.persona, MOOD))
    await _skip_to_daytime(room, 4 * HOUR_S)
    room.screen.note(f"The mood is now {MOOD}. Some members start talking.")
    script = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    for part in (*(() if is_small else script["capable_model"]), *script["any_model"]):
        await _until(room, set(map(Action, part["actions"])), part["scenes"])
        await room.skip(WAIT_S)
    _say(room, "ben", QUESTION.format(name=runner.config.personas[room.persona].name))
    await room.await_answers()
    if is_small:
        room.screen.note("A capable model would also join the talk, and answer questions that nobody else does.")
    room.screen.note("That was the demo. Try /why or /mood shy. With others in the room, use its name to talk to it.")


def _say(room: TerminalRoom, name: str, text: str) -> None:
    room.screen.say(name, text)
    room.post(name, text)


async def _until(room: TerminalRoom, actions: set[Action], scenes: list[list[str]]) -> None:
    """Plays the scenes in turn, until one brings about any of the actions."""
    start = len(room.decisions)
    for scene in scenes:
        await _skip_to_daytime(room, HOUR_S)
        for line in scene:
            _say(room, *line.split(": ", 1))
            await room.skip(8)
        end = room.runner.clock.now() + WAIT_S
        while room.runner.clock.now() < end:
            last_sent = room.screen.last_sent
            await room.skip(30)
            if room.screen.last_sent != last_sent:  # if nobody responded, it would back off for the rest of the demo
                room.screen.note("cleo reacted with 👍")
                room.runner.submit(Reaction(room.channel, room.screen.last_sent, room.member("cleo"), "👍"))
            if any(made.action in actions and made.outcome is Outcome.SPOKE for made in room.decisions[start:]):
                return


async def _skip_to_daytime(room: TerminalRoom, needed_s: float) -> None:
    """Skips to the next morning unless `needed_s` of waking hours remain, as the bot starts nothing at night."""
    day = room.runner.engine.server_view(SERVER).day
    now = room.runner.clock.now()
    if not (day.is_awake(now) and day.is_awake(now + needed_s)):
        room.screen.note("Skipping to the morning, as it starts nothing at night.")
        await room.skip(day.next_morning(now) - now)
