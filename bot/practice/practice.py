"""Language practice: stores the phrases that a friend fumbled in one DM, on a spaced-repetition schedule."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from bot.base.durations import DAY_S
from bot.cues.reader import Reader
from bot.cues.screen import PrivacyFilter
from bot.domain.brief import Line
from bot.domain.place import Place, dm_persona, dm_place
from bot.llm.completion import Priority
from bot.llm.model import Model
from bot.practice.marking import Mark, ask_for_marks, read_marks
from bot.store.connection import LISTED, Database, Params, Transaction, listed
from bot.store.residue import note_residue
from bot.store.sources import Claim, Sources
from bot.text.words import gist

MOST_DUE = 2
MOST_NEW = 3  # from one conversation
MOST_OFFERS = 4  # then it rests until they use it, or it would nag

FIRST_RETURN = timedelta(hours=12)  # in place of the library's minutes, which suit flash cards

MOST_PHRASES = 100  # for a member; those unused for longest make way
STUDIED_KEPT = 500
DM = "member = :member AND persona = :persona"
DECK = f"{DM} AND language = :language"


@dataclass(frozen=True, slots=True)
class Phrase:
    persona: str
    language: str
    text: str = field(repr=False)
    noted_at: float
    due: float


class Practice:
    def __init__(self, db: Database, model: Model, reader: Reader, sources: Sources | None = None) -> None:
        self._sources = sources
        self._db = db
        self._model = model
        self._reader = reader

    async def study(self, persona: str, member: int, language: str, lines: Sequence[Line], now: float) -> None:
        """Stores new mistakes and grades known phrases from a finished DM chat. Raises ModelError, UnreadError."""
        theirs = [line for line in lines if line.author == member and not line.persona]
        if self._model.small or not theirs:
            return
        deck = {"member": member, "persona": persona, "language": language}
        done, screen = await studied(self._db, deck), PrivacyFilter(self._reader, lines)
        fresh = [line for line in theirs if line.id not in done]
        known = [row[0] for row in await self._db.fetch(f"SELECT phrase FROM practice_phrases WHERE {DECK}", deck)]
        prompt, shown = ask_for_marks(language, await screen.fit_to_show(fresh), known, self._model.context_tokens)
        if not shown:
            return
        marks = read_marks(await self._model.complete(prompt, Priority.BACKGROUND, 0, member), shown, known)
        marks = [mark for mark in marks if await screen.fit_to_keep([mark.line], mark.phrase, mark.meaning)]
        new = [mark for mark in marks if mark.phrase not in known][:MOST_NEW]
        async with self._db.transaction() as tx:
            for mark in marks:
                if mark.phrase in known or mark in new:
                    await grade(tx, deck, mark, lines, now)
            messages = ((member, persona, line.id) for line in fresh)
            await tx.execute_many("INSERT INTO practice_studied VALUES (?, ?, ?)", messages)
            await trim(tx, deck)

    async def due(self, persona: str, member: int, language: str, now: float) -> tuple[str, ...]:
        place = dm_place(persona, member)
        due = await self._due(place, language, now)
        if not (self._sources and due):
            return tuple(due)
        await self._sources.check(due.values(), place)
        if outdated := {message for claim in due.values() for message in self._sources.outdated(claim)}:
            await self.forget_messages(place, outdated)
        due = await self._due(place, language, now)  # again, as any may have been erased meanwhile
        return tuple(phrase for phrase, claim in due.items() if self._sources.stands(claim, place))

    async def offered(self, persona: str, member: int, language: str, phrases: Collection[str], now: float) -> None:
        """Postpones phrases that were just shown by one day, then two, then four. Their FSRS cards do not change."""
        deck = {"member": member, "persona": persona, "language": language, "now": now}
        async with self._db.transaction() as tx:
            await tx.execute_many(
                f"""UPDATE practice_phrases SET due = :now + {DAY_S} * (1 << offers), offers = offers + 1
                WHERE {DECK} AND phrase = :phrase AND due <= :now""",
                (deck | {"phrase": phrase} for phrase in phrases),
            )

    async def about(self, member: int) -> list[Phrase]:
        found = await self._db.fetch(
            "SELECT persona, language, phrase, noted_at, due FROM practice_phrases WHERE member = ? ORDER BY noted_at",
            (member,),
        )
        return [Phrase(*row) for row in found]

    async def forget_messages(self, place: Place, ids: Collection[int]) -> None:
        if not place.is_dm:
            return
        async with self._db.transaction() as tx:
            await delete(tx, f"member = :member AND message IN {LISTED}", {"member": place.member, **listed(ids)})

    async def erase(self, member: int, persona: str | None = None) -> None:
        whose, params = "member = ? AND persona = coalesce(?, persona)", (member, persona)
        async with self._db.transaction() as tx:
            if await tx.fetch(f"DELETE FROM practice_studied WHERE {whose} RETURNING 1", params):
                await note_residue(tx)
            await delete(tx, whose, params)

    async def _due(self, place: Place, language: str, now: float) -> dict[str, Claim]:
        found = await self._db.fetch(
            f"""SELECT phrase, message, noted_at, read_at FROM practice_phrases
            WHERE {DECK} AND due <= :now AND offers < {MOST_OFFERS} ORDER BY offers, due, phrase LIMIT {MOST_DUE}""",
            {"member": place.member, "persona": dm_persona(place), "language": language, "now": now},
        )
        return {phrase: Claim.of(place, [message], at, read_at) for phrase, message, at, read_at in found}


def review(card: str | None, at: float, *, right: bool, prompted: bool) -> tuple[str, float]:
    """Applies one review to an FSRS flashcard, and returns the new card as JSON and its due time.

    `prompted` means that the learner only repeated the bot's words, which counts for less.
    """
    from fsrs import Card, Rating, Scheduler

    scheduler = Scheduler(learning_steps=[FIRST_RETURN], relearning_steps=[FIRST_RETURN], enable_fuzzing=False)
    when = datetime.fromtimestamp(at, UTC)
    before = Card.from_json(card) if card else Card(card_id=0, due=when)
    rating = Rating.Again if not right else Rating.Hard if prompted and before.step is None else Rating.Good
    after, _ = scheduler.review_card(before, rating, max(when, before.last_review or when))
    return after.to_json(), after.due.timestamp()


async def studied(db: Database, deck: dict[str, object]) -> set[int]:
    return {message for (message,) in await db.fetch(f"SELECT message FROM practice_studied WHERE {DM}", deck)}


async def grade(tx: Transaction, deck: dict[str, object], mark: Mark, lines: Sequence[Line], now: float) -> None:
    key, at = deck | {"phrase": mark.phrase}, min(mark.line.at, now)
    stored = await tx.fetch(f"SELECT card FROM practice_phrases WHERE {DECK} AND phrase = :phrase", key)
    if mark.right and not stored:  # its message was deleted meanwhile
        return
    prompted = any(line.persona and line.at <= at and gist(mark.phrase) in gist(line.text) for line in lines)
    card, due = review(stored[0][0] if stored else None, at, right=mark.right, prompted=prompted)
    await tx.execute(
        """INSERT INTO practice_phrases
        VALUES (:member, :persona, :language, :phrase, :message, :at, :at, :card, :due, 0, :now)
        ON CONFLICT DO UPDATE SET used_at = :at, card = :card, due = :due, offers = 0""",
        key | {"message": mark.line.id, "at": at, "card": card, "due": due, "now": now},
    )


async def trim(tx: Transaction, deck: dict[str, object]) -> None:
    await tx.execute(
        f"""DELETE FROM practice_studied WHERE {DM} AND message <=
        (SELECT message FROM practice_studied WHERE {DM} ORDER BY message DESC LIMIT 1 OFFSET {STUDIED_KEPT})""",
        deck,
    )
    surplus = f"""SELECT persona, language, phrase FROM practice_phrases WHERE member = :member
        ORDER BY used_at DESC LIMIT -1 OFFSET {MOST_PHRASES}"""
    await delete(tx, f"member = :member AND (persona, language, phrase) IN ({surplus})", deck)


async def delete(tx: Transaction, condition: str, params: Params) -> None:
    """Deletes the matching phrases, and flags the database for the rewrite that clears their last traces."""
    if await tx.fetch(f"DELETE FROM practice_phrases WHERE {condition} RETURNING 1", params):
        await note_residue(tx)
