"""The saved state: a few small files in a folder of their own. See docs/saved-state.md."""
