"""How fast Warpost is. `scripts/benchmark` runs these; no test depends on their times."""
