-- en: The stored fights, with their fighters, winner and standing violations.
-- fr: Les combats enregistrés, avec leurs combattants, vainqueur et infractions retenues.
-- param: character
SELECT
    number,
    id,
    started_at,
    rules,
    (
        SELECT string_agg(name, ', ' ORDER BY name COLLATE fr) FROM fighters
        WHERE source_id = f.source_id AND fight_id = f.id
    ) AS fighters,
    rounds,
    winner,
    (
        SELECT count(*) FROM findings
        WHERE source_id = f.source_id AND fight_id = f.id
            AND is_fault
    ) AS violations,
    source,
    winners,
    ending
FROM fights AS f
WHERE in_season(started_at, $since, $until)
    AND EXISTS (
        FROM fighters
        WHERE source_id = f.source_id AND fight_id = f.id AND is_named(name, $character)
    )
ORDER BY number;
