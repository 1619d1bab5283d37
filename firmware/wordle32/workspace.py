"""The search's largest buffers.

This is imported before the search's code, which would break up the few large gaps of a small heap.
"""

from .buffers import zeros
from .compat import const

CAPACITY = const(512)
POOL_SIZE = const(400)

WORDS = zeros("I", CAPACITY)
POOL = zeros("I", POOL_SIZE)
BINS = zeros("H", POOL_SIZE)
SHORTLIST = zeros("I", 192)
