"""`/battle`: the commands are in `cog`, and the work that they share with buttons beside it."""
