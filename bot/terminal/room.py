"""The terminal chat's simulated channel and DM: their members, messages and virtual clock."""

import re
from datetime import datetime

from bot.base.durations import format_duration
from bot.config.settings import Mode
from bot.domain.decision import Decision, Outcome
from bot.domain.events import Message, Presence, SetMode, Status
from bot.domain.place import Place, channel_key, dm_place
from bot.domain.requests import Report
from bot.report_words import describe
from bot.runtime.runner import Runner
from bot.terminal.screen import Screen

SERVER = CHANNEL = 1
YOU = "you"


class TerminalRoom:
    def __init__(self, runner: Runner, screen: Screen) -> None:
        self.runner = runner
        self.screen = screen
        self.channel = Place(channel_key(CHANNEL), frozenset(runner.config.personas), SERVER, CHANNEL)
        self.in_dm = False
        self.persona = next(iter(runner.config.personas))
        self.decisions: list[Decision] = []
        self._members: dict[str, int] = {}
        screen.when = self.when
        runner.observers.append(self._on_report)
        runner.submit(SetMode(SERVER, CHANNEL, Mode.ACTIVE))

    @property
    def place(self) -> Place:
        return dm_place(self.persona, self.member(YOU)) if self.in_dm else self.channel

    def when(self, at: float) -> str:
        return f"{datetime.fromtimestamp(at, self.runner.engine.server_view(SERVER).timezone):%a %H:%M}"

    def member(self, name: str) -> int:
        """Returns the member id for a name. A new name is registered, and reported as online."""
        if name.lower() not in self._members:
            member = self._members[name.lower()] = len(self._members) + 1
            self.runner.submit(Presence(SERVER, member, Status.ONLINE, baseline=True))
        return self._members[name.lower()]

    def split_speaker(self, line: str) -> tuple[str, str]:
        """Splits `ana: hi` into speaker and text. With a persona's name, or in a DM, the whole line is the user's."""
        match = re.fullmatch(r"(\w{1,32}):\s++(.+)", line)
        personas = {persona.name.lower() for persona in self.runner.config.personas.values()}
        return (match[1], match[2]) if match and not self.in_dm and match[1].lower() not in personas else (YOU, line)

    def post(self, name: str, text: str) -> None:
        author = self.member(name)
        personas = self.runner.config.personas
        mentions = {preset for preset, persona in personas.items() if f"@{persona.name}".lower() in text.lower()}
        if not mentions and list(self._members) == [YOU]:
            # Alone in the room, you can only be talking to the bot.
            named = (preset for preset, persona in personas.items() if persona.name.lower() in text.lower())
            mentions = {next(named, self.persona)}
        message, now = next(self.screen.message_ids), self.runner.clock.now()
        self.runner.submit(Message(message, self.place, now, author, name, text, mentions=frozenset(mentions)))

    async def skip(self, duration_s: float) -> None:
        await self.runner.run_until(self.runner.clock.now() + duration_s)

    async def await_answers(self) -> None:
        await self.runner.settle()
        while self.runner.engine.owes_answer(self.place):
            await self.runner.run_until(self.runner.engine.next_due())

    def status(self) -> str:
        view = self.runner.engine.room_view(self.place, self.runner.clock.now())
        needs, state = view.personas[self.persona].temperament, view.personas[self.persona].state
        quiet = format_duration(view.silence_s) if self._members and view.silence_s < float("inf") else "-"
        signals = (
            f"{self.when(view.now)} · {needs.name} · {state} · momentum {view.momentum:.2f}/"
            f"{needs.momentum_bar:.2f} · messages {view.messages_since}/{needs.join_messages} · "
            f"voices {view.voices} · "
            f"quiet {quiet}/{format_duration(needs.silence_s)}"
        )
        if self.runner.engine.is_writing():
            return f"{signals}\n{self.screen.typing or 'It'} is writing…"
        latest = view.waiting or (self.decisions[-1] if self.decisions else None)
        return f"{signals}\n{f'It {describe(latest)}' if latest else 'No decision yet.'}"

    def _on_report(self, report: Report) -> None:
        decision = report.decision
        self.decisions.append(decision)
        if decision.unprompted or decision.outcome is not Outcome.SPOKE:
            name = self.runner.config.personas[decision.persona].name
            self.screen.note(f"[{self.when(decision.at)}] {name} {describe(decision)}")
