-- en: Each character's fights, oldest first, and how each one ended.
-- fr: Les combats de chaque personnage, du plus ancien au plus récent, et leur issue.
-- param: character
SELECT
    number AS fight,
    fights.started_at::DATE AS day,
    name AS character,
    (
        SELECT string_agg(name, ', ' ORDER BY name COLLATE fr) FROM fighters
        WHERE source_id = f.source_id AND fight_id = f.fight_id AND name <> f.name
    ) AS others,
    result,
    ending
FROM fighters AS f
JOIN fights ON (fights.source_id, fights.id) = (f.source_id, f.fight_id)
WHERE in_season(fights.started_at, $since, $until) AND is_named(name, $character)
ORDER BY number, name COLLATE fr;
