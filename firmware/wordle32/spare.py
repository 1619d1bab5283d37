"""On a board, this holds those methods of the lasting classes that the search never calls.

A deploy moves them here (see deploy/spare_methods.py). Importing this module gives them to their
classes, so a small heap can do without them during a search, and import them again afterwards.
"""


def put_away() -> None:
    """Take the methods from their classes. A deploy writes the body."""
