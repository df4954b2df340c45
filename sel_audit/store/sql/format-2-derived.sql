-- Format 2, second part: what the replay derives. `rebuild` fills all of it for older fights.

ALTER TABLE derived.fights ADD winners VARCHAR[];
ALTER TABLE derived.fights ADD ending VARCHAR;
ALTER TABLE derived.fights ADD questions INTEGER;  -- those that no finding asks

ALTER TABLE derived.fighters ADD side VARCHAR;
ALTER TABLE derived.fighters ADD class VARCHAR;
ALTER TABLE derived.fighters ADD armour BIGINT;
ALTER TABLE derived.fighters ADD weapons VARCHAR[];
ALTER TABLE derived.fighters ADD is_creature BOOLEAN;

-- Format 1 knew one winner: a character, or else the side of those left standing.
UPDATE derived.fights AS g SET winners = (
    SELECT coalesce(
        list(name) FILTER (name = g.winner),
        list(name ORDER BY seq) FILTER (NOT out AND g.winner IS NOT NULL),
        []
    )
    FROM derived.fighters AS f WHERE (f.source_id, f.fight) = (g.source_id, g.fight)
);

CREATE TABLE derived.acts (
    source_id INTEGER NOT NULL,
    seq BIGINT NOT NULL,
    fight VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    post INTEGER,
    time TIMESTAMP,
    speaker VARCHAR,
    actor VARCHAR,
    kind VARCHAR NOT NULL,
    targets VARCHAR[] NOT NULL,
    figures VARCHAR NOT NULL,
    value BIGINT,
    for_line BIGINT,
    sure BOOLEAN NOT NULL,
    read_by VARCHAR NOT NULL
);

CREATE TABLE derived.exchanges (
    source_id INTEGER NOT NULL,
    seq BIGINT NOT NULL,
    fight VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    post INTEGER,
    time TIMESTAMP,
    round BIGINT NOT NULL,
    attacker VARCHAR NOT NULL,
    target VARCHAR,
    action VARCHAR NOT NULL,
    defence VARCHAR,
    attack_total BIGINT,
    defence_total BIGINT,
    outcome VARCHAR,
    damage BIGINT,
    inferred BOOLEAN NOT NULL
);
