-- en: Where the PA go: what each action cost in all, and its share of its game's.
-- fr: Où passent les PA : ce que chaque action a coûté en tout, et sa part dans son jeu.
-- param: character
SELECT
    rules,  -- a PA is not worth the same in two games
    action,
    count(*) AS times,
    sum(cost)::BIGINT AS pa,
    round(100 * sum(cost) / sum(sum(cost)) OVER (PARTITION BY rules), 1) AS percent
FROM actions JOIN (SELECT source_id, id AS fight_id, rules FROM fights) USING (source_id, fight_id)
WHERE cost > 0 AND in_season(time, $since, $until) AND is_named(actor, $character)
GROUP BY rules, action
ORDER BY rules, pa DESC, action;
