"""Detects and strips a model's chat-template markup: reasoning, tool calls and control tokens."""

import re

CODE_BLOCK = re.compile(r"(?P<fence>`{3,10})(?P<language>[\w+#.-]{0,20}\n)?(?P<code>.*?)(?:(?P=fence)|\Z)", re.DOTALL)
CODE = re.compile(rf"{CODE_BLOCK.pattern}|`[^`\n]+`", re.DOTALL)

_FAMILY = r"(?:[a-z]{1,20}:)?"  # as in <mm:think>
_THOUGHT = r"(?:think|thinking|thoughts?|reasoning)"
_TOOL = r"(?:tool|function)[_▁](?:call|response|result|use)s?"
# Each is a start and an end. Where the chat template wrote the start, the end stands alone.
_THOUGHTS = (
    (rf"<{_FAMILY}{_THOUGHT}>", rf"</{_FAMILY}{_THOUGHT}>"),
    (rf"\[{_THOUGHT}\]", rf"\[/{_THOUGHT}\]"),  # Mistral
    (rf"◁{_THOUGHT}▷", rf"◁/{_THOUGHT}▷"),  # Kimi
    (rf"<\|(?:start|begin_of)_{_THOUGHT}\|>", rf"<\|end(?:_of)?_{_THOUGHT}\|>"),  # Command and others
    (r"<\|channel>|\Athought\n", r"<channel\|>"),  # Gemma; a server may strip the special tokens
    (r"<\|channel\|>(?:analysis|commentary)", r"<\|channel\|>final ?<\|message\|>"),  # gpt-oss
    (r"\A(?-i:analysis(?=[A-Z]))", r"assistantfinal"),  # the same, stripped
)
_TOOL_CALLS = (
    (rf"<{_FAMILY}{_TOOL}>", rf"</{_FAMILY}{_TOOL}>"),
    (r"<function=[\w.-]{1,64}>", r"</function>"),
    (rf"<\|{_TOOL}>", rf"<{_TOOL}\|>"),
    (r"<[|｜]tool[_▁]calls(?:_section)?[_▁]begin[|｜]>", r"<[|｜]tool[_▁]calls(?:_section)?[_▁]end[|｜]>"),
    (rf"<\|{_TOOL}_start\|>", rf"<\|{_TOOL}_end\|>"),
    (r"\[TOOL_CALLS\]", r"\[/TOOL_CALLS\]"),
)
_ASIDES = [(start, re.compile(end, re.IGNORECASE)) for start, end in (*_THOUGHTS, *_TOOL_CALLS)]
_ASIDE_START = "|".join(f"(?P<aside{at}>{start})" for at, (start, _) in enumerate(_ASIDES))
_ANY_THOUGHT_END = "|".join(end for _, end in _THOUGHTS)
# A tag between words is being talked about. It stays, so that the text is refused rather than left with a hole.
_AFTER_A_WORD = re.compile(r"(?<=\w )")
_THOUGHT_END = re.compile(rf"(?<!\w )(?:{_ANY_THOUGHT_END})|(?:{_ANY_THOUGHT_END})(?! )", re.IGNORECASE)
_CODE_OR_ASIDE = re.compile(
    rf"{CODE.pattern}|{_ASIDE_START}|(?P<thought_end>{_THOUGHT_END.pattern})", re.DOTALL | re.IGNORECASE
)
_TURN_END = re.compile(r"<\|(?:im_end|eot_id|endoftext)\|>|<end_of_turn>|<turn\|>")
_WRAPPING = re.compile(
    r"\A(?:<\|start\|>assistant|<(?:answer|response)>|<\|(?:start_response|begin_of_box)\|>)"
    r"|(?:</(?:answer|response|s)>|<eos>|<[|｜](?:return|end|end_response|end_of_box|end▁of▁sentence)[|｜]>)\Z",
    re.IGNORECASE,
)
_CONTROL_TOKEN = re.compile(
    r"<[|｜][^<>\s]{1,60}>|<[^<>\s]{1,60}[|｜]>|\[\|\w{1,60}\|\]|◁/?\w{1,60}▷|<</?SYS>>|\]~!?b[\[\]]|\[e~\["
    rf"|\[/?(?-i:INST|SYSTEM_PROMPT|THINK|TOOL_[A-Z]{{1,20}}|AVAILABLE_TOOLS|CALL_ID|ARGS|gMASK)\]"
    rf"|</?{_FAMILY}(?:s|[bes]o[sp]|role|{_THOUGHT}|{_TOOL}|(?:start|begin|end)_of_\w{{1,30}})>"
    r"|<(?:extra_id_|special_|unused)\d{1,5}>"
    # SmolLM2's own, which have no bars.
    r"|<(?:repo_?name|file_sep|filename|gh_stars|empty_output|(?:issue|jupyter)_[a-z]{1,20})>",
    re.IGNORECASE,
)
# Discord's own forms hold a digit, a slash or a second colon where a tag has none.
_TAG = r"</?[^\W\d][\w-]{0,60}(?::[^\W\d][\w-]{0,60})?(?:(?: [\w-]{1,30})?=[^<>\n]{1,200}|\s?/?)>"
_TAG_IN_TALK = (
    r"<id:[a-z-]{1,20}>"  # Discord's links to a server's guide and the like
    r"|(?<=\w)<(?:[A-Z]|(?:[A-Z][a-z]{1,30}){1,4})>"  # List<T>
    r"|(?<=\w)<(?:int|str|string|char|bool|float|double|number|void|any|[iuf]\d{1,3})>"
    r"|(?<=\w )<(?:a|b|i|p|br|div|span|img|ul|ol|li|h[1-6]|table|form|input|button|head|body|script|style)>"
)
_MARKUP = re.compile(
    rf"{_TAG}|<[|｜]\w|\w[|｜]>|\[/[A-Za-z_]{{3,40}}\]|\[[A-Z]{{2,20}}(?:_[A-Z]{{2,20}}){{1,4}}\]"
    r"|\[(?:BEGIN|START|END) [A-Z ]{1,40}\]|\A\[[A-Z]{3,20}\][\w{]"
    r'|"name": ?"[\w.-]{1,64}",\s{0,20}"(?:arguments|parameters)":'  # a tool call with no tags
)
_TOOL_CALL_START = re.compile("|".join(start for start, _ in _TOOL_CALLS), re.IGNORECASE)
_FENCED_ASIDE = re.compile(rf"```(?:tool_(?:code|call|outputs?)|{_THOUGHT})\n")


