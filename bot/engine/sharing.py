"""The `share` trigger. Whether an item fits is found out when it is about to write, and costs no model call."""

from bot.config.settings import Mode
from bot.config.values import HOUR_S
from bot.engine.decision import Reason, Refusal
from bot.engine.room import Room
from bot.engine.temperament import Temperament
from bot.engine.wish import Wish
from bot.engine.world import World

LOOK_AGAIN_S = HOUR_S / 2  # about as often as feeds are fetched
MOST_REMEMBERED = 1000  # of a server's shared items: months of them, and an item is fresh for days


def wants_to_share(room: Room, temperament: Temperament) -> bool:
    rules = room.policy.rules
    # Shadow mode cannot tell whether anything would have fitted.
    allowed = rules.actions.share and room.policy.mode is Mode.ACTIVE
    return allowed and temperament.mood.shares and bool(rules.feeds and room.transcript.lines)


def wait_for_an_item(world: World, room: Room, wish: Wish) -> None:
    wish.not_before, wish.refusal = world.now + LOOK_AGAIN_S, Refusal(Reason.NOTHING_FITS)
    room.wishes.append(wish)


def note_shared(room: Room, item: str) -> None:
    room.server.shared = [*room.server.shared, item][-MOST_REMEMBERED:]
