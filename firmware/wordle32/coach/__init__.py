"""What the solver can teach: hints, reviews and drills, and how to play the other games.

Each module is imported when it is used, and a board whose heap is short drops it again.
"""
