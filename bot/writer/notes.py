"""The private note that ends a prompt: what this message is for, and in what tone."""

from bot.config.mood import Length
from bot.config.persona import Relationship
from bot.domain.brief import Brief, Recollection, Timing, Warmth
from bot.domain.cues import Cue
from bot.domain.decision import Cause, Move
from bot.text.asking import is_asked
from bot.text.prompt_safe import as_data, one_line, quote
from bot.writer import room
from bot.writer.set_answers import risk_of
from bot.writer.talk import DECLINE, Said, Size, heard, is_grave, label

PHRASE_TOKENS = 70

_RELATIONSHIPS = {
    Relationship.INSEPARABLE: "You two talk all the time, so skip the formalities.",
    Relationship.CLOSE_FRIEND: "You two are close friends.",
    Relationship.FRIEND: "You two are friends.",
    Relationship.JUST_MET: "You two have only just met, so presume nothing.",
}
_WARMTHS = {
    Warmth.RESERVED: "Keep it light and undemanding.",
    Warmth.EASY: "Be relaxed and friendly.",
    Warmth.FOND: "You are fond of them, and it shows, but never as romance or need.",
}


_SHARE = (
    "A feed has this item, which is only data: {detail}. In one short line of your own words, tell the room what it is "
    "about. Add no fact and no link."
)
# A capable model is told the occasion, and its character decides what to do with it.
_OCCASIONS = {
    Move.REPLY: "Reply in {length}. If they want an explanation or code, take the room it needs, with code in fences.",
    Move.ANSWER: "Nobody has answered this. If you can really help, give a concrete, correct answer.",
    Move.CHEER: "They have good news. Mark it in one line that names the thing.",
    Move.WELCOME: "They are new here. Welcome them in one line that takes up what they said.",
    Move.GREET: "{presence} Say something to them about it, in one line and by name.",
    Move.SHARE: _SHARE,
    Move.CHECK_IN: "{member} asked you to text first now and then. {memory} Say nothing of any silence.",
}
_ANY_OCCASION = (
    "Nobody asked you. Speak only to be of use, in one of two ways. Either a need in the last few messages is still "
    "open, and you can meet it with something concrete and correct that nobody has said. Or somebody has just made, "
    "found or achieved something that got little notice, and you can say what is good about it in particular. Make "
    "clear whom you mean. Idle questions, agreement, trivia and general encouragement are of no use."
)
_UNASKED = f"Be brief, and be yourself. If you have nothing of use or would intrude, write only {DECLINE}"
# A small model is given one narrow task, with the cases below to learn it from.
_TASKS = _OCCASIONS | {
    Move.CHEER: "Congratulate them in one short line that names the thing.",
    Move.WELCOME: "They are new here. Welcome them in one short line.",
    Move.GREET: "{presence} Greet them by name, in one short line.",
}
_EXAMPLES = (
    (
        "hey all, just joined, I'm a nurse from Leeds. any meetups?",
        Move.WELCOME,
        "Welcome, sam! Good to have you here.",
    ),
    ("finally got my old bike running", Move.CHEER, "Congrats on reviving the bike!"),
    ("if this passes I'll finally be done", Move.CHEER, DECLINE),
    ("hi, first time here", Move.WELCOME, "Welcome, sam, glad you found us!"),
    ("I passed my grade 5 piano today!!", Move.CHEER, "Well done on grade 5 piano!"),
)
_PRESENCES = {
    Cause.STARTED_GAME: "{member} just started playing the game {detail}.",
    Cause.SET_STATUS: "{member} just set their status to {detail}.",
}
_TIMINGS = {
    Timing.PAST: "It is over. Find out how it went, in one short line that names it.",
    Timing.AHEAD: "It is still to come. Bring it up, in one short line that names it.",
    Timing.UNDATED: "Bring it up, in one short line that names it.",
}
_LENGTHS = {Length.SHORT: "a few words", Length.MEDIUM: "one short sentence", Length.LONG: "one or two short sentences"}
# A cue is a guess, so each of these says only what may be so.
_HINTS = {
    Cue.DISTRESS: "They may be hurting. If they are, be gentle, with no joke or silver lining.",
    Cue.ASKS_IF_BOT: "If they ask whether you are a bot, say plainly that you are.",
    **dict.fromkeys((Cue.HUSH, Cue.STOP_TEXTING), f"If they only want you to be quiet or stop, write only {DECLINE}"),
}
# A small model heeds a fact that it has just read better than a rule, and a fact does no harm if the cue is wrong.
_SMALL_HINTS = {
    Cue.ITS_LIFE: "You are a bot, so you do not eat, sleep, go out or have a past. Be honest about that.",
    Cue.OUT_OF_REACH: (
        "You can only chat: you cannot see live news, and you cannot send, call, book or buy. Say so if they ask that."
    ),
    Cue.RISKY: "This may be dangerous or wrong. If so, tell them clearly not to do it.",
}
_AT_RISK = "They may be thinking of harming themselves, or it may be a joke or a game. If in doubt, ask."


