"""What the engine hands to the store. Codes, numbers and ids only: never text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Record:
    """One piece of engine state, unique by `kind` and `key`."""

    kind: str
    key: str
    server: int  # 0 for none; erased with that server
    member: int  # 0 for none; erased with that member
    data: Mapping[str, Any] | None  # JSON; None deletes the record
