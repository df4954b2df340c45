-- en: Which rules get broken, month by month, and by how many players.
-- fr: Les règles enfreintes, mois par mois, et par combien de joueurs.
-- param: rule
-- param: period = month
-- The period may also be day, week, quarter or year.
SELECT
    rule,
    date_trunc($period, time)::DATE AS period,
    count(*) AS faults,
    count(DISTINCT player) AS players  -- many players: the rule may be misunderstood
FROM findings
WHERE is_fault
    AND in_season(time, $since, $until)
    AND is_named(rule, $rule)
GROUP BY 1, 2
ORDER BY period, faults DESC, rule;
