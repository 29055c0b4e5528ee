-- Servers that have removed the bot, whose data is purged once they have been gone long enough.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);
CREATE INDEX battles_of_a_guild ON battles (guild_id);
