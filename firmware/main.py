"""Starts wordle32. `wordle32 flash` put this file here; `wordle32 flash --uninstall` removes it."""

import errno
import json
import os

APP = "/wordle32-files/app"
STATE = "/wordle32-files/state"
JOURNAL = "/wordle32-files/journal"


def finish_update() -> None:
    """Carry out the renames and removals of a deploy, so that APP holds one version, whole."""
    try:
        journal = open(JOURNAL)
    except OSError:
        return
    with journal:
        for line in journal:
            step = json.loads(line)
            try:
                getattr(os, step[0])(*step[1:])
            except OSError as error:
                # These two mean that the step was done before the power went.
                if error.errno not in (errno.ENOENT, errno.EEXIST):
                    raise
    os.remove(JOURNAL)


def start() -> None:
    try:
        finish_update()
        # Imports look here first, and each module keeps its path in the heap: now a short one.
        os.chdir(APP)
        from wordle32.app import run
    except (ImportError, OSError, ValueError) as error:
        # A .mpy file that was compiled for another MicroPython raises ValueError.
        print(f"{type(error).__name__}: {error}")
        print("wordle32 cannot start. Run `wordle32 flash` to mend it.")
    else:
        run(APP, STATE)
    finally:
        os.chdir("/")


if __name__ == "__main__":
    start()
