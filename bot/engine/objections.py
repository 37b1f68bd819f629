"""Members who opted out or had their data erased. They are known by a keyed hash, so that no id is kept."""

from dataclasses import dataclass, field
from hashlib import blake2b


@dataclass(frozen=True, slots=True)
class Objection:
    opted_out: bool
    up_to: float  # what they wrote before this is never read again, though Discord's history still has it


@dataclass(slots=True)
class Objections:
    """Stored whole."""

    secret: str = ""  # the hash's key, in hex; made with the first objection
    by_hash: dict[str, Objection] = field(default_factory=dict)

    def of(self, member: int) -> Objection | None:
        return self.by_hash.get(self._hash(member)) if self.by_hash else None

    def is_opted_out(self, member: int) -> bool:
        return (objection := self.of(member)) is not None and objection.opted_out

    def covers(self, member: int, written_at: float) -> bool:
        return (objection := self.of(member)) is not None and (objection.opted_out or written_at < objection.up_to)

    def note(self, member: int, objection: Objection) -> None:
        self.by_hash[self._hash(member)] = objection

    def _hash(self, member: int) -> str:
        return blake2b(member.to_bytes(8), key=bytes.fromhex(self.secret), digest_size=16).hexdigest()
