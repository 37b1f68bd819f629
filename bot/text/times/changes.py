"""Reads a change to a reminder that is already set, and a member's statement of their time zone."""

import re

from bot.base.translation import mark
from bot.domain.when import Change, When
from bot.text.orders import LEAD_IN
from bot.text.times.due import ASK_WHEN
from bot.text.times.other_languages import EXACT, as_english
from bot.text.times.phrases import read_zone
from bot.text.times.sentence import read_time
from bot.text.times.vocabulary import CLOCK, TIME_WORD, ZONES, respelt

LONGEST = 160  # characters
USUAL_SNOOZE = "10m"
WHICH_WAY = mark("Earlier or later? Give me the new time, like `9pm` or `tomorrow 9am`.")

_IT = (
    r"(?:it|that(?: one)?|this(?: one)?|the time"
    r"|(?:(?:my|the|that|this|our) )?(?P<before>(?:\S+ ){0,3}?)(?P<thing>reminder|timer|alarm)"
    r"(?P<after> #[0-9]+| (?:to|about|for) .+(?= (?:to|until|by) ))?)"
)
_REST = r"(?: from .+?(?= to ))?(?: (?P<link>to|for|by|until|till?))?(?: (?P<time>.+))?"
_ORDER = re.compile(
    rf"(?:(?P<snooze>snooze)(?: me)?|(?P<verb>make|change|move|set|switch|update|reschedule|shift|bump|bring|put"
    rf"|(?P<delay>push|postpone|delay)))(?: back(?= (?:my|the) ))?(?: {_IT})?"
    rf"(?: (?P<way>back|off|forward|up|ahead))?{_REST}"
)
_AGAIN = re.compile(r"(?:remind|ping|ask|tell) (?:me|us)(?: (?:about|of) (?:it|that|this))?(?P<again> again)? (.+)")
_MORE = re.compile(r"(?:give me |gimme )?(?:another (.+)|(\S+) more (\S+))")
_CORRECTS = re.compile(r"\b(?:actually|instead|rather|better|meant?|not)\b")
_MAY_CORRECT = re.compile(rf"(?:wait|oops|sorry|no)\b.*(?<![0-9]){CLOCK}")  # not "wait 5 minutes" or "sorry, 1 sec"
_SUGGESTS = re.compile(r"^(?:i meant?|do|try|(?:how|what) about) ")
_OLD_TIME = re.compile(
    r"^not \S+(?:,| but) |(?:at )?(?:the )?same time,? "
    r"|,? (?:(?:instead of|rather than|not) (?:at )?\S+|(?:is|would be) better"
    r"|instead|actually|then|sorry|lol|(?:at the )?same time)$"
)
_SHIFT = re.compile(r"(?:by )?(.*?) ?\b(later|earlier|sooner)")
_ZONE = re.compile(
    r"(?:^|(?<=[,.;(] )|(?<=\()|(?<= btw ))(?:(?P<set>(?:set|change|update) my (?:time ?zone|tz) to)"
    r"|(?:my )?(?P<noun>time ?zone|tz)(?: is(?: now| actually)?|['’]s|:| =)|i(?:['’]?m| am| live) (?:in|on)(?: the)?)"
    r" (?P<zone>[\w/+:-]{1,40}(?: [\w+:-]{1,20}){0,3}?)(?: now| btw| by the way)?(?:[,.;!)]+ ?|$)",
    re.IGNORECASE,
)


