-- en: Each player's violations, month by month. A doubt counts only once a referee upholds it.
-- fr: Les infractions de chaque joueur, mois par mois. Un doute ne compte que s'il est confirmé.
-- param: player
-- param: period = month
-- The period may also be day, week, quarter or year.
SELECT
    player,
    date_trunc($period, time)::DATE AS period,
    count(*) FILTER (is_fault) AS faults,
    count(*) FILTER (status = 'open' AND severity = 'doubt') AS doubts,
    count(*) FILTER (status = 'dismissed') AS dismissed
FROM findings
WHERE (is_fault OR severity <> 'note')
    AND in_season(time, $since, $until)
    AND is_named(player, $player)
GROUP BY 1, 2
ORDER BY player COLLATE fr, period;
