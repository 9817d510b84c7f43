-- A person's named rolls, which belong to no server or channel.
CREATE TABLE saved_rolls (
    user       INTEGER NOT NULL,
    key        TEXT NOT NULL,  -- the name, as names are compared
    body       BLOB NOT NULL,
    idle_since REAL,           -- since when its owner has not used /roll
    PRIMARY KEY (user, key)
);
