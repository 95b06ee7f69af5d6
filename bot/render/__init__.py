"""A view in, a PNG out."""
