"""From a word list to a pack: reading it, its language, planning its books, and writing it."""
