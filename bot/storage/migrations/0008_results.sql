-- The record. All of it is read from the logs.

-- The channels whose logs have to be read again, from the entry `since`.
CREATE TABLE results_owed (
    channel INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    server  INTEGER NOT NULL,
    since   INTEGER NOT NULL,
    mark    TEXT    NOT NULL  -- the hash of the last entry that made it so
);
CREATE INDEX results_owed_by_server ON results_owed (server);

-- A game's room is the channel whose readers can see it: its own, or a public thread's parent.
CREATE TABLE results (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    began   INTEGER NOT NULL,  -- the entry that started the game
    entry   INTEGER NOT NULL,  -- the entry that decided it
    room    INTEGER NOT NULL,
    time    TEXT    NOT NULL,
    body    BLOB    NOT NULL,  -- JSON
    recap   BLOB,              -- JSON lines, unless the game's sheets were gone when it was read
    PRIMARY KEY (channel, began)
);
CREATE INDEX results_by_room ON results (room, time, channel, began);

-- The triggers below keep the next three tables, so that /record need not add up every game.
-- In them the computer is user 0. Erased players and deleted channels are left out.
CREATE TABLE played (
    channel INTEGER NOT NULL,
    began   INTEGER NOT NULL,
    user    INTEGER NOT NULL,
    room    INTEGER NOT NULL,
    time    TEXT    NOT NULL,
    won     INTEGER NOT NULL,
    kills   INTEGER NOT NULL,
    PRIMARY KEY (channel, began, user),
    FOREIGN KEY (channel, began) REFERENCES results ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX played_by_user ON played (room, user, time);

CREATE TABLE tallies (
    room  INTEGER NOT NULL,
    user  INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins  INTEGER NOT NULL,
    kills INTEGER NOT NULL,
    PRIMARY KEY (room, user)
) WITHOUT ROWID;

CREATE TABLE beaten (
    room   INTEGER NOT NULL,
    winner INTEGER NOT NULL,
    loser  INTEGER NOT NULL,
    times  INTEGER NOT NULL,
    PRIMARY KEY (room, winner, loser)
) WITHOUT ROWID;

-- Setting a result's room, even to the same, counts it afresh.
-- Whoever has several seats in a game wins with any of them.
CREATE TRIGGER result_counted AFTER UPDATE OF room ON results BEGIN
    DELETE FROM played WHERE channel = new.channel AND began = new.began;
    INSERT INTO played
    SELECT new.channel, new.began, coalesce(user, 0), new.room, new.time,
        total(json_extract(value, '$.won')) > 0, total(json_extract(value, '$.kills'))
    FROM json_each(CAST(new.body AS TEXT), '$.parts')
    LEFT JOIN players ON channel = new.channel AND number = json_extract(value, '$.player')
    WHERE (user OR json_extract(value, '$.player') = 0)
        AND (SELECT deleted FROM channels WHERE id = new.channel) IS NULL
    GROUP BY user;
END;

CREATE TRIGGER result_added AFTER INSERT ON results BEGIN
    UPDATE results SET room = room WHERE channel = new.channel AND began = new.began;
END;

CREATE TRIGGER player_erased AFTER UPDATE OF user ON players BEGIN
    DELETE FROM played WHERE channel = old.channel AND user = old.user;
END;

CREATE TRIGGER channel_deleted AFTER UPDATE OF deleted ON channels BEGIN
    UPDATE results SET room = room WHERE channel = new.id;
END;

CREATE TRIGGER part_added AFTER INSERT ON played BEGIN
    INSERT INTO tallies VALUES (new.room, new.user, 1, new.won, new.kills) ON CONFLICT (room, user)
    DO UPDATE SET games = games + 1, wins = wins + new.won, kills = kills + new.kills;
    INSERT INTO beaten SELECT room, iif(won, user, new.user), iif(won, new.user, user), 1
    FROM played WHERE channel = new.channel AND began = new.began AND won != new.won
    ON CONFLICT (room, winner, loser) DO UPDATE SET times = times + 1;
END;

CREATE TRIGGER part_dropped AFTER DELETE ON played BEGIN
    UPDATE tallies SET games = games - 1, wins = wins - old.won, kills = kills - old.kills
    WHERE room = old.room AND user = old.user;
    UPDATE beaten SET times = times - 1 WHERE room = old.room AND (winner, loser) IN (
        SELECT iif(won, user, old.user), iif(won, old.user, user)
        FROM played WHERE channel = old.channel AND began = old.began AND won != old.won);
    DELETE FROM tallies WHERE room = old.room AND user = old.user AND games = 0;
    DELETE FROM beaten WHERE room = old.room AND times = 0;
END;

INSERT INTO results_owed
SELECT id, server, 1, last_hash FROM channels WHERE EXISTS (
    SELECT 1 FROM entries WHERE channel = id AND (
        instr(CAST(body AS TEXT), '"event":"won"') OR instr(CAST(body AS TEXT), '"event":"tied"')
        OR instr(CAST(body AS TEXT), '"winner":') OR instr(CAST(body AS TEXT), '"champions":')));
