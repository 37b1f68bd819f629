"""Reading lines from a keyboard or a pipe, and acting on them."""

import asyncio
import sys

from bot.base.durations import parse_duration
from bot.base.errors import UserError
from bot.commands.admin import Commands, choice
from bot.commands.offers import press
from bot.config.bundle import Config
from bot.config.persona import Relationship
from bot.delivery import MESSAGE_LIMIT
from bot.domain.decision import Reason
from bot.domain.events import Presence, Status
from bot.domain.member import Asker, CancelReminder, ListReminders, Terms
from bot.runtime.startup import open_runner
from bot.terminal.demo import play_demo
from bot.terminal.room import SERVER, YOU, TerminalRoom
from bot.terminal.screen import Screen

HELP = """\
Type to talk. Once others are in the room, use the bot's name to address it.
  /demo                watch it among some made-up members
  ana: hello           speak as another member
  /skip 30m            let time pass
  /play ana Celeste    a member starts a game
  /dm                  move to a DM with it, or back
  /friend [level|off]  let it text you first; tell it some news, then /skip 2d
  /remind [cancel N]   your reminders; set one by saying "remind me in 20m to stretch"
  /press 1             press a button; for a new time, add that: /press 1 9pm
  /me                  what it remembers of you
  /mood [name] [time]  /why  /channel [mode]  /snooze [time|off]  /help  /quit"""


class Session:
    def __init__(self, room: TerminalRoom) -> None:
        self._room = room
        self._commands = Commands(room.runner, room.when)

    async def enter(self, line: str) -> bool:
        """Handles one line of input, a command or a message. Returns False on /quit or /exit."""
        line = line.strip()
        if line in ("/quit", "/exit"):
            return False
        try:
            if len(line) > 2 * MESSAGE_LIMIT:
                raise UserError(f"That line is over {2 * MESSAGE_LIMIT} characters, the most that Discord takes.")
            if line.startswith("/"):
                name, _, rest = line[1:].partition(" ")
                if answer := await self._command(name.lower(), rest.strip()):
                    self._room.screen.note(answer)
            elif line:
                self._room.post(*self._room.split_speaker(line))
        except UserError as error:
            self._room.screen.note(str(error))
        return True

    async def _command(self, name: str, rest: str) -> str | None:
        room, commands = self._room, self._commands
        first, _, others = rest.partition(" ")
        match name:
            case "mood":
                return await commands.mood(room.channel, room.persona, first or None, others or None)
            case "why":
                return commands.why(room.place)
            case "channel":
                return await commands.channel(room.channel, rest or None)
            case "snooze":
                return await commands.snooze(room.channel, rest or None, server_wide=False, do_not_disturb=False)
            case "skip":
                try:
                    duration_s = parse_duration(rest or "10m")
                except ValueError as error:
                    raise UserError(f"{error}.") from None
                await room.skip(duration_s)
                return f"It is now {room.when(room.runner.clock.now())}."
            case "play" if others:
                room.runner.submit(Presence(SERVER, room.member(first), Status.ONLINE, game=others))
                return f"{first} is playing {others}. It only greets members who have talked with it."
            case "dm":
                room.in_dm = not room.in_dm
                return "You are in a DM with it." if room.in_dm else "You are back in the channel."
            case "friend":
                return await self._befriend(rest)
            case "remind" if rest in ("", "list"):
                return (await room.runner.favours.handle(ListReminders(self._asker(), anywhere=True))).text
            case "remind" if first == "cancel":
                return (await room.runner.favours.handle(CancelReminder(self._asker(), others, anywhere=True))).text
            case "remind":
                room.post(
                    YOU, f"@{room.runner.config.personas[room.persona].name} remind me {rest.removeprefix('me ')}"
                )
                return None
            case "me" if rest in ("", "show"):
                return await commands.privacy.show(room.place, room.member(YOU))
            case "me":
                return "That works only on Discord. Here, all is forgotten when you leave."
            case "press":
                return await self._press(first, others)
            case "demo":
                await play_demo(room)
                return None
        return HELP if name == "help" else f"Only these commands work in the terminal.\n{HELP}"

    def _asker(self) -> Asker:
        return Asker(self._room.persona, self._room.place, self._room.member(YOU))

    async def _press(self, number: str, time: str) -> str:
        """Presses a button of the latest offer, acting as the member whom it is for."""
        persona, buttons = self._room.screen.offer
        if not (button := {str(at): each for at, each in enumerate(buttons, 1)}.get(number)):
            raise UserError("No button of that number is on offer.")
        if button.choice.asks_for_a_time and not time:
            raise UserError(f"Add the new time, like /press {number} 9pm.")
        asker = Asker(persona, self._room.place, button.member or self._room.member(YOU))
        outcome = await press(self._room.runner, asker, button, time)
        if not (outcome.question or button.choice.answers_privately):
            self._room.screen.offer = persona, outcome.buttons
        return outcome.text

    async def _befriend(self, level: str) -> str:
        room, friends = self._room, self._commands.friends
        chosen = choice(level.replace(" ", "_") or Relationship.CLOSE_FRIEND, [*Relationship, "off"])
        if chosen == "off":
            return await friends.end(room.persona, room.member(YOU))
        room.in_dm = True
        zone = room.runner.engine.server_view(SERVER).timezone
        await friends.set(room.persona, room.member(YOU), Terms(Relationship(chosen), zone.key))
        return f"{friends.describe(room.place, room.persona, room.member(YOU))}\nYou are now in a DM with it."


async def chat(config: Config) -> bool:
    """Runs the terminal chat until it ends. Returns whether the model answered whenever it was asked."""
    screen = Screen(config)
    async with open_runner(config, screen, live=False) as runner:
        await runner.services.reader.prepare()  # or its progress bar would break into the chat
        room = TerminalRoom(runner, screen)
        await (_from_keyboard(room) if sys.stdin.isatty() else _from_pipe(room))
    return {Reason.MODEL_FAILED, Reason.SPEND_CAP, Reason.OVERLOADED}.isdisjoint(made.reason for made in room.decisions)


async def _from_pipe(room: TerminalRoom) -> None:
    session = Session(room)
    while (line := await asyncio.to_thread(sys.stdin.buffer.readline)) and await session.enter(
        line.decode("utf-8-sig", "replace")
    ):
        await room.await_answers()


async def _from_keyboard(room: TerminalRoom) -> None:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.patch_stdout import patch_stdout

    session = Session(room)
    prompt: PromptSession[str] = PromptSession("> ", bottom_toolbar=room.status, refresh_interval=0.5)
    room.screen.note(HELP)
    with patch_stdout(raw=True):
        try:
            while await session.enter(await prompt.prompt_async()):
                pass
        except (EOFError, KeyboardInterrupt):
            pass