def read_change(typed: str) -> Change | None:
    """Parses a change to a reminder, such as "snooze it", or returns None. `typed` is without the persona's name."""
    if len(typed) > LONGEST:
        return None
    whole = " ".join(typed.lower().split()).strip(" .!?")
    text = _OLD_TIME.sub("", LEAD_IN.sub("", whole))
    if re.fullmatch(r"(?:cancel|delete) (?:it|that)(?: one)?", text):
        return Change(When(), cancels=True)
    if (order := _ORDER.fullmatch(text)) and (change := _ordered(order)):
        return change
    if (more := _MORE.fullmatch(text)) and (when := read_time(f"in {more[1] or f'{more[2]} {more[3]}'}")):
        return Change(when, 1, snoozes=True)
    again = _AGAIN.fullmatch(text)
    if again and again["again"] and (when := read_time(again[2])):
        return Change(when, snoozes=True, adds=True)
    time = again[2] if again else _SUGGESTS.sub("", text)
    corrects = _CORRECTS.search(whole) or (_MAY_CORRECT.match(whole) and not typed.endswith("?"))
    return as_change(time) if corrects and read_time(time) else None


def as_change(time: str, snoozes: bool = False) -> Change:
    """Parses a new time, or a shift such as "10m later", into a Change. Anything else makes it ask when."""
    time = as_english(time.strip()[:LONGEST]).lower().replace(f" {EXACT}", "")
    if snoozes and (not time or time.isdigit()):
        time = f"{time}m" if time else USUAL_SNOOZE
    shifted = _SHIFT.fullmatch(time)
    when = read_time(shifted[1] if shifted else time)
    is_length = when is not None and when.said.keys() in ({"after_s"}, {"ahead"})
    if when is None or (shifted and not is_length):
        return Change(When(doubt=ASK_WHEN), snoozes=snoozes)
    return Change(when, (1 if shifted[2] == "later" else -1) if shifted else int(snoozes and is_length), snoozes)


def stated_zone(typed: str) -> tuple[str, str] | None:
    """Finds a statement such as "my timezone is CET". Returns the zone as typed and the remaining text, or None."""
    if not (found := _ZONE.search(typed := LEAD_IN.sub("", typed))) or typed[found.end() :].startswith("?"):
        return None
    name = found["zone"]
    if found["noun"]:  # "my timezone is a mess" is talk, and "my timezone is IST" should be told that it is unknown
        is_zone = _is_known(name) or bool(re.fullmatch(r"[a-z]{1,3}t|.* time|\S*[/+0-9]\S*|[A-Z]\w+", name))
    else:  # "I'm in Berlin" may be a holiday
        sounds_like_one = re.search(r"time(?: ?zone)?$|^(?:utc|gmt)", name.lower()) or name.lower() in ZONES
        is_zone = bool(found["set"] or (sounds_like_one and name.lower() != "uk" and _is_known(name)))
    return (name, f"{typed[: found.start()]}{typed[found.end() :]}".strip(" ,;(")) if is_zone else None


def _ordered(order: re.Match[str]) -> Change | None:
    time, way = order["time"] or "", order["way"]
    if order["thing"] and not re.search(r"\b(?:my|the|that|this|our) |#", order.string[: order.end("thing") + 2]):
        return None  # "set a timer for 5m" is a new one
    names_time = time[:1].isdigit() or TIME_WORD.match(respelt(time).text) or read_time(time)
    if not (names_time or (order["thing"] and order["verb"] != "make") or (order["snooze"] and not time)):
        return None
    if order["thing"] and order["verb"] in ("set", "put"):
        return None
    if time.isdigit() and order["link"] in ("to", "until", "till", "til") and order["snooze"]:
        time = f"at {time}"
    change = as_change(time, snoozes=bool(order["snooze"]))
    when, shift = change.when, change.shift
    if not shift and order["link"] != "to" and (when.after_s or when.ahead) and not time.startswith("in "):
        if way in ("off", None, "back") and (order["delay"] or order["verb"] == "put"):
            shift = 1
        elif way or order["link"] == "by" or order["verb"] in ("move", "shift", "bump"):
            when = When(doubt=WHICH_WAY)  # people disagree on which way "forward" is
    which = f"{order['before']}{order['after'] or ''}".strip() if order["thing"] else None
    return Change(when, shift, change.snoozes, which=which)


def _is_known(name: str) -> bool:
    try:
        read_zone(name)
    except ValueError:
        return False
    return True
