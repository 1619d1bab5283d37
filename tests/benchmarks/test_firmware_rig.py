"""The rig that times the firmware, against the virtual board that it stands in for."""

import shutil
from pathlib import Path

import pytest

import display
import memory
import start_time
from firmware_rig import HEAP_K, JOB, RIG_K, START, Rig, deploy, open_rig
from support.serial_client import connect, expect, mpremote
from timing.estimator import Estimator
from wordle32_host import resources
from wordle32_host.board import profiles


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return deploy(tmp_path_factory.mktemp("rig") / "flash.img")


@pytest.fixture
def board(image, virtual_board, tmp_path):
    return virtual_board(image=Path(shutil.copy(image, tmp_path)))


@pytest.fixture
def rig(image):
    with Estimator(JOB, image, 1, f"{HEAP_K + RIG_K}K") as estimator:
        yield Rig(estimator, None)


def test_a_start_and_a_line_read_and_write_what_they_do_on_the_virtual_board(rig, board):
    with connect(board) as port:
        expect(port, b"\n> ")
        started = board.counts
        port.write(b"/help\r")
        reply = expect(port, b"\n> ")
        answered = board.counts - started
    # The virtual board also mounts its flash and looks for boot.py, as it does for mpremote.
    mpremote(board, "exec", "pass")
    before = board.counts
    mpremote(board, "exec", "pass")
    mounting = board.counts - before
    assert rig.measure(START).reads == pytest.approx(started.reads - mounting.reads, rel=0.02)
    line = rig.measure(("line", "/help"))
    assert line.reads == pytest.approx(answered.reads, rel=0.02)
    assert line.result["waits"]["serial_bytes"] == len(reply)


def test_the_firmware_has_the_free_heap_of_the_virtual_board(image, board, tmp_path):
    job = tmp_path / "job.py"
    job.write_text(JOB.read_text() + "import gc\nprepare = lambda request: gc.mem_free\n")
    with Estimator(job, image, 1, f"{HEAP_K + RIG_K}K") as estimator:
        free = estimator.measure(None).result
    virtual = int(mpremote(board, "exec", "import gc; gc.collect(); print(gc.mem_free())"))
    assert free == pytest.approx(virtual, abs=2048)


def test_each_start_finds_what_was_saved_and_its_stages_leave_nothing_out(rig):
    nothing, _, crowded = start_time.measure_starts(rig).values()
    assert (nothing.result["turn"], crowded.result["turn"]) == (0, len(start_time.QUORDLE) - 1)
    stages, _ = start_time.by_stage(crowded)
    assert sum(len(stage.parts) for stage in stages.values()) == len(crowded.parts)
    for stage in ("loading modules", "checking the pack", "reading what was saved"):
        assert stages[stage].reads > 0


def test_each_kind_of_press_draws_and_a_full_redraw_sends_the_whole_panel():
    scenes = display.scenes(profiles.load("cyd"), resources.pack_path("en"))
    last_of_each = list({scene.kind: scene for scene in scenes}.values())
    with open_rig("cyd", repeats=1) as rig:
        works = display.measure(rig, "cyd", last_of_each)
    sent = {kind: work.result["waits"]["bus_bytes"] for kind, (work,) in works.items()}
    assert min(sent.values()) > 0
    assert sent["full redraw"] > 240 * 320 * 2


def test_a_heap_that_is_too_small_fails_and_a_roomy_one_passes(image):
    assert "MemoryError" in memory.failure("solver", image, 48, 1, 2)
    assert memory.failure("solver", image, HEAP_K, 1, 2) == ""


def test_the_ladder_stops_at_the_first_heap_that_passes_but_tries_the_target_and_the_default():
    tried = memory.climb(lambda heap_k: heap_k not in (64, 80), 80, 8)
    assert tried == {64: False, 72: True, 80: False, HEAP_K: True}
    assert memory.summary(tried, 80) == f"least 72K; target 80K FAILS; default {HEAP_K}K passes"
