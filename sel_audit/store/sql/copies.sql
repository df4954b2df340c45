-- Finds what two sources both hold, so that it counts once.

DELETE FROM derived.copies;
INSERT INTO derived.copies
WITH ranked AS (
    SELECT
        source_id, fight, rolls, marks,
        CASE WHEN dated THEN started_at END AS started_at,
        -- The fullest copy counts; then the corrected one; then the first imported.
        row_number() OVER (ORDER BY rolls DESC, len(marks) DESC, corrections DESC, source_id, seq)
            AS rank
    FROM derived.fights JOIN derived.sources USING (source_id)
),
marked AS (SELECT rank, source_id, len(marks) AS size, unnest(marks) AS mark FROM ranked),
alike AS (
    SELECT one.rank AS worse, other.rank AS better
    FROM marked AS one JOIN marked AS other USING (mark)
    WHERE other.rank < one.rank AND other.source_id <> one.source_id
    GROUP BY one.rank, other.rank
    HAVING 2 * count(*) >= least(min(one.size), min(other.size))
    UNION
    -- A copy cut before its third die has only its id to go by.
    SELECT one.rank, other.rank
    FROM ranked AS one JOIN ranked AS other USING (fight)
    WHERE other.rank < one.rank AND other.source_id <> one.source_id AND one.rolls < 3
)
SELECT one.source_id, one.fight, other.source_id, other.fight
FROM alike
JOIN ranked AS one ON one.rank = worse
JOIN ranked AS other ON other.rank = better
WHERE coalesce(same_evening(one.started_at, other.started_at), true)
QUALIFY better = min(better) OVER (PARTITION BY worse);

DELETE FROM derived.repeats;
INSERT INTO derived.repeats
WITH dice AS (
    SELECT
        source_id, seq, fight,
        CASE WHEN dated THEN strftime(time, '%m-%d') END AS day,
        hash(split_part(actor, '-', 1), value, low, high) AS die,
        log10(greatest(high::DOUBLE - low + 1, 1)) AS rarity
    FROM derived.events JOIN derived.sources USING (source_id)
    WHERE type = 'roll'
),
runs AS (
    SELECT
        source_id, seq, fight, day,
        (fight IS NULL, day IS NULL, source_id) AS priority,
        hash(die, lag(die) OVER log, lag(die, 2) OVER log, lag(die, 3) OVER log) AS run,
        sum(rarity) OVER (log ROWS 3 PRECEDING) AS rarity
    FROM dice
    WINDOW log AS (PARTITION BY source_id ORDER BY seq)
),
-- Four dice in a row that chance would repeat less than once in 100,000 times; on the same day,
-- if the source tells its days.
compared AS (
    SELECT
        source_id, seq, fight,
        rarity >= 5 AND source_id <> CASE
            WHEN day IS NULL THEN arg_min(source_id, priority) OVER (PARTITION BY run)
            ELSE arg_min(source_id, priority) OVER (PARTITION BY day, run)
        END AS ends_a_repeat
    FROM runs
)
SELECT source_id, seq
FROM compared
QUALIFY fight IS NULL AND bool_or(ends_a_repeat)
    OVER (PARTITION BY source_id ORDER BY seq ROWS BETWEEN CURRENT ROW AND 3 FOLLOWING);
