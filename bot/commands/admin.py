"""What /mood, /channel, /snooze, /why, /help and /stats do. Each returns the text to show."""

import asyncio
from collections.abc import Iterable, Mapping
from datetime import timedelta
from difflib import get_close_matches

from bot.base.durations import HOUR_S, parse_duration
from bot.base.errors import UserError
from bot.base.translation import joined, labelled, tr
from bot.commands.friends import Friends
from bot.commands.privacy import Privacy
from bot.commands.stats import DAYS, Chart, Week, describe_reception, describe_week, draw_chart
from bot.config.settings import Mode
from bot.domain.events import Pause, SetMode, SetMood, SetPause
from bot.domain.notices import timestamp
from bot.domain.place import Place
from bot.engine.gates.availability import State
from bot.engine.views import RoomView
from bot.explain import FormatTime, describe_habits, describe_mode, describe_mood, describe_room, mood_name, silenced
from bot.llm.spending import utc_day
from bot.runtime.runner import Runner
from bot.text.times.other_languages import length_in_english

AUTO = "auto"
DEFAULT_SNOOZE_S = HOUR_S


class Commands:
    def __init__(self, runner: Runner, when: FormatTime = timestamp) -> None:
        self._runner = runner
        self._when = when
        self.friends = Friends(runner)
        self.privacy = Privacy(runner)

    def mood_names(self) -> list[str]:
        return [*sorted(self._runner.config.moods), AUTO]

    async def mood(self, place: Place, persona: str, name: str | None, duration: str | None) -> str:
        if name is not None:
            chosen = choice(name, self.mood_names())
            duration_s = _duration_s(duration) if duration else None
            await self._runner.apply(SetMood(place.server, persona, None if chosen == AUTO else chosen, duration_s))
        elif duration:
            raise UserError(tr("Name the mood that should last that long."))
        view = self._view(place).personas[persona]
        return f"{describe_mood(view, self._when)}\n{describe_habits(view.temperament)}"

    async def channel(self, place: Place, mode: str | None) -> str:
        if mode is not None:
            chosen = choice(mode, [*Mode, "default"])
            new_mode = None if chosen == "default" else Mode(chosen)
            await self._runner.apply(SetMode(place.server, place.channel, new_mode, greet_in=place))
        return describe_mode(self._view(place))

    async def snooze(self, place: Place, duration: str | None, server_wide: bool, do_not_disturb: bool) -> str:
        channel = 0 if server_wide else place.channel
        if duration and duration.strip().lower() == "off":
            await self._runner.apply(SetPause(place.server, channel, None))
            if {view.state for view in self._view(place).personas.values()} & {State.SNOOZED, State.DO_NOT_DISTURB}:
                return tr(
                    "Lifted here, but a wider pause still holds. Lift it where it was set, or with `server_wide`."
                )
            return tr("The pause is lifted in this server.") if server_wide else tr("The pause is lifted here.")
        duration_s = _duration_s(duration) if duration else None if do_not_disturb else DEFAULT_SNOOZE_S
        pause = Pause.DO_NOT_DISTURB if do_not_disturb else Pause.SNOOZE
        await self._runner.apply(SetPause(place.server, channel, pause, duration_s))
        lines = [
            tr("I won't speak, even when mentioned.") if do_not_disturb else tr("I'll only answer when spoken to.")
        ]
        lines += [tr("That holds in the whole server.") if server_wide else tr("That holds in this channel.")]
        if duration_s:
            return joined(
                *lines, tr("That lasts until {time}.", time=self._when(self._runner.clock.now() + duration_s))
            )
        lift = f"`/snooze duration:off{' server_wide:True' * server_wide}`"
        return joined(*lines, tr("{command} lifts it.", command=lift))

    def why(self, place: Place, member: int = 0, roles: Iterable[int] = ()) -> str:
        return describe_room(self._view(place), self._when, self._unread(place, member, roles))

    def help(self, place: Place, persona: str, member: int, roles: Iterable[int], for_admins: Mapping[str, str]) -> str:
        """Returns the /help text. `for_admins` maps the admin commands that this member may use to descriptions."""
        view = self._view(place)
        own, unread = view.personas[persona], self._unread(place, member, roles)
        can, cannot = self._runner.services.gatherer.abilities(place, persona)
        if stop := silenced(view, own, self._when, unread):
            can = [ability for ability in can if ability.command]
        if self._runner.engine.is_opted_out(member):
            can = [ability for ability in can if ability.command not in ("/remember", "/friend")]  # they would refuse
        lines = [tr("I'm **{name}**, an AI chat bot.", name=own.name), stop, tr("**What I do here**")]
        lines += [f"- {ability.words}{f' `{ability.command}`' if ability.command else ''}" for ability in can]
        lines += [cannot, tr("**For you as an admin or moderator**") if for_admins else ""]
        in_menu = tr("- To put a message of mine right, open its menu and choose Apps > Correct this.")
        lines += [labelled(f"- `/{name}`", tr(does)) if does else in_menu for name, does in for_admins.items()]
        return "\n".join(filter(None, lines))

    async def stats(self, server: int) -> tuple[str, Chart | None]:
        engine, spending, now = self._runner.engine, self._runner.services.spending, self._runner.clock.now()
        spent = await spending.days(server, utc_day(now) - timedelta(DAYS - 1))
        view = engine.server_view(server)
        week = Week.ending(view.day.ordinal(now), engine.tally_of(server))
        reception = describe_reception(view.day.ordinal(now), engine.tally_of(server))
        text = describe_week(week, now, spent, spending.today(server), view.talkativeness, reception)
        return text, None if week.is_empty else await asyncio.to_thread(draw_chart, week, now)

    def _unread(self, place: Place, member: int, roles: Iterable[int]) -> str:
        engine = self._runner.engine
        if engine.is_opted_out(member):
            return tr("I do not read your messages, because you opted out. `/me optin` ends that.")
        ignore = engine.policy_of(place).rules.ignore
        ignored = member in ignore.members or not ignore.roles.isdisjoint(roles)
        return (
            tr("I do not read your messages, because you or a role of yours are on my ignore list.") if ignored else ""
        )

    def _view(self, place: Place) -> RoomView:
        return self._runner.engine.room_view(place, self._runner.clock.now())


def choice(typed: str, choices: list[str]) -> str:
    """Returns the choice that was typed, or raises UserError naming the nearest. Autocomplete does not validate."""
    named = {mood_name(each).casefold(): each for each in choices} | {each: each for each in choices}
    if (chosen := typed.strip().casefold()) in named:
        return named[chosen]
    hints = [tr("Did you mean {choice}?", choice=each) for each in get_close_matches(chosen, named, n=1)]
    listed = tr("Choose from {choices}.", choices=", ".join(map(mood_name, choices)))
    raise UserError(joined(tr("I don't know that one."), *hints, listed))


def _duration_s(typed: str) -> float:
    if typed.strip().isdigit():
        raise UserError(tr("Is that {number}m or {number}h? Give the duration a unit.", number=typed.strip()))
    try:
        duration_s = parse_duration(length_in_english(typed))
    except ValueError:
        raise UserError(tr("I cannot read that duration. Write it like `30m`, `2h` or `3d`, up to a year.")) from None
    if not duration_s:
        raise UserError(tr("The duration must be more than nothing."))
    return duration_s
