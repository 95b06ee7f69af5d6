"""What the games share: dice, grids, effects, names and refusals."""
