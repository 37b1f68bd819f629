"""Whether a message asks for a reminder, or answers "when?". Reading the time itself is left to `bot.reminders`."""

import re

from bot.engine.reading.words import own_text, word_set, words

LONGEST_ANSWER_WORDS = 10

REQUEST = re.compile(
    r"\b(?:remind me(?: again| please| pls)?|(?:set|add|create|make)(?: me| up)? an? reminder(?: for me)?(?: for)?"
    r"|ping me(?= (?:in [0-9a]|at [0-9]|tomorrow)))\b",
    re.IGNORECASE,
)
CANCELS = re.compile(
    r"\b(?:cancel|delete|remove|clear|stop) (?P<before>(?:\S+ ){0,4}?)remind(?:ers?|ing me)\b(?P<after>.*)",
    re.IGNORECASE,
)
DECLINES = re.compile(
    r"(?:no|nope|nah|neither|never ?mind|nvm|cancel|forget|keep|leave|thats fine|its fine)"
    r"(?: (?:it|that|as|is|thanks|thx|keep|leave|thats|its|fine))*"
)

_LISTS = re.compile(
    r"\b(?:list|show|what are|whats on|see) (?:me |all |of )*(?:my )?reminders\b|\breminders do i have\b"
)
_AGREES = re.compile(r"(?:y|yes|yeah|yea|yep|yup|sure|please|do it|do that|go ahead)(?: (?:please|pls|do|it|thanks))*")
_POLITE = re.compile(
    r"\b(?:can|could|would|will|wanna|need|want|like) (?:you|u|ya)(?: to)? (?:\w+ )?$"
    r"|\b(?:dont forget|remember|want|like) to $"
)
# Somebody else does it, or did, or should not.
_NOT_AN_ORDER = re.compile(
    r"\b(?:i|you|u|we|they|these|those|that|which|who|to|not|never|dont|didnt|doesnt|wont|cant|ill|will|would|should"
    r"|does|do|did|someone|somebody|anyone) (?:(?:always|really|just|kinda|still|all|both|ever|even|also) )?$"
)
_WANTS_A_FACT = re.compile(r"\W*(?:(?:of|about) )?(?:what|whats|who|whos|how|why|which|where|when|whether|if)\b")
_WANTS_A_NUDGE = re.compile(r"\W*(?:to|about|that|not to|later|soon|(?:in|at|on)(?! wh))\b")
_PRONOUN_ALONE = re.compile(r"\W*about (?:it|that|this|him|her|them)\W*")
_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun|to|week)days?|tom+or+ow|tmrw?|tonight|noon|midnight|daily|weekly"
_CLOCK = r"[0-9] ?[ap]\.?m\b|[0-9]:[0-9]{2}"
_NAMES_A_TIME = re.compile(
    rf"\b(?:{_DAY}|every \w+|next week|(?:this|in the) (?:morning|afternoon|evening))\b|{_CLOCK}|\bat [0-9]"
    r"|\b(?:in [\w ]{1,15}? |[0-9]{1,3} ?)(?:[smhd]|secs?|seconds?|mins?|minutes?|hrs?|hours?|days?|weeks?|months?)\b"
)
_TIME_WORD = re.compile(
    rf"[0-9]\w*|{_DAY}|[ap]m|morning|afternoon|evening|night|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun|weekend"
    r"|(?:sec|second|min|minute|hr|hour|day|week|month)s?|first|earlier|later|former|latter|before|after|this|next"
    r"|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
)
_GLUE = word_set(
    "at in on of a an and the one every half quarter past to oclock around about from now change time couple please "
    "pls thanks thx yes yeah no ok okay oh um uh sorry i mean meant actually then make move it lets say do how maybe"
)


def asks_for_reminder(text: str) -> bool:
    """To set one, or to list or cancel their own."""
    lowered = text.lower()
    if "remind" not in lowered and "ping me" not in lowered:
        return False
    said = own_text(text)
    if asked := REQUEST.search(said):
        rest = said[asked.end() :]
        if not _is_order(said[: asked.start()]) or _WANTS_A_FACT.match(rest):
            return False
        return bool("reminder" in asked[0] or _WANTS_A_NUDGE.match(rest) or _NAMES_A_TIME.search(said))
    cancels = CANCELS.search(said)
    return lists_reminders(text) or bool(cancels and _is_order(said[: cancels.start()]) and _is_theirs(cancels))


def lists_reminders(text: str) -> bool:
    return bool(_LISTS.search(own_text(text)))


def reads_as_time(text: str) -> bool:
    """A short answer to a question about a reminder's time, which may be yes or no."""
    said = re.sub(r"(?<!\S)@[^\W0-9]\S*", " ", own_text(text.replace("`", "")))
    found = words(said)
    if len(found) > LONGEST_ANSWER_WORDS:
        return False
    if is_yes(said) or DECLINES.fullmatch(" ".join(found)):
        return True
    rest = [word for word in found if word not in _GLUE]
    others = sum(not _TIME_WORD.fullmatch(word) for word in rest)
    return others < len(rest) and others <= (2 if re.search(_CLOCK, said) else 0)  # such as a name or a zone


def answers_an_offer(text: str) -> bool:
    """The reminder is already set, so "night!" or "1 sec" must not move it."""
    said = " ".join(words(own_text(text)))
    plain = (
        is_yes(text)
        or DECLINES.fullmatch(said)
        or re.search(rf"(?:the|in|to|tomorrow) morning|morning (?:please|pls|is)|^yes|{_CLOCK}", own_text(text))
    )
    return bool(plain) and reads_as_time(text)


def is_yes(text: str) -> bool:
    return bool(_AGREES.fullmatch(" ".join(words(own_text(text)))))


def _is_order(before: str) -> bool:
    before = before[-60:]
    return bool(_POLITE.search(before)) or not _NOT_AN_ORDER.search(before)


def _is_theirs(cancels: re.Match[str]) -> bool:
    """Not "stop reminding me of my ex", nor "about it"."""
    names_it = _WANTS_A_NUDGE.match(cancels["after"]) and not _PRONOUN_ALONE.fullmatch(cancels["after"])
    return "reminder" in cancels[0] or bool(names_it)
