"""Moves all that a player owns between a board, a file and this computer: docs/backup.md."""
