CREATE TABLE house_rules (
    guild_id INTEGER PRIMARY KEY,
    body BLOB NOT NULL  -- each dotted key that is overridden, and its value
);

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    body BLOB NOT NULL  -- its settings, places and round
);
CREATE INDEX campaigns_of_a_guild ON campaigns (guild_id);

CREATE TABLE campaign_members (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    gm INTEGER NOT NULL,
    playing INTEGER NOT NULL,
    faction TEXT NOT NULL,
    byes INTEGER NOT NULL,
    sealed TEXT,  -- orders that nobody else may read yet
    PRIMARY KEY (campaign_id, person_id)
);

-- Results are not copied here: standings are read from the battles, so an undo corrects them.
CREATE TABLE fixtures (
    battle_id INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    place TEXT NOT NULL,
    red INTEGER NOT NULL REFERENCES people,
    blue INTEGER NOT NULL REFERENCES people,
    red_faction TEXT NOT NULL,  -- as they were, since players may change sides
    blue_faction TEXT NOT NULL,
    announced TEXT NOT NULL,  -- the result that the news channel was last told, if any
    UNIQUE (campaign_id, number)
);

CREATE TABLE chronicle (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    other_id INTEGER REFERENCES people,  -- who took the person's place
    at INTEGER NOT NULL,
    round INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    unposted INTEGER NOT NULL  -- whether the news channel is still to be told
);
CREATE INDEX chronicle_of_a_campaign ON chronicle (campaign_id);
