"""Stores practice phrases, each with its place on the spaced-repetition schedule."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from bot.domain.brief import Line
from bot.practice.marking import Mark
from bot.store.connection import Database, Params, Transaction
from bot.store.residue import note_residue
from bot.text.words import gist

FIRST_RETURN = timedelta(hours=12)  # in place of the library's minutes, which suit flash cards

MOST_PHRASES = 100  # for a member; those unused for longest make way
STUDIED_KEPT = 500
DM = "member = :member AND persona = :persona"
DECK = f"{DM} AND language = :language"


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
