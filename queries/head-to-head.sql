-- en: How each character fared against each other one. Team-mates are no opponents.
-- fr: Le bilan de chaque personnage contre chaque autre. Des équipiers ne sont pas des adversaires.
-- param: character
-- param: opponent
WITH fighting AS (
    SELECT *, count(*) OVER (PARTITION BY source_id, fight_id) AS crowd FROM fighters
),
struck AS (
    SELECT DISTINCT source_id, fight_id, least(attacker, target) AS a, greatest(attacker, target) AS b
    FROM exchanges
)
SELECT
    one.name AS character,
    other.name AS opponent,
    count(*) AS fights,
    count(*) FILTER (one.won AND NOT other.won) AS wins,
    count(*) FILTER (other.won AND NOT one.won) AS losses,
    count(*) FILTER (one.result = 'draw') AS draws
FROM fighting AS one
JOIN fighting AS other USING (source_id, fight_id)
LEFT JOIN struck ON (struck.source_id, struck.fight_id) = (one.source_id, one.fight_id)
    AND a = least(one.name, other.name) AND b = greatest(one.name, other.name)
WHERE one.name <> other.name
    AND CASE
        WHEN one.won OR other.won THEN one.won <> other.won
        WHEN one.crowd = 2 THEN true
        ELSE coalesce(one.side <> other.side, a IS NOT NULL)  -- with no sides, the blows tell
    END
    AND in_season(one.started_at, $since, $until)
    AND is_named(one.name, $character)
    AND is_named(other.name, $opponent)
GROUP BY one.name, other.name
ORDER BY one.name COLLATE fr, other.name COLLATE fr;
