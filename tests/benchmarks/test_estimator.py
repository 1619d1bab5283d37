"""The estimator's counts, against the same things counted another way."""

import shutil
from pathlib import Path

import pytest

from support.flash_image import write_image
from support.serial_client import mpremote
from timing.chips import ESP32
from timing.estimator import Estimator
from timing.probe import Build
from wordle32_host.errors import CommandError
from wordle32_host.resources import pack_path

READ_PIECES = """
for at in range(0, 9000, 700):
    file.seek(at)
    file.read(300)
"""
JOB = """
from array import array
from wordle32.rules import score_all

def prepare(request):
    scope = {"file": open("/flash/pack", "rb"), "score_all": score_all, "array": array}
    code = compile(request, "request", "exec")
    return lambda: exec(code, scope) or scope.get("result")
"""


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    path = tmp_path_factory.mktemp("job") / "job.py"
    path.write_text(JOB)
    return path


@pytest.fixture(scope="module")
def image(job):
    return write_image(job.with_name("flash"), {"/pack": pack_path("en").read_bytes()})


@pytest.fixture(scope="module")
def estimator(job, image):
    with Estimator(job, image, repeats=1) as estimator:
        yield estimator


def scoring(words):
    answers = f"array('I', range({words}, {words} + 99991 * {words}, 99991))"
    return f"score_all(33 << 10 | 67, {answers}, 0, {words}, bytearray({words}))"


def test_fitted_instructions_match_a_count_of_a_call_that_was_not_sampled(
    estimator, job, image, tmp_path
):
    for words in range(1, 60, 6):
        estimator.measure(scoring(words))
    models = estimator.models()
    work = estimator.measure(scoring(300))
    (sample, _) = Build(tmp_path, job, image).sample([scoring(300)], 1)
    for model in models:
        (run,) = model.chip.run([sample.call], True)
        assert sum(model.instructions(work).values()) == pytest.approx(run.instructions, rel=0.02)
        assert all(fit.worst_error < 0.05 for fit in model.fits.values())


def test_flash_reads_are_those_of_the_virtual_board(estimator, image, virtual_board, tmp_path):
    board = virtual_board(image=Path(shutil.copy(image, tmp_path)))
    mpremote(board, "exec", "file = open('/pack', 'rb')")
    before = board.counts
    mpremote(board, "resume", "exec", READ_PIECES)
    work = estimator.measure(READ_PIECES)
    assert work.reads == (board.counts - before).reads > 13
    assert work.parts[0].bytes_read >= 13 * 300


def test_a_result_comes_back(estimator):
    work = estimator.measure("result = [6 * 7]")
    assert (work.result, work.parts[0].counts, work.reads) == ([42], {}, 0)


def test_work_is_charged_to_its_stage_and_its_clock(estimator):
    steps = [scoring(200), "probe.set_hertz(120_000_000)", "probe.enter('slow')", scoring(200)]
    steps += ["probe.enter('reading')", "file.read(300)", "probe.enter('')", "probe.set_hertz(0)"]
    work = estimator.measure("\n".join(["import on_board_probe as probe", *steps]))
    (model,) = estimator.models([ESP32])
    fast, slow = (model.estimate(work.within(stage)).kernels for stage in ("", "slow"))
    assert slow == pytest.approx(2 * fast)
    assert fast > 0
    assert work.within("reading").reads == work.reads > 0


def test_the_probe_makes_no_garbage_for_the_collector_to_be_charged_with(estimator):
    script = """
import micropython, on_board_probe as probe
def allocated():
    before = micropython.mem_total()
    probe.pause(); probe.resume(); probe.enter('')
    return micropython.mem_total() - before
result = allocated()
"""
    assert estimator.measure(script).result == 0


def test_a_failing_job_is_reported_with_its_traceback(job, image):
    with (
        Estimator(job, image) as estimator,
        pytest.raises(CommandError, match="ZeroDivisionError"),
    ):
        estimator.measure("1 // 0")
