-- en: Each character's most wins in a row. A draw or a loss ends a streak; a fight with no result does not.
-- fr: La plus longue série de victoires de chacun. Un nul ou une défaite l'arrête, pas un combat sans résultat.
-- param: character
WITH played AS (
    SELECT
        name,
        result,
        count(*) FILTER (result <> 'win') OVER (PARTITION BY name ORDER BY number) AS setbacks
    FROM fighters AS f
    JOIN fights ON (fights.source_id, fights.id) = (f.source_id, f.fight_id)
    WHERE in_season(fights.started_at, $since, $until) AND is_named(name, $character)
),
runs AS (
    SELECT name, setbacks, count(*) FILTER (result = 'win') AS wins FROM played GROUP BY ALL
)
SELECT name AS character, max(wins) AS longest_streak, arg_max(wins, setbacks) AS current_streak
FROM runs
GROUP BY name
ORDER BY longest_streak DESC, current_streak DESC, name COLLATE fr;
