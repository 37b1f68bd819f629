"""Repairs to a draft. Each takes something out, and none touches code."""

import re
from collections.abc import Callable

from bot.delivery import CODE_BLOCK
from bot.engine.brief import Action, Brief, Shape
from bot.llm.markup import without_control_tokens
from bot.writer.talk import is_own, label

_CODE = re.compile(rf"{CODE_BLOCK.pattern}|`[^`\n]+`", re.DOTALL)
_HOLE = "\ue000"  # a private-use character, which stands in for code while the prose is repaired
_GESTURE = (
    r"(?:(?:smil|wav|chuckl|giggl|paus|bounc|star|danc)(?:es|ing)"
    r"|(?:laugh|sigh|yawn|wink|blush|lean|look|whisper|think|stretch|smirk|gasp|blink|peek|roll)(?:e?s|ing)"
    r"|(?:grin|nod|shrug|hug|sip|rub|clap|tap)(?:s|[a-z]ing)|clears|raises|tilts|takes|adjusts|perks|waves)"
)
_STAGE_DIRECTION = re.compile(
    rf"(?<![\w*])(?:\*{_GESTURE}\b[^*\n]{{0,60}}\*|_{_GESTURE}\b[^_\n]{{0,60}}_|[(\[]{_GESTURE}(?: [a-z]+){{0,2}}[)\]])"
    r"(?![(\w]) ?",
    re.IGNORECASE,
)
_LINK = re.compile(
    r"(?:https?://|www\.)[^\s<>()\ue000]+|(?<![\w.@/-])(?:[a-z0-9-]+\.){1,5}(?:(?:com|org|gg)\b|[a-z]{2,6}(?=/\w))"
    r"(?:/[^\s<>()\ue000]*)?",
    re.IGNORECASE,
)
_MASKED_LINK = re.compile(r"\[([^\[\]\n]*)\]\(<?(https?://[^\s)>]+)>?\)")


def on_prose(text: str, repair: Callable[[str], str]) -> str:
    """Applies `repair` with code out of its sight. Code in a part that it drops goes with that part."""
    code: list[str] = []

    def hide(found: re.Match[str]) -> str:
        code.append(found[0])
        return f"{_HOLE}{len(code) - 1}{_HOLE}"

    prose = repair(_CODE.sub(hide, text.replace(_HOLE, "")))
    return re.sub(rf"{_HOLE}(\d+){_HOLE}", lambda found: code[int(found[1])], prose)


def drop_control_tokens(text: str, brief: Brief) -> str:
    """What follows the end of its turn is the model writing on as someone else."""
    return without_control_tokens(re.split(r"<\|(?:im_end|eot_id|endoftext)\|>|<end_of_turn>", text)[0])


def drop_own_name(text: str, brief: Brief) -> str:
    return _speaker([brief.persona.name, *brief.persona.aliases, "assistant"]).sub("", text)


def drop_other_speakers(text: str, brief: Brief) -> str:
    """Ends the draft at the first line that is written as somebody else."""
    names = {line.name for line in (*brief.lines, *brief.focus) if not is_own(line, brief)} | {brief.member_name}
    labels = {label(name, brief) for name in names}
    known = _speaker([*filter(None, names | labels), "user", "system", "human"]).search(text)
    # An invented speaker looks like a heading such as "Note:", which only an answer has any use for.
    is_script = brief.shape is not Shape.ANSWER or known or _speaker([brief.persona.name]).search(text, 1)
    invented = r'\n(?:"[^"\n]{1,40}": "|\**\w{1,32}\**:\** )' if is_script else r'\n"[^"\n]{1,40}": "'
    return re.split(invented, text[: known.start()] if known else text)[0]


def drop_stage_directions(text: str, brief: Brief) -> str:
    return _STAGE_DIRECTION.sub("", text)


def drop_wrapping_quotes(text: str, brief: Brief) -> str:
    return re.sub(r'\A["“]([^"“”]+)["”]\Z', r"\1", text)


def drop_invented_links(text: str, brief: Brief) -> str:
    """A link stays only if it is in the talk, a memory or the house rules, and it never hides behind other words."""
    sources = [*(line.text for line in (*brief.lines, *brief.focus)), *brief.memories, *brief.writing.house_rules]
    known = {_address(link) for source in sources for link in _LINK.findall(source)}
    if brief.action is Action.SHARE:  # code adds the one link that belongs
        known.clear()

    def judge(found: re.Match[str]) -> str:
        return found[0] if _address(found[0]) in known else found[0][len(found[0].rstrip(".,!?")) :]

    judged = _LINK.sub(judge, _MASKED_LINK.sub(r"\1 \2", text))
    return judged if judged == text else re.sub(r"(?<=\S) +(?=[ .,!?]|$)", "", re.sub(r"<>|\(\)", "", judged))


def drop_pings(text: str, brief: Brief) -> str:
    removed = 1
    while removed:  # taking one out can join the halves of another
        text, removed = re.subn(r"<@[!&]?\d+> ?|(?<!@)@++(?=everyone|here)|(?<![\w/@])@++(?=\w)", "", text)
    return text


def drop_unfinished_sentence(text: str) -> str:
    """For a draft that ran into the token limit. Code that was cut stays, and delivery closes its fence."""
    finished = re.match(rf".*(?:(?<!\d)[.!?…](?=\s|\Z)|[。！？]|\n|{_HOLE}\Z)", text, re.DOTALL)
    return finished[0] if finished else ""


def _speaker(names: list[str]) -> re.Pattern[str]:
    """`Name:` at the start of a line, also in bold, quotes or brackets."""
    name = "|".join(map(re.escape, names))
    bold_colon = r"(?:[*_]{1,2}(?= ))?"
    pattern = rf"^[ >]*(?:(?:[*_\"\[@]{{0,3}}(?:{name})[*_\"\]]{{0,3}} ?[:：]{bold_colon}|<(?:{name})>) *)+"
    return re.compile(pattern, re.IGNORECASE | re.MULTILINE)


def _address(link: str) -> str:
    return re.sub(r"^(?:https?://)?(?:www\.)?", "", link.rstrip(".,!?/"), flags=re.IGNORECASE)
