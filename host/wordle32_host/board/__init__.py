"""Reaching a board: finding its port, talking to the game there, and deploying to it."""
