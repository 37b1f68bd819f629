-- Long-term memory: the items of summaries, and facts that members asked to have kept.
CREATE TABLE memories (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used again, as caches and openers hold on to ids
    scope     TEXT    NOT NULL,  -- the server or DM that it can never leave, as one searchable word
    room      TEXT    NOT NULL,  -- the key of the place where it was made
    server    INTEGER NOT NULL,  -- 0 in a DM
    channel   INTEGER NOT NULL,
    parent    INTEGER NOT NULL,
    category  INTEGER NOT NULL,
    private   INTEGER NOT NULL,
    private_thread INTEGER NOT NULL,
    subject   INTEGER NOT NULL,  -- the member who said it of themselves, or 0
    text      TEXT    NOT NULL,
    pairs     TEXT    NOT NULL,  -- what stands for its words, in scripts without spaces
    at        REAL    NOT NULL,
    first_day INTEGER,           -- the days that it refers to, as ordinals
    last_day  INTEGER,
    expires   REAL,              -- NULL for a fact
    vector    BLOB               -- signed bytes; NULL until the embedding model has seen it
) STRICT;

CREATE INDEX memories_by_scope ON memories (scope);
CREATE INDEX memories_by_subject ON memories (subject, scope, expires);
CREATE INDEX memories_by_expiry ON memories (expires);
CREATE INDEX memories_without_vector ON memories (scope) WHERE vector IS NULL;

CREATE TABLE memory_personas (
    memory    INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    persona   TEXT    NOT NULL,
    picked_up INTEGER NOT NULL DEFAULT 0,  -- how often it has opened a conversation with this
    picked_at REAL    NOT NULL DEFAULT 0,
    PRIMARY KEY (memory, persona)
) STRICT, WITHOUT ROWID;

-- Everyone whose erasure takes the item along.
CREATE TABLE memory_members (
    memory INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    member INTEGER NOT NULL,
    name   TEXT,  -- NULL for one whose words are not in it, who may not even be able to read that channel
    PRIMARY KEY (memory, member)
) STRICT, WITHOUT ROWID;

CREATE INDEX memory_members_by_member ON memory_members (member);

CREATE TABLE memory_sources (
    memory  INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    message INTEGER NOT NULL,
    PRIMARY KEY (memory, message)
) STRICT, WITHOUT ROWID;

CREATE INDEX memory_sources_by_message ON memory_sources (message);

CREATE VIRTUAL TABLE memory_words USING fts5 (
    scope, text, pairs, content = memories, content_rowid = id, columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
-- Without this, a deletion only adds a marker, and the words stay in the index.
INSERT INTO memory_words (memory_words, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER memory_added AFTER INSERT ON memories BEGIN
    INSERT INTO memory_words (rowid, scope, text, pairs) VALUES (new.id, new.scope, new.text, new.pairs);
END;

CREATE TRIGGER memory_removed AFTER DELETE ON memories BEGIN
    INSERT INTO memory_words (memory_words, rowid, scope, text, pairs)
    VALUES ('delete', old.id, old.scope, old.text, old.pairs);
END;

-- A row for each deletion since the file was last rewritten. See bot/memory/erasure.py.
CREATE TABLE residue (id INTEGER PRIMARY KEY AUTOINCREMENT) STRICT;
