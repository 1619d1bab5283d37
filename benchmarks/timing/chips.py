"""The two chips whose times are estimated, and every assumption about their speed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from timing import riscv, xtensa
from timing.image import Run
from timing.kernels import Call

CYCLES_PER_INSTRUCTION = 1.5
# MicroPython's own benchmarks gave an ESP32 1,802 pystones a second (commit 549448e8bb). Its clock
# is taken to be the default, and a C3 to do as much in a cycle.
CYCLES_PER_PYSTONE = 160_000_000 / 1802
# Assumed: what ESP-IDF's drivers spend on starting and ending one transfer over SPI or I2C.
TRANSFER_SECONDS = 50e-6


@dataclass(frozen=True)
class Chip:
    name: str
    hertz: int
    run: Callable[[Sequence[Call], bool], list[Run]]
    # Bytes a second: the least that ESP-IDF's tests accept, in reads of 4 bytes and of 2,048.
    small_read_speed: int
    large_read_speed: int

    def at(self, hertz: int) -> "Chip":
        """With its clock lowered to this. 0 leaves it at its fastest."""
        return replace(self, hertz=min(hertz or self.hertz, self.hertz))

    def kernel_seconds(self, instructions: float) -> float:
        return instructions * CYCLES_PER_INSTRUCTION / self.hertz

    def bytecode_seconds(self, pystones: float) -> float:
        return pystones * CYCLES_PER_PYSTONE / self.hertz

    def flash_seconds(self, reads: int, size: int) -> float:
        """For so many reads, of `size` bytes in all."""
        return reads * 4 / self.small_read_speed + size / self.large_read_speed


ESP32 = Chip("ESP32", 240_000_000, xtensa.run, 35_200, 6_650_000)
C3 = Chip("ESP32-C3", 160_000_000, riscv.run, 183_000, 6_676_000)
CHIPS = (ESP32, C3)
