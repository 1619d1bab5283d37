"""The errors that a player may be shown. Each message is one line that names the cause."""


class InputError(Exception):
    """What the player typed cannot be used, and nothing has changed."""


class PackError(Exception):
    """A pack is missing, cut short, corrupt or too new."""
