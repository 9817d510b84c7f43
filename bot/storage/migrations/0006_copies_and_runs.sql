-- The number that the file system gave this file. A copy has another, and so knows that it is one.
-- It is a view, so that the tables hold nothing but what can be erased.
CREATE VIEW home AS SELECT NULL AS inode;

-- The first entry of the run that made this step. A run is undone whole, so it is kept whole.
ALTER TABLE undo_steps ADD COLUMN run INTEGER NOT NULL DEFAULT 0;

-- A run is the steps of one time, of which only the first can be a person's.
CREATE TEMP TABLE timed AS
SELECT channel, n, player, json_extract(CAST(entries.body AS TEXT), '$.time') AS time
FROM undo_steps JOIN entries USING (channel, n);
CREATE INDEX timed_by_time ON timed (channel, time, n);
UPDATE undo_steps SET run = (
    SELECT coalesce(max(CASE WHEN other.player THEN other.n END), min(other.n), undo_steps.n)
    FROM timed JOIN timed AS other USING (channel, time)
    WHERE (timed.channel, timed.n) = (undo_steps.channel, undo_steps.n) AND other.n <= timed.n);
