-- en: Where the PA go: what each action cost in all, and its share.
-- fr: Où passent les PA : ce que chaque action a coûté en tout, et sa part.
-- param: character
SELECT
    action,
    count(*) AS times,
    sum(cost)::BIGINT AS pa,
    round(100 * sum(cost) / sum(sum(cost)) OVER (), 1) AS percent
FROM actions
WHERE cost > 0 AND in_season(time, $since, $until) AND is_named(actor, $character)
GROUP BY action
ORDER BY pa DESC, action;
