-- What the views and the ready-made queries share. Made again after each migration.

CREATE OR REPLACE MACRO in_season(moment, since, until) AS
    (since IS NULL OR moment::DATE >= since::DATE) AND (until IS NULL OR moment::DATE <= until::DATE);

CREATE OR REPLACE MACRO is_named(name, wanted) AS
    wanted IS NULL OR strip_accents(lower(name)) = strip_accents(lower(wanted::VARCHAR));

-- Within 14 hours, for time zones. Years are only guessed, so they do not count.
CREATE OR REPLACE MACRO same_evening(one, other) AS
    abs(epoch(one + to_years(
        round((epoch(other) - epoch(one)) / (365.25 * 86400))::INTEGER
    )) - epoch(other)) <= 14 * 3600;

CREATE OR REPLACE VIEW derived.standing_rulings AS
SELECT *
FROM facts.rulings
WHERE kind <> 'undo' AND id NOT IN (SELECT undoes FROM facts.rulings WHERE kind = 'undo');

-- The ruling in force for each stored finding.
CREATE OR REPLACE VIEW derived.decisions AS
SELECT DISTINCT
    ruled.finding_id,
    r.id AS ruling_id,
    CASE r.kind WHEN 'uphold' THEN 'upheld' ELSE 'dismissed' END AS status,
    r.reason,
    r.author,
    r.made_at
FROM derived.standing_rulings AS r
JOIN derived.ruled ON ruled.decision = r.id
QUALIFY r.id = max(r.id) OVER (PARTITION BY ruled.finding_id);

-- A decision on a log that was never imported is taken to be in force.
CREATE OR REPLACE VIEW derived.states AS
SELECT
    id,
    CASE
        WHEN kind = 'undo' THEN NULL
        WHEN id NOT IN (SELECT id FROM derived.standing_rulings) THEN 'undone'
        WHEN setting IS NOT NULL
            OR id IN (SELECT ruling_id FROM derived.decisions)
            OR id IN (SELECT decision FROM derived.corrected) THEN 'in_force'
        WHEN id IN (SELECT decision FROM derived.ruled) OR finding_id IS NOT NULL AND id < (
            SELECT max(id) FROM derived.standing_rulings AS later
            WHERE later.finding_id = r.finding_id
        ) THEN 'replaced'
        WHEN coalesce(imported, finding_id IS NOT NULL) THEN 'unmatched'
        ELSE 'in_force'
    END AS state
FROM facts.rulings AS r;
