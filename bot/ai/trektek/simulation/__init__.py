"""Whole campaigns of computer nations, to check the rules and measure their balance."""
