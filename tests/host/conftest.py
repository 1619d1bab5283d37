"""Fixtures for the host's tests."""

import pytest

from support.browser import loopback_chromium
from wordle32_host.bot.browser import open_browser


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with open_browser(loopback_chromium(tmp_path_factory.mktemp("bin")), headless=True) as browser:
        yield browser
