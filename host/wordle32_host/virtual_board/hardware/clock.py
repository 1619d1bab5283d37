"""The board's clock: real time for people, stepped time for tests."""

import threading
import time

# The board cannot see serial input while it waits for us, so no wait lasts longer than this.
_LONGEST_WAIT_MS = 10


class Clock:
    """Time as the firmware sees it. Callers hold `lock`, which is let go during every wait.

    A stepped clock moves only when the firmware sleeps, or while it idles within an allowance
    given by `advance`. A press then lasts the same number of polls however busy the computer is.
    """

    def __init__(self, lock: threading.Condition, live: bool) -> None:
        self._lock = lock
        self._started = time.monotonic() if live else None
        self._stepped_us = 0
        self._allowance_ms = 0
        self._caught_up = False

    def microseconds(self) -> int:
        if self._started is None:
            return self._stepped_us
        return int((time.monotonic() - self._started) * 1e6)

    def sleep(self, microseconds: int) -> int:
        """Serve some or all of the firmware's sleep, and return how much."""
        if self._started is None:
            self.jump(microseconds)
            return microseconds
        before = self.microseconds()
        self._lock.wait(min(microseconds / 1e6, _LONGEST_WAIT_MS / 1e3))
        return self.microseconds() - before

    def idle(self, milliseconds: int) -> int:
        """Serve some or all of the firmware's wait for input, and return how much."""
        if not self._allowance_ms:
            self._caught_up = True
            self._lock.notify_all()
        if self._started is None:
            self._lock.wait_for(lambda: self._allowance_ms, _LONGEST_WAIT_MS / 1e3)
            passed = min(milliseconds, self._allowance_ms)
            self.jump(passed * 1000)
        else:
            passed = min(milliseconds, _LONGEST_WAIT_MS)
            self._lock.wait(passed / 1e3)
        self._allowance_ms = max(0, self._allowance_ms - passed)
        return passed

    def jump(self, microseconds: int) -> None:
        self._stepped_us += microseconds

    def advance(self, milliseconds: int, timeout: float) -> None:
        """Return once the firmware has idled that long, done what followed, and is idle again."""
        self._allowance_ms = milliseconds
        self._caught_up = False
        self._lock.notify_all()
        if not self._lock.wait_for(lambda: self._caught_up, timeout):
            self._allowance_ms = 0
            raise TimeoutError(
                f"the firmware did not wait in select.poll within {timeout:g} s: has it stopped?"
            )
