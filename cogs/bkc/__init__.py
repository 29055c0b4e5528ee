"""Blitzkrieg Commander on Discord."""
