-- en: The hit points that each character lost and regained, where the log gives them.
-- fr: Les points de vie que chaque personnage a perdus et regagnés, si le journal les donne.
-- param: character
SELECT
    actor AS character,
    count(*) FILTER (change < 0) AS wounds,
    sum(greatest(-change, 0))::BIGINT AS hp_lost,
    max(greatest(-change, 0)) AS worst_wound,
    sum(greatest(change, 0))::BIGINT AS hp_regained
FROM ledger
WHERE resource = 'hp' AND change <> 0
    AND in_season(time, $since, $until)
    AND is_named(actor, $character)
GROUP BY actor
ORDER BY hp_lost DESC, actor COLLATE fr;
