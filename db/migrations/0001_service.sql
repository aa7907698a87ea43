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
