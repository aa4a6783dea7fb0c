ALTER TABLE games ADD COLUMN about TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN condition TEXT NOT NULL DEFAULT 'unread';
ALTER TABLE items ADD COLUMN flagged INTEGER NOT NULL DEFAULT 0;
ALTER TABLE children ADD COLUMN step TEXT NOT NULL DEFAULT '';
ALTER TABLE children ADD COLUMN comment TEXT NOT NULL DEFAULT '';
ALTER TABLE children ADD COLUMN next_step TEXT NOT NULL DEFAULT '';

CREATE TABLE aliases (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    child_id INTEGER NOT NULL REFERENCES children ON DELETE CASCADE
);
CREATE INDEX games_unsound ON games (condition) WHERE condition != 'sound';

CREATE TABLE actions (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    n INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (game_id, n)
) WITHOUT ROWID;

CREATE TABLE players (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    child_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, child_id)
) WITHOUT ROWID;

CREATE TABLE attempts (
    game_id TEXT NOT NULL,
    n INTEGER NOT NULL,
    child_id INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
    day TEXT NOT NULL,
    skill TEXT NOT NULL,
    sound TEXT NOT NULL,
    position TEXT NOT NULL,
    item TEXT NOT NULL,
    result TEXT NOT NULL,
    seconds REAL NOT NULL,
    step TEXT NOT NULL DEFAULT '',
    score INTEGER,
    detail TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (game_id, n)
) WITHOUT ROWID;
CREATE INDEX attempts_by_child ON attempts (child_id, skill, day, sound, position, result, seconds);

CREATE TABLE receipts (
    subject TEXT NOT NULL,
    id TEXT NOT NULL,
    moment TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (subject, id)
) WITHOUT ROWID;

CREATE TABLE media (
    kind TEXT NOT NULL,
    word TEXT NOT NULL,
    code TEXT NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (kind, word)
);
CREATE INDEX media_by_code ON media (code);

-- Each weekly total becomes that many attempts of no game. Reading a game then swaps them for its own.
WITH RECURSIVE
    counts AS (
        SELECT *, 'alone' AS result, alone AS count FROM tallies
        UNION ALL SELECT *, 'helped', helped FROM tallies
        UNION ALL SELECT *, 'missed', missed FROM tallies
    ),
    numbers (k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM numbers WHERE k < (SELECT max(count) FROM counts))
INSERT INTO attempts (game_id, n, child_id, day, skill, sound, position, item, result, seconds)
SELECT (SELECT 'totals-' || lower(hex(randomblob(8)))), row_number() OVER (), child_id, week, 'finding', sound, position,
    '', result, CASE result WHEN 'missed' THEN 0 ELSE seconds / (alone + helped) END
FROM counts JOIN numbers ON k <= count;
DROP TABLE tallies;

-- The last settings of a game are now kept for each class.
UPDATE items SET shelf = 'plans', name = CAST(json_extract(body, '$.class_id') AS TEXT)
WHERE shelf = 'settings' AND CASE WHEN json_valid(body) THEN json_extract(body, '$.class_id') END IS NOT NULL;

-- The order of the spellings now belongs to a class. Until then, a double consonant was a spelling of its own.
INSERT INTO items (shelf, name, body)
SELECT 'progressions', id, json_object(
    'periods', json(coalesce((SELECT body FROM items WHERE name = 'progression' AND shelf = 'settings' AND json_valid(body)), '{}')),
    'doubles', json('false'),
    'sight_words', json('[]'),
    'ticked', json(coalesce((SELECT json_extract(body, '$.settings.decodable') FROM items WHERE shelf = 'plans' AND name = CAST(id AS TEXT)), '[]'))
) FROM classes;