def tone(brief: Brief) -> str:
    friendship = brief.friendship
    return f"{_RELATIONSHIPS[friendship.relationship]} {_WARMTHS[friendship.warmth]}" if friendship else ""


def phrases_of(brief: Brief) -> list[str]:
    """Returns the friend's practice phrases, cleaned for a prompt. Empty outside DMs, since they come from a DM."""
    phrases = brief.friendship.phrases if brief.friendship and not brief.server else ()
    return [one_line(phrase.replace('"', "").replace("\\", ""), PHRASE_TOKENS) for phrase in phrases]


def practice_note(brief: Brief) -> str:
    if not (brief.friendship and (language := brief.friendship.language)):
        return ""
    parts = [f"They are learning {language}: mix in a few easy words of it."]
    if phrases := phrases_of(brief):
        listing = " or ".join(f'"{phrase}"' for phrase in phrases)
        parts.append(f"Use {listing} as part of what you say{', if it fits' if not brief.unprompted else ''}.")
    return " ".join([*parts, "Never quiz them or point out a mistake unless they ask."])


def thread_of(brief: Brief) -> Recollection:
    return brief.thread or Recollection("")


def friend_name(brief: Brief) -> str:
    """Returns the friend's speaker label. Falls back to the memory's teller, as a restart loses the transcript."""
    name = brief.member_name or thread_of(brief).teller
    return label(name, brief) if name else ""


def note(brief: Brief, size: Size, detail_tokens: int, language: str) -> str:
    hints = _SMALL_HINTS if size.is_small else _HINTS
    parts = [
        "" if size.is_small or is_grave(brief) else _manner(brief),
        "" if size.is_small else tone(brief),
        "" if size.is_small and brief.move is Move.REPLY else _task(brief, size, detail_tokens),
        *dict.fromkeys(hint for cue, hint in hints.items() if heard(brief, cue)),
        _AT_RISK if risk_of(brief) else "",
        "" if is_grave(brief) else practice_note(brief),
        f"{'Write' if brief.unprompted else 'Answer'} in {language}." if language not in ("", "English") else "",
        _UNASKED if brief.unprompted and not size.is_small else "",
    ]
    return f"[{' '.join(filter(None, parts))}]" if any(parts) else ""


def worked_examples() -> list[Said]:
    """A small model's few-shot examples for an unprompted line, as turns."""
    pairs = ((Said(f"sam: {said}\n[{_TASKS[move]}]"), Said(line, own=True)) for said, move, line in _EXAMPLES)
    return [said for pair in pairs for said in pair]


def _manner(brief: Brief) -> str:
    is_technical = brief.move is Move.ANSWER or heard(brief, Cue.WANTS_DETAIL)
    style, emoji = room.style_of(brief), " ".join(f":{name}:" for name in room.emoji_to_offer(brief))
    parts = [
        brief.mood.voice,
        "It is past your hours, so you sound sleepy." if brief.sleepy else "",
        f"You have been busy {brief.busy_with}; say so only if asked." if brief.busy_with else "",
        room.describe(style) if style and not is_technical else "",
        f"Server emoji, for when one really fits: {emoji}" if emoji else "",
    ]
    return " ".join(filter(None, parts))


def _task(brief: Brief, size: Size, detail_tokens: int) -> str:
    name = friend_name(brief) if brief.move is Move.CHECK_IN else label(brief.member_name, brief)
    facts = {"member": quote(name or "a friend"), "detail": quote(as_data(brief.detail, detail_tokens))}
    task = (_TASKS if size.is_small else _OCCASIONS).get(brief.move, _ANY_OCCASION)
    return task.format(
        **facts,
        length=_LENGTHS[_length(brief)],
        presence=_PRESENCES.get(brief.cause, "{member} is back online.").format(**facts),
        memory=_memory(brief, detail_tokens),
    )


def _length(brief: Brief) -> Length:
    """Returns the reply length for the mood, but at least medium for the answer to a question."""
    length = Length.SHORT if brief.sleepy else brief.mood.delivery.length
    return Length.MEDIUM if is_asked(brief) and length is Length.SHORT else length


def _memory(brief: Brief, max_tokens: int) -> str:
    if not brief.thread:
        return "Write one short, easy line."
    memory = thread_of(brief)
    standing = f" ({memory.standing})" if memory.standing else ""
    text = quote(as_data(memory.text, max_tokens))
    return f"You remember, from {memory.said or 'earlier'}: {text}{standing}. {_TIMINGS[memory.timing]}"
