-- Who people are is kept here alone, so that it can be erased without touching a journal.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,  -- 0 in a direct message
    discord_id INTEGER,
    name TEXT NOT NULL,
    UNIQUE (discord_id, guild_id)
);

CREATE TABLE rule_tables (
    digest TEXT PRIMARY KEY,
    body BLOB NOT NULL
);

CREATE TABLE battles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since old buttons carry it
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    system TEXT NOT NULL,
    tables_digest TEXT NOT NULL REFERENCES rule_tables,
    live INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    head INTEGER NOT NULL,  -- the entry whose snapshot is in force
    step INTEGER NOT NULL,  -- the entry that last moved the turn sequence
    kept BLOB NOT NULL,  -- the dice of undone actions
    UNIQUE (channel_id, number)
);
CREATE UNIQUE INDEX one_live_battle ON battles (channel_id) WHERE live;

CREATE TABLE seats (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    colour TEXT NOT NULL,
    PRIMARY KEY (battle_id, person_id)
);

CREATE TABLE entries (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    interaction_id INTEGER UNIQUE,
    tap TEXT,  -- the button that did this, which cannot act again
    person_id INTEGER NOT NULL REFERENCES people,
    at INTEGER NOT NULL,
    command TEXT NOT NULL,
    turn INTEGER NOT NULL,
    throws BLOB NOT NULL,
    outcomes BLOB NOT NULL,
    text TEXT NOT NULL,
    snapshot BLOB,  -- none where the state did not change
    previous INTEGER,  -- the head that undoing this restores; none if it cannot be undone
    undone_by INTEGER,
    PRIMARY KEY (battle_id, seq)
);
CREATE UNIQUE INDEX one_act_per_tap ON entries (battle_id, tap) WHERE tap IS NOT NULL;

CREATE TABLE notes (
    battle_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    text TEXT NOT NULL,
    photo BLOB,
    PRIMARY KEY (battle_id, seq),
    FOREIGN KEY (battle_id, seq) REFERENCES entries ON DELETE CASCADE
);

CREATE TABLE armies (
    discord_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    name TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (discord_id, game, folded_name)
);
