"""The games themselves: synchronous, and ignorant of Discord and SQL."""
