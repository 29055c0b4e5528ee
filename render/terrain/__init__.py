"""Terrain in words, controls and pictures."""

from render.terrain import wording as wording  # importing it registers the wording
