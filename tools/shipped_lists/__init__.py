"""Builds the lists under wordlists/ from openly licensed sources."""
