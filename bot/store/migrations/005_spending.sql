-- Requests to the model and their tokens, by UTC date. Server 0 is all DMs together; no member is named.
CREATE TABLE spending (
    server INTEGER NOT NULL,
    day    TEXT    NOT NULL,
    calls  INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    PRIMARY KEY (server, day)
) STRICT, WITHOUT ROWID;

-- What each server has been told, so that a restart does not tell it again.
CREATE TABLE alerts (
    server   INTEGER NOT NULL,
    matter   TEXT    NOT NULL,
    occasion TEXT    NOT NULL,  -- the date, for a cap; an outage's row goes when it ends
    PRIMARY KEY (server, matter)
) STRICT, WITHOUT ROWID;
