"""`/terrain`, for every system."""
