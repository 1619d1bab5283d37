"""The hot loops. One source runs as viper machine code on a board and as plain Python elsewhere.

Kernels use only pointers, integers and constants of their own module, so they allocate nothing
and call nothing. Viper checks no bounds: every index here is masked, or limited by the caller.
Never load from a constant index over 255: mpy-cross 1.29 miscompiles that for Xtensa.

They work on *entries*: a word in bits 0 to 24 (five bits a letter, the first letter highest), its
tier in bits 25 to 27, and bit 28 set unless it is a candidate. So in ascending order candidates
come first, then heavier tiers, then the alphabet. That order breaks every tie in the solver.
"""
