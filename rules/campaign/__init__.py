"""Campaigns: their members, places, pairings and standings."""
