"""When a phrase is next due, by FSRS."""

from datetime import UTC, datetime, timedelta

FIRST_RETURN = timedelta(hours=12)  # in place of the library's minutes, which suit flash cards


def review(card: str | None, at: float, *, right: bool, prompted: bool) -> tuple[str, float]:
    """The card after one use, and its due time.

    Saying back what the persona just said (`prompted`) passes the first step, and after that counts as hard recall.
    """
    from fsrs import Card, Rating, Scheduler

    scheduler = Scheduler(learning_steps=[FIRST_RETURN], relearning_steps=[FIRST_RETURN], enable_fuzzing=False)
    when = datetime.fromtimestamp(at, UTC)
    before = Card.from_json(card) if card else Card(card_id=0, due=when)
    rating = Rating.Again if not right else Rating.Hard if prompted and before.step is None else Rating.Good
    after, _ = scheduler.review_card(before, rating, max(when, before.last_review or when))
    return after.to_json(), after.due.timestamp()
