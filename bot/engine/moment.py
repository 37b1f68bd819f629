"""What a gate is asked about."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.config.persona import Persona
from bot.config.settings import Mode, Rules
from bot.engine.brief import Action
from bot.engine.decision import Refusal
from bot.engine.room import Room
from bot.engine.temperament import Temperament
from bot.engine.wish import Intent, Wish
from bot.engine.world import World


@dataclass(slots=True)
class Moment:
    world: World
    room: Room
    wish: Wish
    now: float
    rules: Rules
    temperament: Temperament
    opener: bool  # it would start something, rather than take part in live talk
    shadow: bool
    intent: Intent | None  # set when a finished draft is checked again

    @classmethod
    def of(cls, world: World, room: Room, wish: Wish, intent: Intent | None = None) -> "Moment":
        if wish.action in (Action.REPLY, Action.JOIN, Action.FOMO):
            opener = False
        else:
            opener = wish.action is not Action.ENGAGE or not room.signals.is_live(world.now)
        shadow = wish.unprompted and room.policy.mode is Mode.SHADOW
        temperament = world.temperament(room, wish.persona)
        return cls(world, room, wish, world.now, room.policy.rules, temperament, opener, shadow, intent)

    @property
    def persona(self) -> Persona:
        return self.world.config.personas[self.wish.persona]

    def other_intents(self) -> list[Intent]:
        """Unprompted messages being written elsewhere. They hold their share of the budget until they end."""
        return [
            other
            for other in self.world.intents.values()
            if other is not self.intent and other.wish.unprompted and not other.committed
        ]


Gate = Callable[[Moment], Refusal | None]
