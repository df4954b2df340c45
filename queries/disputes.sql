-- en: Open disputes: the violations and doubts that wait for a ruling.
-- fr: Les litiges ouverts : infractions et doutes qui attendent une décision.
-- param: character
SELECT
    id,
    time,
    severity,
    rule,
    actor,
    source,
    post,
    line,
    CASE $lang WHEN 'fr' THEN message_fr ELSE message END AS message
FROM findings
WHERE status = 'open' AND severity <> 'note'
    AND in_season(time, $since, $until)
    AND is_named(actor, $character)
ORDER BY time, source_id, post, line, id;
