"""A fixed piece of bytecode that tells how fast this computer runs MicroPython.

Like pystone, it mixes calls, attributes, globals, lists, strings and a little allocation. Timing
it beside MicroPython's tests/perf_bench/misc_pystone.py gave the rate of exchange.
"""

_ROUNDS = 40  # few enough for their garbage to fit in a heap that is nearly full
_PYSTONES_PER_ROUND = 0.47

_ledger = [0] * 16
_grade = "A"


class _Account:
    def __init__(self, number: int, balance: int = 0) -> None:
        self.number = number
        self.balance = balance
        self.previous: _Account | None = None

    def successor(self) -> "_Account":
        return _Account(self.number + 1, self.balance)


def _interest(balance: int, rate: int) -> int:
    return balance * rate // 100 + 1


def _book(ledger: list[int], number: int, amount: int) -> None:
    for column in range(number % 14, number % 14 + 2):
        ledger[column] = (ledger[column] + amount) % 1000


def _regrade(name: str, at: int) -> bool:
    global _grade
    _grade = chr(ord(name[at]) + 1)
    return _grade >= "M" and name > "ACCOUNT"


def pystones_of_work() -> float:
    """Do the work, and say how many pystones it was worth."""
    account = _Account(0, 50)
    for _ in range(_ROUNDS):
        account.previous = None
        older, account = account, account.successor()
        account.previous = older
        step = 0
        while step < 3:
            if _regrade("ACCOUNT HOLDER", step) or _grade == "Z":
                account.balance = _interest(older.balance, step) + 50
            step += 1
        _book(_ledger, account.number, account.balance)
    return _ROUNDS * _PYSTONES_PER_ROUND
