-- en: The damage that each character dealt, and the hits for which the log gives no figure.
-- fr: Les dégâts infligés par chaque personnage, et les touches que le journal ne chiffre pas.
-- param: character
SELECT
    attacker AS character,
    coalesce(sum(damage), 0)::BIGINT AS damage,
    count(*) FILTER (outcome = 'hit') AS hits,
    count(*) AS attacks,
    max(damage) AS best_blow,
    count(*) FILTER (outcome = 'hit' AND damage IS NULL) AS unknown_damage
FROM exchanges
WHERE in_season(time, $since, $until) AND is_named(attacker, $character)
GROUP BY attacker
ORDER BY 2 DESC, attacker COLLATE fr;
