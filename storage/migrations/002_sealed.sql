-- What a snapshot's envelopes say. Only the action that opens them ever reads it.
CREATE TABLE sealed (
    battle_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,  -- the entry that handed it in, which is also its envelope's number
    text TEXT NOT NULL,
    PRIMARY KEY (battle_id, seq),
    FOREIGN KEY (battle_id, seq) REFERENCES entries ON DELETE CASCADE
);
