"""A privacy filter that keeps sensitive text out of notes and practice phrases."""

from collections.abc import Iterable, Sequence

from bot.base.durations import MINUTE_S
from bot.base.errors import UserError
from bot.cues.reader import Reader
from bot.domain.brief import Line
from bot.domain.cues import Cue, Cues

AROUND_DISTRESS_S = 10 * MINUTE_S  # what else somebody says at such a time is about the same thing
AROUND_DISTRESS_LINES = 5  # of their own, either way; or one false alarm would cost a talkative member every note
UNFIT = frozenset({Cue.SENSITIVE, Cue.DISTRESS, Cue.HOSTILITY})

# The reader skips quotations, brackets and code as not the author's own, but a secret in them is still a secret.
_UNQUOTED = str.maketrans(dict.fromkeys('"„“”«»「」『』`[]>', " "))


class UnreadError(UserError):
    """Raised when the sentence encoder is not loaded, so that no text can be checked."""

    def __init__(self) -> None:
        super().__init__("The sentence encoder is not loaded.")


class PrivacyFilter:
    """Checks one conversation's text for sensitive content, caching its cues. Every method may raise UnreadError."""

    def __init__(self, reader: Reader, lines: Sequence[Line]) -> None:
        self._reader = reader
        self._lines = lines
        self._known = {line.text: line.cues for line in lines if line.cues is not None}

    async def read(self, texts: Iterable[str]) -> list[Cues]:
        texts = list(texts)
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        if (found := await self._reader.read(new)) is None:
            raise UnreadError
        self._known.update(zip(new, found, strict=True))
        return [self._known[text] for text in texts]

    async def passes(self, *texts: str) -> bool:
        return all(map(UNFIT.isdisjoint, await self.read(text.translate(_UNQUOTED) for text in texts)))

    async def fit_to_show(self, lines: Sequence[Line]) -> list[Line]:
        """Returns the lines that a model may be shown. Distress in a nearby line counts only if already read."""
        passed = [line for line in lines if await self.passes(line.text)]
        return [line for line in passed if not any(Cue.DISTRESS in self._cues(near) for near in self._around(line))]

    async def fit_to_keep(self, sources: Sequence[Line], *texts: str) -> bool:
        """Whether texts made from those lines may be stored."""
        if not await self.passes(*(line.text for line in sources), *texts):
            return False
        around = [near for line in sources for near in self._around(line)]
        await self.read(near.text.translate(_UNQUOTED) for near in around)
        return not any(Cue.DISTRESS in self._cues(near) for near in around)

    def _around(self, line: Line) -> list[Line]:
        theirs = [near for near in self._lines if near.author == line.author and not near.persona]
        at = sum((near.at, near.id) < (line.at, line.id) for near in theirs)
        nearest = theirs[max(0, at - AROUND_DISTRESS_LINES) : at + AROUND_DISTRESS_LINES + 1]
        return [near for near in nearest if abs(near.at - line.at) <= AROUND_DISTRESS_S]

    def _cues(self, line: Line) -> Cues:
        return (line.cues or frozenset()) | self._known.get(line.text.translate(_UNQUOTED), frozenset())
