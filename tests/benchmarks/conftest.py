import shutil
import sys

import pytest


@pytest.fixture(scope="session", autouse=True)
def emulators(micropython):
    if sys.platform != "linux" or not shutil.which("qemu-xtensa"):
        pytest.skip("needs Linux and qemu-xtensa: apt install qemu-user")
