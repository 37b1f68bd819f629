"""Marks the names in a message's text, so that no reader takes a name for the author's own words.

Whoever picks a nickname, or a thread's title, would otherwise speak through everybody who mentions it.
"""

import re

# Unicode's isolates, which are meant for a name inside a text, and do not show.
_START, _END = "\u2068", "\u2069"
MARKED = re.compile(f"{_START}([^{_START}{_END}]*){_END}")
_NO_MARKS = str.maketrans("", "", _START + _END)
# A concealed name has one Yi syllable for each byte. It is then one word, which no pattern of ours knows.
_FIRST_SYLLABLE = 0xA000
_CONCEALED = re.compile("@([\ua000-\ua0ff]+)")


def marked(name: str) -> str:
    return f"{_START}{unmarked(name)}{_END}"


def unmarked(text: str) -> str:
    return text.translate(_NO_MARKS)


def as_handles(text: str) -> str:
    """Replaces the spaces in each marked name with underscores, so that a model sees where the name ends."""
    return MARKED.sub(lambda name: "_".join(name[1].split()), text)


def numbered(text: str) -> tuple[str, dict[str, str]]:
    """Replaces each marked name with a handle such as @member00. Returns the text and the names by handle."""
    handles = {name: f"@member{number:02}" for number, name in enumerate(MARKED.findall(text))}
    return MARKED.sub(lambda name: handles[name[1]], text), {handle: name for name, handle in handles.items()}


def concealed(text: str) -> str:
    """Encodes each marked name as one opaque word that no request parser matches. `revealed` decodes it."""
    return MARKED.sub(lambda name: "@" + "".join(chr(_FIRST_SYLLABLE + byte) for byte in name[1].encode()), text)


def revealed(text: str) -> str:
    return _CONCEALED.sub(lambda name: bytes(ord(each) & 0xFF for each in name[1]).decode(errors="ignore"), text)
