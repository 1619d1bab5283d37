"""Plays the solver and its strategies against whole lists, and reports how they do."""
