"""The context that is passed to every gate."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.config.persona import Persona
from bot.config.settings import Mode, Rules
from bot.domain.decision import Frequency, Refusal
from bot.engine.state.policy import Temperament
from bot.engine.state.room import PendingMessage, Proposal, Room
from bot.engine.state.world import World


@dataclass(slots=True)
class GateContext:
    world: World
    room: Room
    proposal: Proposal
    now: float
    rules: Rules
    temperament: Temperament
    opener: bool  # it would start something, rather than take part in live talk
    shadow: bool
    pending: PendingMessage | None  # set when a finished draft is checked again

    @classmethod
    def of(cls, world: World, room: Room, proposal: Proposal, pending: PendingMessage | None = None) -> "GateContext":
        opens = proposal.rules.opener
        opener = opens is Frequency.ALWAYS or (opens is Frequency.SOMETIMES and not room.signals.is_live(world.now))
        shadow = proposal.unprompted and room.policy.mode is Mode.SHADOW
        temperament = world.temperament(room, proposal.persona)
        return cls(world, room, proposal, world.now, room.policy.rules, temperament, opener, shadow, pending)

    @property
    def persona(self) -> Persona:
        return self.world.persona(self.proposal.persona, self.room.place.server)

    def other_pending(self) -> list[PendingMessage]:
        """The other unprompted messages still being written. Each reserves its share of the budget."""
        return [
            other
            for other in self.world.pending.values()
            if other is not self.pending and other.proposal.unprompted and not other.committed
        ]


Gate = Callable[[GateContext], Refusal | None]
