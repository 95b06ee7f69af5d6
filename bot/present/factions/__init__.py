"""Factions and their wars, in words."""
