"""What users can do in a tactical match, whatever its game."""
