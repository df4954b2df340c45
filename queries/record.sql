-- en: Each character's fights, wins, losses and draws.
-- fr: Les combats, victoires, défaites et nuls de chaque personnage.
-- param: character
SELECT
    name AS character,
    count(*) AS fights,
    count(*) FILTER (won) AS wins,
    count(*) FILTER (NOT won) AS losses,
    count(*) FILTER (result IS NULL) AS undecided,  -- the log shows no result
    max(started_at)::DATE AS last_fight,
    count(*) FILTER (result = 'draw') AS draws
FROM fighters
WHERE in_season(started_at, $since, $until) AND is_named(name, $character)
GROUP BY name
ORDER BY wins DESC, fights DESC, name COLLATE fr;
