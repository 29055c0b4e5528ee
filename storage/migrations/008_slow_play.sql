ALTER TABLE battles ADD COLUMN remind_at INTEGER;  -- when to remind whoever is up, if ever
ALTER TABLE battles ADD COLUMN nudged_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX battles_to_remind ON battles (remind_at) WHERE remind_at IS NOT NULL;

-- When its deadline next needs attention, copied from its body so that it can be searched for.
ALTER TABLE campaigns ADD COLUMN alarm_at INTEGER;

-- What a battle's recovery rolls are made from, so that no undo or correction rolls them afresh.
ALTER TABLE fixtures ADD COLUMN seed INTEGER NOT NULL DEFAULT 0;
UPDATE fixtures SET seed = random();

-- What passes in private between one player and the GMs.
CREATE TABLE letters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES people,
    gm_id INTEGER REFERENCES people,  -- who whispered it; none for the player's orders
    at INTEGER NOT NULL,
    round INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX letters_of_a_campaign ON letters (campaign_id);

-- Who took over whose place, with the armies and land of their battles up to a number.
CREATE TABLE successions (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    leaver INTEGER NOT NULL REFERENCES people,
    heir INTEGER NOT NULL REFERENCES people,
    last_battle INTEGER NOT NULL
);
CREATE INDEX successions_of_a_campaign ON successions (campaign_id);
INSERT INTO successions
SELECT campaign_id, person_id, other_id, (
    SELECT coalesce(max(number), 0) FROM fixtures f JOIN entries e ON e.battle_id = f.battle_id
    WHERE f.campaign_id = c.campaign_id AND e.seq = 1 AND e.at <= c.at
) FROM chronicle c WHERE kind = 'replaced' ORDER BY id;
