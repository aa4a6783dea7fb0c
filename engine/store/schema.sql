-- A "uid" lets a restore recognise a class or a child on any machine.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
    name TEXT NOT NULL UNIQUE
);

-- The only place where a child's name stands. An id is never given out twice.
CREATE TABLE children (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    place INTEGER NOT NULL
);
CREATE INDEX children_by_class ON children (class_id);

-- "step" of "steps" is the round or the turn reached; "record" is the total of a finished co-operative game.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    class_id INTEGER REFERENCES classes ON DELETE SET NULL,
    title TEXT NOT NULL,
    revision INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    step INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    record INTEGER,
    started_at REAL NOT NULL,
    saved_at REAL NOT NULL,
    document BLOB NOT NULL
);
CREATE INDEX games_by_time ON games (kind, saved_at);
CREATE INDEX games_unfinished ON games (saved_at) WHERE outcome = 'playing';
CREATE INDEX games_by_record ON games (class_id, steps, record) WHERE record IS NOT NULL;

-- The attempts of all games, added up by week (its Monday), so that progress never reads a game.
-- "seconds" is the total time taken by the good answers.
CREATE TABLE tallies (
    child_id INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
    week TEXT NOT NULL,
    sound TEXT NOT NULL,
    position TEXT NOT NULL,
    alone INTEGER NOT NULL,
    helped INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (child_id, week, sound, position)
) WITHOUT ROWID;

-- Phoneme sets, word lists, themes, scenarios, settings, open rooms and the password's hash, as JSON.
CREATE TABLE items (
    shelf TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (shelf, name)
);
