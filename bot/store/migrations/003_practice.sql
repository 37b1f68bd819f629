-- Language practice: phrases that a friend fumbled in a DM, in corrected form.
CREATE TABLE practice_phrases (
    member    INTEGER NOT NULL,
    persona   TEXT    NOT NULL,
    language  TEXT    NOT NULL,
    phrase    TEXT    NOT NULL,
    message   INTEGER NOT NULL,  -- where it was first fumbled
    noted_at  REAL    NOT NULL,
    used_at   REAL    NOT NULL,  -- by the member, well or badly
    card      TEXT    NOT NULL,  -- its FSRS state
    due       REAL    NOT NULL,  -- the card's, or later after an offer
    offers    INTEGER NOT NULL,  -- openers that it was in since they last used it
    PRIMARY KEY (member, persona, language, phrase)
) STRICT, WITHOUT ROWID;

-- The latest messages that were studied, so that none is graded twice.
CREATE TABLE practice_studied (
    member  INTEGER NOT NULL,
    persona TEXT    NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (member, persona, message)
) STRICT, WITHOUT ROWID;
