"""Failures that the command line reports in a line or two, without a traceback."""


class CommandError(Exception):
    """The work could not be done (exit status 1). Say the cause and the next step."""


class UsageError(CommandError):
    """The command was called wrongly (exit status 2)."""
