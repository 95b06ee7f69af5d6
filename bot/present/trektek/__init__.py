"""Trektek in words."""
