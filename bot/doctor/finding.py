"""The result of one check."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warn"  # it runs, but does less than it could
    FAILURE = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    subject: str
    text: str  # with the remedy, unless all is well

    def __str__(self) -> str:
        # Servers and channels are named by other people, who must not be able to steer the terminal.
        line = f"{self.verdict:<6}{self.subject}: {self.text}"
        return "".join(character if character.isprintable() else " " for character in line)


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def warning(subject: str, text: str) -> Finding:
    return Finding(Verdict.WARNING, subject, text)


def failure(subject: str, text: object) -> Finding:
    return Finding(Verdict.FAILURE, subject, str(text))
