-- The schedule. A server and channel of 0 mean a DM.
CREATE TABLE reminders (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, as nonces and buttons are made from it
    member     INTEGER NOT NULL,
    persona    TEXT    NOT NULL,
    server     INTEGER NOT NULL,
    channel    INTEGER NOT NULL,
    parent     INTEGER NOT NULL,
    text       TEXT    NOT NULL,
    due        INTEGER NOT NULL,
    zone       TEXT    NOT NULL,
    hours      TEXT    NOT NULL, -- the member's waking hours
    minute     INTEGER NOT NULL, -- of the local day, which a repeat keeps across clock changes
    weekdays   TEXT    NOT NULL, -- the days it repeats on, as digits from 0 for Monday
    -- Written before each send, so that after a crash the message can be looked for.
    sent_text  TEXT    NOT NULL DEFAULT '',
    sent_nonce TEXT    NOT NULL DEFAULT '',
    sent_by_dm INTEGER NOT NULL DEFAULT 0,
    sent_at    REAL    NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX reminders_by_due ON reminders (due);
CREATE INDEX reminders_by_member ON reminders (member);
CREATE INDEX reminders_by_server ON reminders (server);

CREATE TABLE reminder_zones (
    member INTEGER PRIMARY KEY,
    zone   TEXT NOT NULL
) STRICT;
