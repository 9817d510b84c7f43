-- Each roll that is not yet revealed. Its entry holds only a commitment to it.
CREATE TABLE secret_rolls (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    n       INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    body    BLOB NOT NULL,
    PRIMARY KEY (channel, n)
);
