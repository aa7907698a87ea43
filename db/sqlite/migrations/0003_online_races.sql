-- Races that a trusted game server hosted, and which process is verifying a queued run.

CREATE TABLE races (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    product INTEGER NOT NULL REFERENCES products,
    server INTEGER NOT NULL, -- the id of its token, which may since have been revoked
    server_label TEXT NOT NULL,
    name TEXT NOT NULL, -- the server's own name for the race
    report_hash BLOB NOT NULL,
    refusals TEXT NOT NULL, -- JSON: for each result that was posted, null or why it was left out
    track TEXT NOT NULL,
    mode TEXT NOT NULL,
    laps INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    received_ms INTEGER NOT NULL,
    UNIQUE (server, name)
);

CREATE TABLE race_results (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    race INTEGER NOT NULL REFERENCES races,
    position INTEGER NOT NULL, -- in the list that was posted
    place INTEGER NOT NULL,
    car TEXT NOT NULL,
    time_ms INTEGER, -- NULL if the player did not finish
    best_lap_ms INTEGER,
    bot INTEGER NOT NULL, -- AI drove some or all of it
    PRIMARY KEY (account, race)
) WITHOUT ROWID;
CREATE INDEX race_results_by_race ON race_results (race);

-- Set only where several processes share the queue. See db/postgres/claims.c.
ALTER TABLE queue ADD COLUMN claimed_by INTEGER;
