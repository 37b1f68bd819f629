"""PluralKit deletes a member's message and posts it again under another name."""

from dataclasses import replace

from bot.engine.events import Message
from bot.engine.intake import line_of
from bot.engine.room import Original, Room

REPOST_S = 10  # PluralKit reposts within a second or two
MOST_ORIGINALS = 4


def note_original(room: Room, original: Original) -> None:
    room.originals.append(original)
    if len(room.originals) > MOST_ORIGINALS:
        del room.originals[0]


def take_repost(room: Room, repost: Message) -> bool:
    """Let PluralKit's repost stand in for its original: one utterance, by the same person."""
    for original in reversed(room.originals):
        if repost.at - original.at <= REPOST_S and repost.text in original.text:
            break
    else:
        return False
    room.originals.remove(original)
    if not original.usable:
        return True
    room.transcript.delete({original.id})
    room.transcript.add(replace(line_of(repost, original.at), author=original.author))
    in_flight = [room.intent.wish] if room.intent else []
    asked = [wish for wish in (*room.wishes, *in_flight) if original.id in wish.focus]
    for wish in asked:
        wish.focus = tuple(repost.id if id_ == original.id else id_ for id_ in wish.focus)
        wish.member_name = repost.name
    return True
