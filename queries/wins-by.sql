-- en: Wins by weapon, armour, class and side. Each character of each fight counts once.
-- fr: Les victoires par arme (weapon), armure (armour), classe (class) et camp (side). Chaque personnage de chaque combat compte une fois.
-- param: trait
-- The trait is weapon, armour, class or side.
WITH season AS (FROM fighters WHERE in_season(started_at, $since, $until)),
traits AS (
    SELECT 'weapon' AS trait, unnest(list_distinct(weapons)) AS value, result FROM season
    UNION ALL SELECT 'armour', armour::VARCHAR, result FROM season
    UNION ALL SELECT 'class', class, result FROM season
    UNION ALL SELECT 'side', side, result FROM season
)
SELECT
    trait,
    value,
    count(*) AS fights,
    count(*) FILTER (result = 'win') AS wins,
    count(*) FILTER (result = 'draw') AS draws,
    count(*) FILTER (result = 'loss') AS losses,
    round(100 * wins / nullif(count(result), 0), 1) AS percent_won
FROM traits
WHERE value IS NOT NULL AND is_named(trait, $trait)
GROUP BY trait, value
ORDER BY trait DESC, wins DESC, percent_won DESC, value COLLATE fr;
