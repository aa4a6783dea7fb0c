-- A "uid" lets a restore recognise a class or a child on any machine.
-- The row whose uid is 'caseload' is no class: it has no name, and holds the patients and their games.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
    name TEXT NOT NULL UNIQUE
);

-- Saves name a child by id alone. An id is never given out twice.
-- "step" is what the teacher has set the child to read, if she has. The last two are for the parents' report.
CREATE TABLE children (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    place INTEGER NOT NULL,
    step TEXT NOT NULL DEFAULT '',
    comment TEXT NOT NULL DEFAULT '',
    next_step TEXT NOT NULL DEFAULT ''
);
CREATE INDEX children_by_class ON children (class_id);

-- A record that was merged into a child's. Older saves and backups still name it.
CREATE TABLE aliases (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    child_id INTEGER NOT NULL REFERENCES children ON DELETE CASCADE
);

-- "step" of "steps" is the round or the turn reached; "record" is a total for the class to beat.
-- "document" is the save without its actions. "condition" is 'sound', 'damaged', or 'unread' after a migration.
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
    document BLOB NOT NULL,
    about TEXT NOT NULL DEFAULT '',
    condition TEXT NOT NULL DEFAULT 'unread'
);
CREATE INDEX games_by_time ON games (kind, saved_at);
CREATE INDEX games_unfinished ON games (saved_at) WHERE outcome = 'playing';
CREATE INDEX games_by_record ON games (class_id, steps, record) WHERE record IS NOT NULL;
CREATE INDEX games_unsound ON games (condition) WHERE condition != 'sound';

-- What was done in each game, so that a press adds a row instead of writing the whole game again.
CREATE TABLE actions (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    n INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (game_id, n)
) WITHOUT ROWID;

-- The children that each save names, some of whom may have been merged or erased since.
CREATE TABLE players (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    child_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, child_id)
) WITHOUT ROWID;
CREATE INDEX players_by_child ON players (child_id);

-- Progress never reads a game. "game_id" may name none: an attempt outlives a game that is damaged, and a fluency
-- reading or a child's own practice has no save.
-- A negative "n" marks one from a game that went on separately on two computers, made on the one that went less far.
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
    exercise TEXT NOT NULL DEFAULT '',
    lesson TEXT NOT NULL DEFAULT '',
    spelling TEXT NOT NULL DEFAULT '',
    answer TEXT NOT NULL DEFAULT '',
    at_stake TEXT NOT NULL DEFAULT '',
    options INTEGER NOT NULL DEFAULT 0,
    retry INTEGER NOT NULL DEFAULT 0,
    held TEXT NOT NULL DEFAULT '',
    rung INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, n)
) WITHOUT ROWID;
CREATE INDEX attempts_by_child ON attempts (child_id, skill, day, sound, position, result, seconds, spelling, retry);

-- The commands done lately in a game or a room, so that one that is sent again is not done again.
CREATE TABLE receipts (
    subject TEXT NOT NULL,
    id TEXT NOT NULL,
    moment TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (subject, id)
) WITHOUT ROWID;

-- Phoneme sets, word lists, themes, scenarios, settings, open rooms and the password's hash, as JSON.
-- One is "flagged" while it bears the name of a child who was erased.
CREATE TABLE items (
    shelf TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    flagged INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (shelf, name)
);

-- The user's own pictures and recordings. A "code" is drawn from the body, and is its address.
CREATE TABLE media (
    kind TEXT NOT NULL,
    word TEXT NOT NULL,
    code TEXT NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (kind, word)
);
CREATE INDEX media_by_code ON media (code);

-- The names that a child had before, so that erasing finds those too.
CREATE TABLE former_names (
    child_id INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (child_id, name)
) WITHOUT ROWID;

-- All that stays of an erased child, so that a restore does not bring them back unasked. Saves still hold the id.
CREATE TABLE erased (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    at REAL NOT NULL
);

-- When each field of each record last changed, and which earlier changes it followed: see changes.py.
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

-- The value, as JSON, that lost when two computers changed one field. It is NULL once the user has dealt with it.
CREATE TABLE conflicts (
    id TEXT PRIMARY KEY,
    subject TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT
) WITHOUT ROWID;
CREATE INDEX conflicts_by_subject ON conflicts (subject);

-- Where a text may name a child who was erased, until the user decides. "spans" are places in the text of that digest.
CREATE TABLE mentions (
    subject TEXT NOT NULL,
    field TEXT NOT NULL,
    digest TEXT NOT NULL,
    spans TEXT NOT NULL,
    PRIMARY KEY (subject, field, digest)
) WITHOUT ROWID;

-- What undoing the last restore takes: see exchange/undoing.py.
CREATE TABLE undo_steps (
    n INTEGER PRIMARY KEY,
    step TEXT NOT NULL
);
