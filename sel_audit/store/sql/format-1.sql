-- Format 1. Released files look like this for ever: to change anything, add format-2.sql.
-- There are no keys: DuckDB's indexes make a file several times larger, and scans are quick.

CREATE SCHEMA facts;
CREATE SCHEMA derived;

CREATE TABLE facts.sel_audit (format INTEGER NOT NULL);
INSERT INTO facts.sel_audit VALUES (1);

CREATE TABLE facts.sources (
    source_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    last_year INTEGER,  -- as given by --year
    imported_at TIMESTAMP NOT NULL
);

-- A log has one file, a thread one for each page.
CREATE TABLE facts.files (
    source_id INTEGER NOT NULL,
    page INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    modified TIMESTAMP NOT NULL,
    size BIGINT NOT NULL,
    line_feeds BIGINT NOT NULL,
    digest VARCHAR NOT NULL,  -- SHA-256 of the whole file
    head_digest VARCHAR NOT NULL  -- SHA-256 of its first 64 bytes
);

CREATE TABLE facts.chunks (
    source_id INTEGER NOT NULL,
    page INTEGER NOT NULL,
    start BIGINT NOT NULL,
    line_feeds_before BIGINT NOT NULL,
    data BLOB NOT NULL USING COMPRESSION uncompressed  -- the file's own bytes, through zlib
);

-- Lines before `line` are older by `years` than counting back from the file's date makes them.
CREATE TABLE facts.year_gaps (
    source_id INTEGER NOT NULL,
    line BIGINT NOT NULL,
    years INTEGER NOT NULL
);

CREATE TABLE facts.settings (
    settings_id INTEGER NOT NULL,
    rules VARCHAR NOT NULL,
    campaign VARCHAR NOT NULL,  -- the campaign file, as typed
    parsed VARCHAR NOT NULL  -- the same as JSON, once checked
);

-- Fights that open at `first_line` or later, up to the next span, are judged under these settings.
CREATE TABLE facts.spans (
    source_id INTEGER NOT NULL,
    first_line BIGINT NOT NULL,
    settings_id INTEGER NOT NULL
);

-- Rows are only ever added.
CREATE TABLE facts.rulings (
    id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    made_at TIMESTAMP NOT NULL,
    author VARCHAR,
    reason VARCHAR,
    finding_id VARCHAR,
    undoes INTEGER,
    source VARCHAR,
    line BIGINT,
    post INTEGER,
    said_at TIMESTAMP,  -- the corrected line's stamp, in the game's own log
    fingerprint VARCHAR,  -- of the corrected line: see corrections.py
    text VARCHAR,
    actor VARCHAR,
    pool BIGINT
);

CREATE TABLE derived.sources (
    source_id INTEGER NOT NULL,
    format VARCHAR NOT NULL,
    title VARCHAR,
    year_guessed BOOLEAN NOT NULL,
    dated BOOLEAN NOT NULL,  -- whether each line gives its own day
    version VARCHAR NOT NULL
);

CREATE TABLE derived.events (
    source_id INTEGER NOT NULL,
    seq BIGINT NOT NULL,
    type VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    post INTEGER,
    actor VARCHAR,
    time TIMESTAMP,
    fight VARCHAR,
    round BIGINT,
    channel VARCHAR,
    text VARCHAR,
    unread BOOLEAN,
    value BIGINT,
    low BIGINT,
    high BIGINT,
    character VARCHAR,
    purpose VARCHAR,
    total BIGINT,
    inferred BOOLEAN,
    critical BOOLEAN,
    fumble BOOLEAN,
    action VARCHAR,
    target VARCHAR,
    cost BIGINT,
    resource VARCHAR,
    before BIGINT,
    after BIGINT,
    cause VARCHAR
);

CREATE TABLE derived.fights (
    source_id INTEGER NOT NULL,
    seq BIGINT NOT NULL,
    fight VARCHAR NOT NULL,
    settings_id INTEGER NOT NULL,
    version VARCHAR NOT NULL,
    first_line BIGINT NOT NULL,
    last_line BIGINT NOT NULL,
    first_post INTEGER,
    last_post INTEGER,
    started_at TIMESTAMP,
    ended_at TIMESTAMP,
    rounds BIGINT,
    winner VARCHAR,
    referee VARCHAR,
    rolls INTEGER NOT NULL,
    rolls_explained INTEGER NOT NULL,
    rolls_inferred INTEGER NOT NULL,
    unread_lines INTEGER NOT NULL,
    corrections INTEGER NOT NULL,
    marks BIGINT[] NOT NULL  -- see copies.py
);

CREATE TABLE derived.fighters (
    source_id INTEGER NOT NULL,
    seq BIGINT NOT NULL,
    fight VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    pa BIGINT,
    hp BIGINT,
    mana BIGINT,
    out BOOLEAN NOT NULL
);

CREATE TABLE derived.findings (
    source_id INTEGER NOT NULL,
    seq BIGINT NOT NULL,
    fight VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    rule VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    actor VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    post INTEGER,
    time TIMESTAMP,
    round BIGINT,
    text VARCHAR NOT NULL,
    message VARCHAR NOT NULL,
    message_fr VARCHAR NOT NULL,
    evidence BIGINT[] NOT NULL,
    mark BIGINT NOT NULL  -- the same in two players' logs
);

-- Fights that another source holds too, and the copy that counts in their place.
CREATE TABLE derived.copies (
    source_id INTEGER NOT NULL,
    fight VARCHAR NOT NULL,
    counted_source_id INTEGER NOT NULL,
    counted_fight VARCHAR NOT NULL
);

-- Dice outside any fight that another source holds too.
CREATE TABLE derived.repeats (
    source_id INTEGER NOT NULL,
    seq BIGINT NOT NULL
);
