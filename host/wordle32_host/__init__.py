"""The tools that run on a computer: packing, deploying, talking to a board and measuring."""