def without_reasoning(text: str) -> str:
    """Returns what a model wrote for its reader, without thoughts, tool calls or what follows its turn.

    It is empty if other markup is left, since nobody can tell which part of such a text is the answer.
    """
    text = _without_asides(text.strip())
    turn_end = _TURN_END.search(_prose(text))
    text = _WRAPPING.sub("", text[: turn_end.start() if turn_end else None].strip()).strip()
    return "" if holds_markup(text) else text


def ends_a_thought(text: str) -> bool:
    return bool(_THOUGHT_END.search(text))


def after_thoughts(text: str) -> str:
    return text[_end_of_thoughts(text) :]


def holds_a_tool_call(text: str) -> bool:
    return bool(_TOOL_CALL_START.search(_prose(text)))


def holds_markup(text: str) -> bool:
    """Whether the text has anything like a model's markup, of any model family. Tags inside code are ignored."""
    prose = re.sub(_TAG_IN_TALK, " ", _prose(text))
    return bool(_CONTROL_TOKEN.search(prose) or _MARKUP.search(prose) or _FENCED_ASIDE.search(text))


def without_control_tokens(text: str) -> str:
    """Replaces chat-template control tokens with spaces, so that a member cannot forge a system turn."""
    return _CONTROL_TOKEN.sub(" ", text)  # a space, or taking one out could join the halves of another


def _without_asides(text: str) -> str:
    kept: list[str] = []
    at = 0
    if text.count("`") % 2:  # a stray backtick in a thought would make its end look like code
        at = _end_of_thoughts(text)
    while found := _CODE_OR_ASIDE.search(text, at):
        kind = found.lastgroup or ""
        if kind == "thought_end":
            kept, at = [], found.end()
        elif kind.startswith("aside"):
            if _AFTER_A_WORD.match(text, found.start()):
                break
            kept.append(text[at : found.start()])
            end = _ASIDES[int(kind.removeprefix("aside"))][1].search(text, found.end())
            at = end.end() if end else len(text)
        else:
            kept.append(text[at : found.end()])
            at = found.end()
    return "".join([*kept, text[at:]])


def _end_of_thoughts(text: str) -> int:
    return max((end.end() for end in _THOUGHT_END.finditer(text)), default=0)


def _prose(text: str) -> str:
    """Returns the text with its code replaced by spaces, so that offsets stay the same."""
    return CODE.sub(lambda code: " " * len(code[0]), text)
