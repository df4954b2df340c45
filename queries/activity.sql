-- en: How much was played each month, and how much of it was understood.
-- fr: Ce qui s'est joué chaque mois, et la part qui en a été comprise.
-- param: period = month
-- The period may also be day, week, quarter or year.
SELECT
    date_trunc($period, started_at)::DATE AS period,
    count(*) AS fights,
    round(avg(rounds), 1) AS mean_rounds,
    sum(rolls)::BIGINT AS rolls,
    round(100 * sum(rolls_explained) / nullif(sum(rolls), 0), 1) AS percent_explained,
    sum(unread_lines)::BIGINT AS unread_lines
FROM fights
WHERE in_season(started_at, $since, $until)
GROUP BY 1
ORDER BY 1;
