-- An index of what the products' stores publish. All of it can be made again from the stores.

CREATE TABLE release_channels (
    id INTEGER PRIMARY KEY,
    product INTEGER NOT NULL REFERENCES products,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    step TEXT NOT NULL, -- the hash of the step that the rows below were read from
    public_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    expires_ms INTEGER NOT NULL,
    files INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    UNIQUE (product, name)
);

-- The files, folders and links of the release that each channel is at.
CREATE TABLE release_entries (
    channel INTEGER NOT NULL,
    folder TEXT NOT NULL, -- '' at the top, else a path that ends with a slash
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    size INTEGER NOT NULL,
    sha256 TEXT,
    md5 TEXT,
    executable INTEGER NOT NULL,
    target TEXT,
    PRIMARY KEY (channel, folder, name)
) WITHOUT ROWID;

CREATE TABLE release_commits (
    product INTEGER NOT NULL REFERENCES products,
    version INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    message TEXT NOT NULL,
    added INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    PRIMARY KEY (product, version)
);

CREATE TABLE release_changes (
    product INTEGER NOT NULL,
    version INTEGER NOT NULL,
    change TEXT NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (product, version, change, path)
) WITHOUT ROWID;

-- Which commits have reached a channel. Position 0 is the latest to arrive.
CREATE TABLE release_log (
    channel INTEGER NOT NULL,
    position INTEGER NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (channel, position)
) WITHOUT ROWID;
