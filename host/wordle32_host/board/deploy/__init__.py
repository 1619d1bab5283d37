"""Taking a board from its box to a game: MicroPython first if need be, then our files."""
