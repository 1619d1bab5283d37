"""The weights of the shipped lists. A word's level is an index into them."""

WEIGHTS = (255, 176, 104, 48, 20, 4, 1)
FIRST_UNDRAWN_LEVEL = 3
"""From here on a word weighs too little to be among a pack's answers."""
RARE_LEVEL = 5
LAST_LEVEL = 6

UNSEEN_COUNT = 50
"""What pyspellchecker gives a dictionary word that the subtitles lack, or nearly."""
