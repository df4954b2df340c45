-- en: How often each action hits, among the attacks whose outcome is known.
-- fr: La réussite de chaque action, parmi les attaques dont l'issue est connue.
-- param: character
SELECT
    rules,
    action,
    count(*) AS attacks,
    count(*) FILTER (outcome = 'hit') AS hits,
    count(*) FILTER (outcome = 'miss') AS misses,
    round(100 * hits / nullif(hits + misses, 0), 1) AS percent_hit,
    sum(damage)::BIGINT AS damage
FROM exchanges JOIN (SELECT source_id, id AS fight_id, rules FROM fights) USING (source_id, fight_id)
WHERE in_season(time, $since, $until) AND is_named(attacker, $character)
GROUP BY rules, action
ORDER BY rules, attacks DESC, action;
