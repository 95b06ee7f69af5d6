"""Trektek, the nation game that the GM Trektek posted for the forum game Birth of Nations."""
