-- en: Whether each player's dice are within what luck explains. "unusual" proves no cheating: fair dice give it to someone in at most 1 table in 100.
-- fr: Dit si les dés de chaque joueur s'expliquent par le hasard. « inhabituel » ne prouve aucune triche : des dés honnêtes le donnent à quelqu'un dans au plus 1 tableau sur 100.
-- param: player
-- param: alpha = 0.01
--
-- `p_value` is an upper bound, true for any number of rolls, on the chance that fair dice would
-- look this odd for any one of the players tested. Two tests share it equally:
--   the level: are the rolls too high or too low on the whole?
--   the shape: does one face, or one band of faces, come up too often or too seldom?
WITH dice AS (
    SELECT actor AS player, value - low AS face, high::DOUBLE - low + 1 AS faces
    FROM rolls
    WHERE high > low AND value BETWEEN low AND high AND in_season(time, $since, $until)
),

-- On a scale of 0 to 1, a fair die has mean 1/2 and variance (1 - 1/faces²) / 12. A sum of them has
-- thinner tails than the normal law of that variance, so P(|Z| >= z) <= 2 exp(-z² / 2).
level AS (
    SELECT
        player,
        count(*) AS rolls,
        avg((face + 0.5) / faces) AS mean,
        sum((face + 0.5) / faces - 0.5) / sqrt(sum((1 - 1 / pow(faces, 2)) / 12)) AS z,
        2 * exp(-z * z / 2) AS p
    FROM dice
    GROUP BY player
),

-- Each kind of die is cut into 5, 20 and 100 bands, or into its faces if it has fewer.
cuts AS (
    SELECT DISTINCT player, faces, rolls, least(faces, bands) AS bands
    FROM (SELECT player, faces, count(*) AS rolls FROM dice GROUP BY ALL HAVING count(*) >= 10),
        unnest([5, 20, 100]) AS sizes(bands)
),
seen AS (
    SELECT player, faces, bands, floor(face * bands / faces) AS band, count(*) AS hits
    FROM dice JOIN cuts USING (player, faces)
    GROUP BY ALL
),
bands AS (
    SELECT
        player,
        rolls,
        coalesce(hits, 0) / rolls AS share,
        (ceil((band + 1) * faces / bands) - ceil(band * faces / bands)) / faces AS due
    FROM (SELECT *, unnest(range(bands::INTEGER)) AS band FROM cuts)
    LEFT JOIN seen USING (player, faces, bands, band)
),
-- Chernoff's bound on each binomial tail, times the number of tails looked at.
shape AS (
    SELECT
        player,
        2 * count(*) * min(exp(-rolls * (
            share * ln(greatest(share, 1e-300) / due)
            + (1 - share) * ln(greatest(1 - share, 1e-300) / (1 - due))
        ))) AS p
    FROM bands
    GROUP BY player
),

-- Bonferroni: among many players someone is always lucky. Under 20 rolls nobody is tested.
tested AS (
    SELECT
        player,
        rolls,
        mean,
        CASE WHEN rolls >= 20 THEN
            least(1, 2 * least(level.p, shape.p) * count(*) FILTER (rolls >= 20) OVER ())
        END AS p
    FROM level LEFT JOIN shape USING (player)
)

SELECT
    player,
    rolls,
    round(100 * mean, 1) AS mean_percent,  -- 50 for a fair die
    printf('%.2g', p)::DOUBLE AS p_value,
    coalesce(p < $alpha::DOUBLE, false) AS flagged,
    CASE
        WHEN p IS NULL THEN if($lang = 'fr', 'trop peu de jets', 'too few rolls')
        WHEN flagged THEN if($lang = 'fr', 'inhabituel, sans être une preuve', 'unusual, but no proof')
        ELSE if($lang = 'fr', 'conforme au hasard', 'consistent with chance')
    END AS verdict
FROM tested
WHERE is_named(player, $player)
ORDER BY player COLLATE fr;
