# MicroPython ignores annotations but has no __future__, which typed modules import.
annotations = True
