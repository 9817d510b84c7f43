-- The game now. An action rewrites only the parts that it changed, as bot/storage/chunks.py cuts them.
CREATE TABLE parts (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    place   INTEGER NOT NULL,
    body    BLOB    NOT NULL,  -- JSON
    PRIMARY KEY (channel, place)
);

-- JSON: the rest of the game's snapshot, which is its owners and secrets.
ALTER TABLE channels ADD COLUMN snapshot BLOB NOT NULL DEFAULT '{}';

-- The snapshot from before entry n, with null for each part that the entry left alone.
CREATE TABLE undo_steps (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    n       INTEGER NOT NULL,
    body    BLOB    NOT NULL,  -- JSON
    PRIMARY KEY (channel, n)
);

CREATE TEMP TABLE cut AS
SELECT channel, lead(n) OVER (PARTITION BY channel ORDER BY n) AS next, rest, (
    SELECT json_group_array(json(part)) FROM (
        SELECT json_set(state, '$.vehicles', json('[]'), '$.markers', json('[]')) AS part
        UNION ALL SELECT json_extract(state, '$.markers')
        UNION ALL SELECT value FROM json_each(state, '$.vehicles'))) AS pieces
FROM (SELECT channel, n, json_remove(CAST(body AS TEXT), '$.state') AS rest,
             json_extract(CAST(body AS TEXT), '$.state') AS state FROM snapshots);
CREATE INDEX cut_by_channel ON cut (channel, next);

INSERT INTO undo_steps
SELECT channel, next, CAST(json_set(rest, '$.parts', json(pieces)) AS BLOB) FROM cut WHERE next;
INSERT INTO parts
SELECT channel, key, CAST(value AS BLOB) FROM cut, json_each(pieces) WHERE next IS NULL;
UPDATE channels SET snapshot = (SELECT rest FROM cut WHERE channel = id AND next IS NULL)
WHERE id IN (SELECT channel FROM cut);
DROP TABLE snapshots;
