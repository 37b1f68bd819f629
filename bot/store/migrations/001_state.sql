-- The engine's state: codes, numbers and ids, never text. A server or member of 0 means none.
CREATE TABLE state (
    kind   TEXT    NOT NULL,
    key    TEXT    NOT NULL,
    server INTEGER NOT NULL,
    member INTEGER NOT NULL,
    data   TEXT    NOT NULL,
    PRIMARY KEY (kind, key)
) STRICT, WITHOUT ROWID;

CREATE INDEX state_by_server ON state (server);
CREATE INDEX state_by_member ON state (member);
