-- en: Each character's criticals and fumbles, beside the dice rolled in fights.
-- fr: Les critiques et échecs critiques de chaque personnage, et ses jets en combat.
-- param: character
SELECT
    coalesce(character, actor) AS character,
    count(*) AS rolls,
    count(*) FILTER (critical) AS criticals,
    count(*) FILTER (fumble) AS fumbles
FROM rolls
WHERE fight_id IS NOT NULL
    AND in_season(time, $since, $until)
    AND is_named(coalesce(character, actor), $character)
GROUP BY 1
ORDER BY criticals DESC, fumbles, 1;
