"""NSA's factions, and the wars that outlast their battles."""
