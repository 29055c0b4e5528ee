"""Warhammer Fantasy on Discord."""
