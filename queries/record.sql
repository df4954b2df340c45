-- en: Each character's fights, wins and losses.
-- fr: Les combats, victoires et défaites de chaque personnage.
-- param: character
SELECT
    name AS character,
    count(*) AS fights,
    count(*) FILTER (won) AS wins,
    count(*) FILTER (NOT won) AS losses,
    count(*) FILTER (won IS NULL) AS undecided,  -- the log shows no winner
    max(started_at)::DATE AS last_fight
FROM fighters
WHERE in_season(started_at, $since, $until) AND is_named(name, $character)
GROUP BY name
ORDER BY wins DESC, fights DESC, name COLLATE fr;
