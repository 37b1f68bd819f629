"""Clean-up steps for a draft. No step leaves a gap in a sentence or changes code."""

import re
from collections.abc import Callable

from bot.domain.brief import Brief
from bot.domain.decision import Move
from bot.text.markup import CODE
from bot.writer.talk import is_own, label, names_in

_HOLE = "\ue000"  # a private-use character, which stands in for code while the prose is repaired
_GESTURE = (
    r"(?:(?:smile|wave|chuckle|giggle|pause|laugh|sigh|yawn|wink|blushe|lean|whisper|smirk|gasp|blink|peek|grin|nod"
    r"|shrug|hug|sip|clap|tilt|adjust|perk)s|looks (?:around|up|away)|takes a (?:sip|bow|deep breath)"
    r"|(?:clears|rolls|raises|rubs) (?:\w{1,5} )?(?:throat|eyes|eyebrow|hands?|chin))"
)
# Inside a sentence, a word between stars is stressed and belongs to it. So does one that a verb follows.
_STAGE_DIRECTION = re.compile(
    rf"(?:^|(?<=[.!?…] ))(?:\*{_GESTURE}\b[^*\n]{{0,60}}\*|_{_GESTURE}(?: [^_\n]{{1,60}})?_)"
    r"(?: (?!(?:is|are|was|were|can|will|do|don't|have|and|or|of|to)\b)|$)"
    rf"|(?<![\w*])[(\[]{_GESTURE}(?: [a-z]{{1,20}}){{0,2}}[)\]](?: |$)",
    re.IGNORECASE | re.MULTILINE,
)
# Without a scheme, only the common endings count: Node.js/npm and main.py/cli.py are no addresses.
LINK = re.compile(
    r"(?:https?://|\bwww\.)[^\s<>()\ue000]+|(?<![\w.@/-])(?:[a-z0-9-]{1,63}\.){1,5}"
    r"(?:(?:com|org|gg)\b|(?-i:net|io|co|ly|me|be|tv|dev|app|xyz|info|edu|gov|wiki|ai|uk|de|fr|ru)(?=/\w))"
    r"(?:/[^\s<>()\ue000]*)?",
    re.IGNORECASE,
)
_MASKED_LINK = re.compile(r"\[([^\[\]\n]*)\]\(<?(https?://[^\s)>\[]+)>?\)")
_MENTION = re.compile(r"<@[!&]?(\d+)>")


def on_prose(text: str, repair: Callable[[str], str]) -> str:
    """Applies `repair` to the text with its code masked. Code inside a part that it drops is dropped too."""
    code: list[str] = []

    def hide(found: re.Match[str]) -> str:
        code.append(found[0])
        return f"{_HOLE}{len(code) - 1}{_HOLE}"

    prose = repair(CODE.sub(hide, text.replace(_HOLE, "")))
    return re.sub(rf"{_HOLE}(\d+){_HOLE}", lambda found: code[int(found[1])], prose)


def drop_own_name(text: str, brief: Brief) -> str:
    return _speaker([*brief.persona.names, "assistant"]).sub("", text)


def drop_other_speakers(text: str, brief: Brief) -> str:
    """Truncates the draft at the first line written as another speaker. An opening "Name:" in a reply is stripped."""
    lines = (*brief.lines, *brief.focus, *brief.replied_to)
    names = {line.name for line in lines if not is_own(line, brief)} | {brief.member_name}
    labels = {label(name, brief) for name in names}
    members = [name for name in names | labels if name]
    others = _speaker([*members, "user", "system", "human"])
    if not brief.unprompted and (address := _speaker(members).match(text)):
        text = text[address.end() :]
    known = others.search(text)
    # An invented speaker looks like a heading such as "Note:", which only an answer has any use for.
    is_script = brief.move is not Move.REPLY or known or _speaker([brief.persona.name]).search(text, 1)
    invented = r'\n(?:"[^"\n]{1,40}": "|\**\w{1,32}\**:\** )' if is_script else r'\n"[^"\n]{1,40}": "'
    return re.split(invented, text[: known.start()] if known else text)[0]


def drop_stage_directions(text: str, brief: Brief) -> str:
    return text if brief.persona.roleplay else _STAGE_DIRECTION.sub("", text)


def drop_wrapping_quotes(text: str, brief: Brief) -> str:
    """Removes quotation marks around the whole draft, including the transcript form `you: "…"`."""
    if found := re.fullmatch(r'you: "(.+)"', text, re.DOTALL):
        return found[1].replace('\\"', '"')
    return re.sub(r'\A["“]([^"“”]+)["”]\Z', r"\1", text)


def unmask_links(text: str, brief: Brief) -> str:
    """Rewrites each Markdown link as its text followed by its URL, so that no address is hidden."""
    return _MASKED_LINK.sub(r"\1 \2", text)


def drop_closing_link(text: str, brief: Brief) -> str:
    """Removes a link from the end of a share's draft, since code appends the correct one."""
    rest, _, last = text.rpartition(" ")
    return rest if LINK.fullmatch(last) else text


def spell_out_pings(text: str, brief: Brief) -> str:
    """Turns mentions, @everyone and @here into plain words. Any other @, as in @types/node, stays."""
    names = {str(line.author): label(line.name, brief) for line in brief.lines if not line.persona}
    called = "|".join(re.escape(name) for name in names_in(brief) if name)
    text = _MENTION.sub(lambda found: names.get(found[1], "someone"), text)
    return re.sub(rf"(?<!@)@++(?=everyone|here)|(?<![\w/@])@++(?=(?i:{called})(?![\w/]))", "", text)


def drop_unfinished_sentence(text: str) -> str:
    """Drops the unfinished last sentence of a draft that hit the token limit. Truncated code stays."""
    finished = re.match(rf".*(?:(?<!\d)[.!?…](?=\s|\Z)|[。！？]|\n|{_HOLE}\Z)", text, re.DOTALL)
    return finished[0] if finished else ""


def _speaker(names: list[str]) -> re.Pattern[str]:
    """Returns a regex for a `Name:` label at the start of a line, also in bold, quotes or brackets."""
    name = "|".join(map(re.escape, names))
    bold_colon = r"(?:[*_]{1,2}(?= ))?"
    pattern = rf"^[ >]*(?:(?:[*_\"\[@]{{0,3}}(?:{name})[*_\"\]]{{0,3}} ?[:：]{bold_colon}|<(?:{name})>) *)+"
    return re.compile(pattern, re.IGNORECASE | re.MULTILINE)
