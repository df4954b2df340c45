-- en: The actions that each character declares most.
-- fr: Les actions que chaque personnage annonce le plus.
-- param: character
-- param: top = 3
SELECT actor AS character, action, count(*) AS times
FROM actions
WHERE NOT inferred  -- a guess from the dice says nothing of anyone's taste
    AND in_season(time, $since, $until)
    AND is_named(actor, $character)
GROUP BY actor, action
QUALIFY row_number() OVER (PARTITION BY actor ORDER BY times DESC, action) <= $top::INTEGER
ORDER BY actor COLLATE fr, times DESC, action;
