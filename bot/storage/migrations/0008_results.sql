-- The record. All of it is read from the logs, and it knows players only by their numbers.

-- The channels whose logs have to be read again, from the entry `since`.
CREATE TABLE results_owed (
    channel INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    server  INTEGER NOT NULL,
    since   INTEGER NOT NULL,
    mark    TEXT    NOT NULL  -- the hash of the last entry that made it so
);
CREATE INDEX results_owed_by_server ON results_owed (server);

-- The channels that have a result.
CREATE TABLE venues (
    channel INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    server  INTEGER NOT NULL,
    parent  INTEGER NOT NULL  -- a public thread's, where that is known, or else 0
);
CREATE INDEX venues_by_server ON venues (server, parent);

CREATE TABLE results (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    began   INTEGER NOT NULL,  -- the entry that started the game
    entry   INTEGER NOT NULL,  -- the entry that decided it
    time    TEXT    NOT NULL,
    body    BLOB    NOT NULL,  -- JSON
    recap   BLOB,              -- JSON lines, unless the game's sheets were gone when it was read
    PRIMARY KEY (channel, began)
);

-- How each player fared in each game. The computer is player 0.
CREATE TABLE played (
    channel INTEGER NOT NULL,
    began   INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    won     INTEGER NOT NULL,
    kills   INTEGER NOT NULL,
    PRIMARY KEY (channel, began, player),
    FOREIGN KEY (channel, began) REFERENCES results ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX played_by_player ON played (channel, player, began);

-- These two are sums of `played`, so that /record need not add up every game.
CREATE TABLE tallies (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    player  INTEGER NOT NULL,
    games   INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    kills   INTEGER NOT NULL,
    PRIMARY KEY (channel, player)
) WITHOUT ROWID;

CREATE TABLE beaten (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    winner  INTEGER NOT NULL,
    loser   INTEGER NOT NULL,
    times   INTEGER NOT NULL,
    PRIMARY KEY (channel, winner, loser)
) WITHOUT ROWID;

INSERT INTO results_owed
SELECT id, server, 1, last_hash FROM channels WHERE EXISTS (
    SELECT 1 FROM entries WHERE channel = id AND (
        instr(CAST(body AS TEXT), '"event":"won"') OR instr(CAST(body AS TEXT), '"event":"tied"')
        OR instr(CAST(body AS TEXT), '"winner":') OR instr(CAST(body AS TEXT), '"champions":')));
