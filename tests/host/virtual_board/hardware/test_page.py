"""The web page in headless Chromium, and its server."""

import ast
import json
import socket
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from support.probe_firmware import running_probe
from wordle32_host.errors import CommandError
from wordle32_host.resources import firmware_dir
from wordle32_host.virtual_board.hardware import Hardware, labels
from wordle32_host.virtual_board.hardware.page import Status, serve_page

FIRST_PIXEL = """
return [...document.getElementById("screen").getContext("2d").getImageData(0, 0, 1, 1).data]
"""
STICKING_OUT = """
return [...document.querySelectorAll("body *")].filter((part) => {
  const box = part.getBoundingClientRect();
  return box.left < 0 || box.right > 320;
}).map((part) => part.outerHTML)
"""


@pytest.fixture
def serving():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def show(browser, virtual_board, tmp_path, serving):
    with ExitStack() as stack:

        def show(name):
            hardware, probe, _ = stack.enter_context(running_probe(virtual_board, tmp_path, name))
            browser.get(serving.enter_context(serve_page(hardware)))
            wait_for(browser, lambda: browser.execute_script(FIRST_PIXEL) == [0, 0, 0, 255])
            return probe

        yield show


def wait_for(browser, condition):
    WebDriverWait(browser, 30, poll_frequency=0.03).until(lambda _: condition())


def states(probe, count):
    return [probe.report()[1] for _ in range(count)]


def test_a_click_presses_the_button_and_the_screen_follows(browser, show, serving):
    probe = show("oled")
    browser.find_element("css selector", "#buttons button").click()
    assert states(probe, 2) == [True, False]
    wait_for(browser, lambda: browser.execute_script(FIRST_PIXEL) == [255] * 4)
    wait_for(browser, lambda: browser.find_element("id", "status").text == "Running")
    serving.close()
    wait_for(browser, lambda: browser.find_element("id", "status").text == "Switched off")


def test_a_button_stays_down_while_its_key_is_held(browser, show):
    probe = show("oled")
    ActionChains(browser).key_down("1").perform()
    assert states(probe, 1) == [True]
    assert probe.evaluate("button()") == 0
    ActionChains(browser).key_up("1").perform()
    assert states(probe, 1) == [False]


def test_a_click_on_the_screen_touches_that_spot(browser, show):
    probe = show("cyd")
    screen = browser.find_element("id", "screen")
    quarter = -screen.size["width"] // 4, screen.size["height"] // 4
    ActionChains(browser, duration=0).move_to_element_with_offset(
        screen, *quarter
    ).click().perform()
    expected = [3800 - (3800 - 240) / 4, 3700 - (3700 - 200) / 4]
    assert states(probe, 2) == [pytest.approx(expected, abs=20), None]


def test_the_cardputers_keys_can_be_clicked_or_typed_at_any_speed(browser, show):
    probe = show("cardputer")
    browser.find_element("css selector", "[data-id='q']").click()
    ActionChains(browser).send_keys("aa", Keys.ENTER, Keys.ARROW_UP, "1").perform()
    assert states(probe, 12)[::2] == [62, 55, 55, 1, 11, 63]


def test_buttons_say_what_they_do(browser, serving):
    browser.get(serving.enter_context(serve_page(Hardware("t-display"))))
    wait_for(browser, lambda: browser.find_element("id", "status").text)
    assert [button.text for button in browser.find_elements("css selector", "#buttons button")] == [
        "Tap: next\nHold: previous\nGPIO 0",
        "Tap: pick\nHold: back\nGPIO 35",
    ]


def table_of(device, name):
    """From the source, since a device's module needs a board. Its events become their labels."""
    source = (firmware_dir() / "wordle32/display/devices" / f"{device}.py").read_text()
    assignments = [node for node in ast.parse(source).body if isinstance(node, ast.Assign)]
    (table,) = [node.value for node in assignments if ast.unparse(node.targets[0]) == name]
    events = {node.id: node.id.lower() for node in ast.walk(table) if isinstance(node, ast.Name)}
    return eval(ast.unparse(table), events | {"CHOOSE": "pick"})


def test_the_labels_are_what_the_firmware_does():
    schemes = [scheme for _, scheme in table_of("buttons", "_SCHEMES")]
    uses = tuple(tuple(tuple(filter(None, events)) for events in scheme) for scheme in schemes)
    assert uses == labels.BUTTONS
    keys = table_of("keyboard", "_EVENTS")
    keys["tab"] = keys.pop("\t")
    assert keys == labels.KEYS | {"\n": "enter", "\b": "delete"}


@pytest.mark.parametrize("name", ["cardputer", "cyd", "oled", "t-display"])
def test_the_page_and_its_reason_fit_a_narrow_phone(browser, serving, name):
    phone = {"width": 320, "height": 568, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    serving.callback(browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
    status = Status("No game", "<b>Why</b>", "wordle32 flash --port /" + "long" * 15)
    browser.get(serving.enter_context(serve_page(Hardware(name), status=lambda: status)))
    wait_for(browser, lambda: browser.find_element("id", "status").text == "No game")
    assert browser.find_element("id", "note").text == f"{status.why}\n{status.command}"
    assert browser.execute_script(STICKING_OUT) == []


def status_of(url, method, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=30)
    connection.request(method, path, body, headers)
    with connection.getresponse() as response:
        return response.status


def test_the_server_answers_only_its_own_page_on_loopback(serving):
    url = serving.enter_context(serve_page(Hardware("oled")))
    assert urlsplit(url).hostname == "127.0.0.1"
    assert status_of(url, "GET", "/screen.png") == 200
    assert status_of(url, "GET", "/screen.png", Host="elsewhere.invalid") == 403
    assert status_of(url, "POST", "/input", '["hold", 0]', Origin="http://elsewhere.invalid") == 403
    assert status_of(url, "GET", "/page.py") == 404


@pytest.mark.parametrize(
    "body",
    ["", "{", "7", "[]", json.dumps(["hold"] * 99), '["unplug"]', '["hold", 5]', '["hold"]'],
)
def test_an_input_that_makes_no_sense_is_refused(serving, body):
    url = serving.enter_context(serve_page(Hardware("oled")))
    assert status_of(url, "POST", "/input", body) == 400


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"port {port}"), serve_page(Hardware("oled"), port):
            pass
