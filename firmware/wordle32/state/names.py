"""Has MicroPython store, all in one place, the names that everyday play will need.

It keeps a module's name and path for ever, from the first import. Left until then, they would lie
between the pieces of code that come and go, and leave no gap wide enough for the search's buffers.
"""

_MODULES = """
    commands/__init__ commands/ending commands/guess commands/guide commands/hint commands/info
    commands/listing commands/navigation commands/parse commands/practice commands/row
    commands/settings commands/solving commands/suggest editor folding legality position replies
    search state/save sure_win text workspace
"""
_COMMANDS = """
    play dordle quordle absurdle giveup hint info list show resume solve undo opener suggest
    hard contrast colour color terminal json
"""


def store_names() -> None:
    for path in _MODULES.split():
        module = "wordle32." + path.replace("/__init__", "").replace("/", ".")
        for name in (module, module.split(".")[-1], f"wordle32/{path}.mpy"):
            hasattr(None, name)  # to look a name up is to store it
    for command in _COMMANDS.split():
        hasattr(None, "do_" + command)
