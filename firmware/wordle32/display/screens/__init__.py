"""What each screen shows: the game, menus and pages.

These modules hold no lasting state, so their code is dropped when the heap is short.
"""
