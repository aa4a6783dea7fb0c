CREATE INDEX players_by_child ON players (child_id);

CREATE TABLE former_names (
    child_id INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (child_id, name)
) WITHOUT ROWID;

CREATE TABLE erased (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    at REAL NOT NULL
);

CREATE TABLE changes (
    subject TEXT NOT NULL,
    field TEXT NOT NULL,
    at REAL NOT NULL,
    seen TEXT NOT NULL,
    PRIMARY KEY (subject, field)
) WITHOUT ROWID;

CREATE TABLE deletions (
    subject TEXT PRIMARY KEY,
    at REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE conflicts (
    id TEXT PRIMARY KEY,
    subject TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT
) WITHOUT ROWID;
CREATE INDEX conflicts_by_subject ON conflicts (subject);

CREATE TABLE mentions (
    subject TEXT NOT NULL,
    field TEXT NOT NULL,
    digest TEXT NOT NULL,
    spans TEXT NOT NULL,
    PRIMARY KEY (subject, field, digest)
) WITHOUT ROWID;

CREATE TABLE undo_steps (
    n INTEGER PRIMARY KEY,
    step TEXT NOT NULL
);

-- Two folders that hold the same list may have numbered it differently, which a restore would take for a change.
UPDATE children SET place = ranked.place
FROM (SELECT id, row_number() OVER (PARTITION BY class_id ORDER BY place, id) - 1 AS place FROM children) AS ranked
WHERE ranked.id = children.id;

-- Patients leave the classes. That takes the rules of their games, so caseload.py does it when it finds this item.
INSERT INTO items (shelf, name, body) VALUES ('pending', 'caseload', '{}');

-- Replaying each game fills these in, and earlier_attempts.py does what it can for the attempts that have none.
ALTER TABLE attempts ADD COLUMN exercise TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN lesson TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN spelling TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN answer TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN at_stake TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN options INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN retry INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN held TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN rung INTEGER NOT NULL DEFAULT 0;
DROP INDEX attempts_by_child;
CREATE INDEX attempts_by_child ON attempts (child_id, skill, day, sound, position, result, seconds, spelling, retry);
UPDATE games SET condition = 'unread' WHERE condition = 'sound' AND id IN (SELECT game_id FROM attempts);
INSERT INTO items (shelf, name, body) VALUES ('pending', 'attempts', '{}');
