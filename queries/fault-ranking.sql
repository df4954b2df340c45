-- en: The players, by their faults. A doubt counts only once a referee upholds it.
-- fr: Les joueurs, classés par leurs fautes. Un doute ne compte que s'il est confirmé.
-- param: player
WITH season AS (
    SELECT source_id, id AS fight_id FROM fights WHERE in_season(started_at, $since, $until)
),
played AS (
    SELECT player, count(DISTINCT (source_id, fight_id)) AS fights
    FROM fighters JOIN season USING (source_id, fight_id)
    GROUP BY player
),
found AS (
    SELECT
        player,
        count(*) FILTER (is_fault) AS faults,
        count(*) FILTER (status = 'open' AND severity = 'doubt') AS doubts
    FROM findings JOIN season USING (source_id, fight_id)
    GROUP BY player
)
SELECT
    player,
    coalesce(found.faults, 0) AS faults,
    coalesce(found.doubts, 0) AS doubts,
    coalesce(played.fights, 0) AS fights,
    round(coalesce(found.faults, 0) / played.fights, 2) AS faults_per_fight
FROM played FULL JOIN found USING (player)  -- a referee may err without fighting
WHERE is_named(player, $player)
ORDER BY 2 DESC, faults_per_fight DESC, player COLLATE fr;
