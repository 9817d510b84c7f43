-- A table as it was laid out, or as it stood before its first move. A snapshot names it by `n`.
CREATE TABLE openings (
    channel  INTEGER NOT NULL REFERENCES channels (id) ON DELETE CASCADE,
    n        INTEGER NOT NULL,  -- the entry that kept it
    game     TEXT NOT NULL,
    entrants TEXT NOT NULL,     -- JSON, which knows players only by their numbers
    scenario BLOB NOT NULL,     -- JSON
    PRIMARY KEY (channel, n)
);
