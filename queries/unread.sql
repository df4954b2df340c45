-- en: Lines that look like play and were not understood: mend them with `correct`, or add their words to the campaign file.
-- fr: Les lignes de jeu non comprises : corrigez-les avec `correct`, ou ajoutez leurs mots au fichier de campagne.
-- param: character
SELECT sources.name AS source, post, line, actor, text
FROM events
JOIN sources ON sources.id = source_id
WHERE unread AND in_season(time, $since, $until) AND is_named(actor, $character)
ORDER BY source_id, seq;
