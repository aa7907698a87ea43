-- Products, accounts, runs and rankings. Every *_ms date counts milliseconds since 1970 in UTC.

-- Rises whenever something in a topic changes. Cached replies are keyed by it.
CREATE TABLE generations (
    topic INTEGER PRIMARY KEY,
    generation INTEGER NOT NULL
);

CREATE TABLE products (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,
    product INTEGER NOT NULL REFERENCES products,
    role TEXT NOT NULL,
    account INTEGER,
    label TEXT NOT NULL,
    created_ms INTEGER NOT NULL,
    expires_ms INTEGER
);
CREATE INDEX tokens_by_account ON tokens (account, product);

-- Accounts appear by id alone, so that a deleted account's name leaves the log with it.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    product INTEGER NOT NULL REFERENCES products,
    at_ms INTEGER NOT NULL,
    operator INTEGER, -- NULL for the command line
    action TEXT NOT NULL,
    account INTEGER,
    run INTEGER,
    note TEXT NOT NULL
);
CREATE INDEX audit_by_product ON audit (product, id);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    product INTEGER NOT NULL REFERENCES products,
    name_hash BLOB NOT NULL, -- SHA-256 of the normalised, case-folded name
    created_ms INTEGER NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    operator INTEGER NOT NULL DEFAULT 0,
    -- Beside the account's points: how many boards they come from, and whether AI drove on any.
    scored_boards INTEGER NOT NULL DEFAULT 0,
    scored_bot INTEGER NOT NULL DEFAULT 0,
    UNIQUE (product, name_hash)
);
CREATE INDEX accounts_banned ON accounts (product) WHERE banned;
CREATE INDEX accounts_operators ON accounts (product) WHERE operator;

-- The only place that holds a name. When SQLite moves a row between pages it leaves a stale copy
-- behind, even with secure_delete. So rows here are only appended, never resized or indexed, and
-- deleting an account overwrites its row with zeros.
CREATE TABLE identities (
    account INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    password TEXT NOT NULL
);

CREATE TABLE verifiers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    product INTEGER NOT NULL REFERENCES products,
    program TEXT NOT NULL,
    precedence INTEGER NOT NULL, -- the highest sets the current boards, and is tried first
    from_options INTEGER NOT NULL, -- given when the daemon started, and forgotten if no longer given
    UNIQUE (product, program)
);

-- One row for each board under each of the rules that it has had.
CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    product INTEGER NOT NULL REFERENCES products,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    track TEXT NOT NULL,
    mode TEXT NOT NULL,
    laps INTEGER NOT NULL,
    title TEXT NOT NULL,
    reference_ms INTEGER NOT NULL,
    length_m REAL,
    outline TEXT NOT NULL, -- JSON
    gates TEXT NOT NULL,   -- JSON
    position INTEGER NOT NULL,
    opened_ms INTEGER NOT NULL,
    closed_ms INTEGER, -- NULL while it is current
    UNIQUE (product, name, rules)
);
CREATE INDEX boards_by_track ON boards (product, track);

-- One row for each tuning of each car.
CREATE TABLE cars (
    id INTEGER PRIMARY KEY,
    product INTEGER NOT NULL REFERENCES products,
    name TEXT NOT NULL,
    hash TEXT NOT NULL,
    title TEXT NOT NULL,
    UNIQUE (product, name, hash)
);

CREATE TABLE board_cars (
    board INTEGER NOT NULL REFERENCES boards,
    car INTEGER NOT NULL REFERENCES cars,
    eligible INTEGER NOT NULL, -- 0 once the car is retuned or withdrawn
    PRIMARY KEY (board, car)
) WITHOUT ROWID;

-- received_ms never falls as id rises, so (time_ms, id) is the order of time, receipt and id.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    product INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    received_ms INTEGER NOT NULL,
    replay_hash BLOB NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending', -- or verified, rejected
    reason TEXT,
    message TEXT,
    -- The rest is set by verification.
    board INTEGER, -- NULL for an unranked race
    car INTEGER,
    track TEXT,
    mode TEXT,
    laps INTEGER,
    time_ms INTEGER,
    splits TEXT, -- JSON
    input_hash TEXT,
    bot INTEGER NOT NULL DEFAULT 0,
    flags TEXT NOT NULL DEFAULT '[]', -- JSON
    review TEXT NOT NULL DEFAULT 'none' -- or flagged, held, approved, hidden
);
CREATE INDEX runs_by_account ON runs (account);
CREATE INDEX runs_by_board ON runs (board) WHERE board IS NOT NULL;
CREATE INDEX runs_by_replay ON runs (replay_hash);
CREATE INDEX runs_by_input ON runs (input_hash) WHERE input_hash IS NOT NULL;
CREATE INDEX runs_in_review ON runs (product, review) WHERE review <> 'none';
CREATE INDEX runs_rejected ON runs (product) WHERE status = 'rejected';

CREATE TABLE replays (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    bytes BLOB NOT NULL
);

CREATE TABLE ghosts (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    gzip BLOB NOT NULL
);

-- Pending runs. Each of an account's runs takes a later turn than the one before, and a newcomer
-- takes the turn that is being served, so players alternate however many runs one of them posts.
CREATE TABLE queue (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    account INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    parked_until_ms INTEGER NOT NULL DEFAULT 0 -- while no verifier knows its rules
);
CREATE INDEX queue_in_order ON queue (parked_until_ms, turn);
CREATE INDEX queue_by_account ON queue (account, turn);

-- All that follows is derived from the above, in the same transactions.

-- One ranked list: a board for one car or any (0), in one period. Board 0 is the scoreboard.
CREATE TABLE ladders (
    id INTEGER PRIMARY KEY,
    product INTEGER NOT NULL,
    board INTEGER NOT NULL,
    car INTEGER NOT NULL,
    period INTEGER NOT NULL,    -- 0 all time, 1 day, 2 week, 3 month
    first_day INTEGER NOT NULL, -- days since 1970
    UNIQUE (product, board, car, period, first_day)
);

-- key = score << 36 | run, lowest first. The score is a time, or 2^26 less the points.
CREATE TABLE standings (
    ladder INTEGER NOT NULL,
    key INTEGER NOT NULL,
    account INTEGER NOT NULL,
    PRIMARY KEY (ladder, key)
) WITHOUT ROWID;
CREATE UNIQUE INDEX standings_by_account ON standings (account, ladder);

-- How many standings lie from first_key up to the next span of the same level. See db/ladder.c.
CREATE TABLE spans (
    ladder INTEGER NOT NULL,
    level INTEGER NOT NULL,
    first_key INTEGER NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (ladder, level, first_key)
) WITHOUT ROWID;

-- The runs that were a board's record when they arrived.
CREATE TABLE milestones (
    board INTEGER NOT NULL,
    run INTEGER NOT NULL,
    account INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    PRIMARY KEY (board, run)
) WITHOUT ROWID;

-- Runs that count somewhere. `eligible` ones also count among all cars, and for points.
CREATE VIEW ranked_runs AS
SELECT r.id, r.product, r.account, r.board, r.car, r.time_ms, r.received_ms,
       coalesce(bc.eligible, 0) AS eligible
FROM runs r
CROSS JOIN accounts a ON a.id = r.account
LEFT JOIN board_cars bc ON bc.board = r.board AND bc.car = r.car
WHERE r.status = 'verified' AND r.board IS NOT NULL AND r.review NOT IN ('held', 'hidden')
  AND NOT a.banned;
