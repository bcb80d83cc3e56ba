-- A table outlives its game: after a rematch, the same links lead to the next one.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    record TEXT NOT NULL,
    sport TEXT NOT NULL,
    release TEXT NOT NULL,
    marks TEXT NOT NULL,
    -- The member who made the challenge. Without one, the table is not the club's.
    challenger INTEGER REFERENCES members,
    -- These three follow the record, so that a list need not read it.
    progress TEXT NOT NULL,
    size INTEGER NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    changed REAL NOT NULL
);
CREATE INDEX tables_by_state ON tables (finished, changed);

-- One person, who may play several of a side's places.
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    label TEXT NOT NULL,
    places TEXT NOT NULL,
    name TEXT NOT NULL,
    member INTEGER REFERENCES members,
    key_hash BLOB,
    wants_rematch INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, label)
);
CREATE INDEX seats_by_member ON seats (member);

-- `leads_to` is a seat's label, 'watch', 'club', 'device' or 'members'.
CREATE TABLE links (
    hash BLOB PRIMARY KEY,
    leads_to TEXT NOT NULL,
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,
    member INTEGER REFERENCES members,
    made REAL NOT NULL
);
CREATE INDEX links_by_table ON links (table_id);

-- A member who is removed keeps their row, since others' ratings rest on their results.
CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE keys (
    hash BLOB PRIMARY KEY,
    member INTEGER NOT NULL REFERENCES members
);

-- `points` are those of `member`, against `rival` or else the computer at `level`.
CREATE TABLE results (
    record TEXT PRIMARY KEY,
    sport TEXT NOT NULL,
    member INTEGER NOT NULL REFERENCES members,
    rival INTEGER REFERENCES members,
    level REAL NOT NULL,
    points REAL NOT NULL,
    length REAL NOT NULL,
    ended REAL NOT NULL
);

-- `points` has one for each ball of a first attempt, sighters included.
CREATE TABLE dailies (
    sport TEXT NOT NULL,
    day TEXT NOT NULL,
    member INTEGER NOT NULL REFERENCES members,
    points TEXT NOT NULL,
    auto INTEGER NOT NULL,
    PRIMARY KEY (sport, day, member)
);

-- Where the club was last served, for making links.
CREATE TABLE host (address TEXT NOT NULL);
INSERT INTO host VALUES ('');
