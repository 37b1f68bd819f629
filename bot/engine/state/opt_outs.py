"""Members who opted out or had their data erased. They are known by a keyed hash, so that no id is kept."""

from dataclasses import dataclass, field
from hashlib import blake2b


@dataclass(frozen=True, slots=True)
class OptOut:
    opted_out: bool
    up_to: float  # what they wrote before this is never read again, though Discord's history still has it


@dataclass(slots=True)
class OptOuts:
    """All opt-outs and erasures, by a keyed hash of the member's id. Stored as one record."""

    secret: str = ""  # the hash's key, in hex; made with the first objection
    by_hash: dict[str, OptOut] = field(default_factory=dict)

    def of(self, member: int) -> OptOut | None:
        return self.by_hash.get(self._hash(member)) if self.by_hash else None

    def is_opted_out(self, member: int) -> bool:
        return (opt_out := self.of(member)) is not None and opt_out.opted_out

    def covers(self, member: int, written_at: float) -> bool:
        return (opt_out := self.of(member)) is not None and (opt_out.opted_out or written_at < opt_out.up_to)

    def any_since(self, at: float) -> bool:
        return any(at < each.up_to for each in self.by_hash.values())

    def note(self, member: int, opt_out: OptOut) -> None:
        self.by_hash[self._hash(member)] = opt_out

    def _hash(self, member: int) -> str:
        return blake2b(member.to_bytes(8), key=bytes.fromhex(self.secret), digest_size=16).hexdigest()
