"""Choosing, placing and scattering terrain, for every system."""
