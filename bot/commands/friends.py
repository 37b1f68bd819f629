"""What /friend does. Each returns the text to show."""

from dataclasses import replace

from babel import Locale

from bot.base.errors import UserError
from bot.base.translation import all_of, current_language, language_name, mark, tr
from bot.config.persona import Relationship
from bot.config.settings import BackoffPolicy, Mode
from bot.domain.events import SetFriend
from bot.domain.member import Terms
from bot.domain.notices import FRIEND_ENDED, pace_words
from bot.domain.place import Place, dm_place
from bot.engine.gates.cadence import cadence_of
from bot.engine.state.friend import Friend
from bot.runtime.runner import Runner

MOST_ROOMS = 25
RELATIONSHIPS = {
    Relationship.INSEPARABLE: mark("Inseparable"),
    Relationship.CLOSE_FRIEND: mark("Close friend"),
    Relationship.FRIEND: mark("Friend"),
    Relationship.JUST_MET: mark("Just met"),
}


class Friends:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def terms(self, persona: str, member: int) -> Terms | None:
        friend = self._runner.engine.friends_of(member).get(persona)
        return friend.terms if friend else None

    def is_paused(self, persona: str, member: int) -> bool:
        friend = self._runner.engine.friends_of(member).get(persona)
        return friend is not None and friend.paused

    def cadence_words(self, persona: str, relationship: Relationship, slowness: int = 1) -> str:
        return pace_words(cadence_of(self._runner.config.personas[persona], relationship, slowness))

    def describe(self, place: Place, persona: str, member: int) -> str:
        personas, friends = self._runner.config.personas, self._runner.engine.friends_of(member)
        if persona in friends:
            lines = self._present_terms(place, friends[persona])
        else:
            name = self._runner.engine.persona_in(persona, place.server).name
            lines = [tr("Invite {name}, an AI bot, to text you first. Until you do, it never will.", name=name)]
        if others := [personas[other].name for other in friends if other != persona and other in personas]:
            lines.append(tr("Already your friends: {names}.", names=all_of(others)))
        return "\n".join(lines)

    async def set(self, persona: str, member: int, terms: Terms) -> str:
        engine = self._runner.engine
        if engine.is_opted_out(member):
            raise UserError(tr("You have opted out, so I could not read your answers. Use `/me optin` first."))
        if not engine.policy_of(dm_place(persona, member)).rules.actions.check_in:
            raise UserError(tr("Whoever runs me has switched off texting first."))
        if len(terms.rooms) > MOST_ROOMS:
            raise UserError(
                tr(
                    "You have allowed {most_rooms} channels, which is the most. Take one away first.",
                    most_rooms=MOST_ROOMS,
                )
            )
        before, reminders = self.terms(persona, member), self._runner.services.reminders
        await self._runner.apply(SetFriend(persona, member, replace(terms, locale=current_language.get())))
        # The zone that they named last holds for their reminders too.
        if (not before or before.timezone != terms.timezone) and (await reminders.about(member)).timezone:
            await reminders.keep_zone(member, terms.timezone)
        if before:
            return tr("Saved.")
        return tr(
            "We're on! DM me about what you're up to: I only text first when I have something of yours to pick up."
        )

    async def resume(self, persona: str, member: int) -> str:
        if not (terms := self.terms(persona, member)):
            return tr("That friendship has ended. `/friend` starts it again.")
        await self._runner.apply(SetFriend(persona, member, terms))
        return tr("Okay, I'll go on texting you first now and then.")

    async def end(self, persona: str, member: int) -> str:
        await self._runner.apply(SetFriend(persona, member, None))
        return tr(FRIEND_ENDED)

    def _present_terms(self, place: Place, friend: Friend) -> list[str]:
        terms, name = friend.terms, self._runner.engine.persona_in(friend.persona, place.server).name
        if friend.dms_closed:
            return [
                tr(
                    "**{name} has stopped texting you, because Discord refused a DM.** Allow direct messages from a "
                    "server that you share, then change any setting here to start again.",
                    name=name,
                )
            ]
        if friend.paused:
            return [
                tr("**{name} has paused texting you first, as you seemed to ask.** Press Resume, or End.", name=name)
            ]
        lines = [
            tr("You and {name}: **{relationship}**.", name=name, relationship=tr(RELATIONSHIPS[terms.relationship])),
            self.cadence_words(friend.persona, terms.relationship, terms.slowness),
            tr("I keep within {hours} ({zone}).", hours=terms.texting_day.hours, zone=terms.timezone),
            tr("After three unanswered, I am silent until you write.")
            if terms.policy is BackoffPolicy.UNTIL_ANSWERED
            else tr("After three unanswered, I am silent until the next morning."),
            tr('Tell me "less often", "only mornings" or "stop" at any time.'),
        ]
        if terms.language:
            lines.append(tr("You are practising {language}.", language=practised_name(terms.language)))
        if place.key in terms.rooms and self._runner.engine.policy_of(place).mode is Mode.ACTIVE:
            lines.append(tr("I may also write to you here."))
        elif place.key in terms.rooms:
            lines.append(tr("I may also write to you here, once an admin makes this channel active."))
        return lines


def practised_name(language: str) -> str:
    """Translates the English name of a language that can be practised."""
    code = next(code for code, name in Locale("en").languages.items() if name == language)
    return language_name(code, current_language.get())
