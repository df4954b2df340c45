-- en: How each character fared in the fights shared with each other one.
-- fr: Le bilan de chaque personnage dans ses combats avec chaque autre.
-- param: character
-- param: opponent
SELECT
    one.name AS character,
    other.name AS opponent,
    count(*) AS fights,
    count(*) FILTER (one.won) AS wins,
    count(*) FILTER (other.won) AS losses
FROM fighters AS one
JOIN fighters AS other USING (source_id, fight_id)
WHERE one.name <> other.name
    AND in_season(one.started_at, $since, $until)
    AND is_named(one.name, $character)
    AND is_named(other.name, $opponent)
GROUP BY one.name, other.name
ORDER BY one.name COLLATE fr, other.name COLLATE fr;
