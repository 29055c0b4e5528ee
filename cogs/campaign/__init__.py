"""Campaigns on Discord."""
