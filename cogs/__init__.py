"""Discord: a cog for each game and each shared topic, over the little in `core`."""
