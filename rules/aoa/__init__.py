"""Armies of Arcana."""
