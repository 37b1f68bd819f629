"""Markup that belongs to a model's chat template and not to the conversation."""

import re

_THOUGHT = r"(?:think|thinking|thought|reasoning)"
_CODE = r"```.*?```|`[^`\n]+`"
_CODE_OR_THOUGHT = re.compile(rf"({_CODE})|<{_THOUGHT}>.*?(?:</{_THOUGHT}>|\Z)", re.DOTALL | re.IGNORECASE)
_CODE_OR_THOUGHT_END = re.compile(rf"{_CODE}|(</{_THOUGHT}>)", re.DOTALL | re.IGNORECASE)
_CONTROL_TOKEN = re.compile(
    r"<[|｜][^<>\s]{1,60}[|｜]>|\[/?(?:INST|SYSTEM_PROMPT)\]|<</?SYS>>"
    rf"|</?(?:s|bos|eos|{_THOUGHT}|(?:start|end)_of_turn|tool_call|tool_response)>"
    # SmolLM2's own, which have no bars.
    r"|<(?:repo_?name|file_sep|filename|gh_stars|empty_output|(?:issue|jupyter)_[a-z]+)>",
    re.IGNORECASE,
)


def without_reasoning(text: str) -> str:
    """Drops thoughts in tags, also when one of the two tags is missing. Tags inside code are only text."""
    text = _CODE_OR_THOUGHT.sub(lambda found: found[1] or "", text)
    ends = [found.end() for found in _CODE_OR_THOUGHT_END.finditer(text) if found[1]]
    return text[ends[-1] :] if ends else text


def without_control_tokens(text: str) -> str:
    """A server turns these into real tokens, with which a member could end their turn and write the system's."""
    return _CONTROL_TOKEN.sub(" ", text)  # a space, or taking one out could join the halves of another
