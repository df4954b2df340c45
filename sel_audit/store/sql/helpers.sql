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

-- The ruling in force for each finding. It holds for the same finding in another player's log.
CREATE OR REPLACE VIEW derived.decisions AS
WITH placed AS (
    SELECT f.id, f.mark, coalesce(c.counted_fight, f.fight) AS fight
    FROM derived.findings AS f
    LEFT JOIN derived.copies AS c USING (source_id, fight)
),
twins AS (
    SELECT one.id AS ruled, other.id AS finding_id
    FROM placed AS one JOIN placed AS other USING (fight, mark)
    UNION
    SELECT finding_id, finding_id FROM facts.rulings
)
SELECT
    twins.finding_id,
    r.id AS ruling_id,
    CASE r.kind WHEN 'uphold' THEN 'upheld' ELSE 'dismissed' END AS status,
    r.reason,
    r.author,
    r.made_at
FROM derived.standing_rulings AS r
JOIN twins ON twins.ruled = r.finding_id
QUALIFY r.id = max(r.id) OVER (PARTITION BY twins.finding_id);
