"""What /friend does. Each returns the text to show."""

from bot.base.errors import UserError
from bot.config.persona import Relationship
from bot.config.settings import BackoffPolicy, Mode
from bot.domain.events import SetFriend
from bot.domain.member import Terms
from bot.domain.notices import FRIEND_ENDED, pace_words
from bot.domain.place import Place, dm_place
from bot.engine.gates.cadence import STOP_AFTER, cadence_of
from bot.engine.state.friend import Friend
from bot.runtime.runner import Runner

MOST_ROOMS = 25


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
            lines = [f"Invite {name}, an AI bot, to text you first. Until you do, it never will."]
        if others := [personas[other].name for other in friends if other != persona and other in personas]:
            lines.append(f"Already your friends: {', '.join(others)}.")
        return "\n".join(lines)

    async def set(self, persona: str, member: int, terms: Terms) -> str:
        engine = self._runner.engine
        if engine.is_opted_out(member):
            raise UserError("You have opted out, so I could not read your answers. Use `/me optin` first.")
        if not engine.policy_of(dm_place(persona, member)).rules.actions.check_in:
            raise UserError("Whoever runs me has switched off texting first.")
        if len(terms.rooms) > MOST_ROOMS:
            raise UserError(f"You have allowed {MOST_ROOMS} channels, which is the most. Take one away first.")
        before, reminders = self.terms(persona, member), self._runner.services.reminders
        await self._runner.apply(SetFriend(persona, member, terms))
        # The zone that they named last holds for their reminders too.
        if (not before or before.timezone != terms.timezone) and (await reminders.about(member)).timezone:
            await reminders.keep_zone(member, terms.timezone)
        if before:
            return "Saved."
        return "We're on! DM me about what you're up to: I only text first when I have something of yours to pick up."

    async def resume(self, persona: str, member: int) -> str:
        if not (terms := self.terms(persona, member)):
            return "That friendship has ended. `/friend` starts it again."
        await self._runner.apply(SetFriend(persona, member, terms))
        return "Okay, I'll go on texting you first now and then."

    async def end(self, persona: str, member: int) -> str:
        await self._runner.apply(SetFriend(persona, member, None))
        return FRIEND_ENDED

    def _present_terms(self, place: Place, friend: Friend) -> list[str]:
        terms, name = friend.terms, self._runner.engine.persona_in(friend.persona, place.server).name
        if friend.dms_closed:
            return [
                f"**{name} has stopped texting you, because Discord refused a DM.** Allow direct messages from a "
                "server that you share, then change any setting here to start again."
            ]
        if friend.paused:
            return [f"**{name} has paused texting you first, as you seemed to ask.** Press Resume, or End."]
        resumes = "until you write" if terms.policy is BackoffPolicy.UNTIL_ANSWERED else "until the next morning"
        lines = [
            f"You and {name}: **{terms.relationship.replace('_', ' ')}**. It texts first "
            f"{self.cadence_words(friend.persona, terms.relationship, terms.slowness)}, "
            f"within {terms.texting_day.hours} ({terms.timezone}). "
            f"After {STOP_AFTER} unanswered it is silent {resumes}.",
            'Tell it "less often", "only mornings" or "stop" at any time.',
        ]
        if terms.language:
            lines.append(f"You are practising {terms.language}.")
        if place.key in terms.rooms:
            active = self._runner.engine.policy_of(place).mode is Mode.ACTIVE
            lines.append(
                f"It may also write to you here{'' if active else ', once an admin makes this channel active'}."
            )
        return lines
