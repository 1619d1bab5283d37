"""The estimator's counts, against the same things counted another way."""

import pytest

from support.flash_image import write_image
from support.serial_client import mpremote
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
def estimator(job):
    with Estimator(job, {"pack": pack_path("en")}, repeats=1) as estimator:
        yield estimator


def scoring(words):
    answers = f"array('I', range({words}, {words} + 99991 * {words}, 99991))"
    return f"score_all(33 << 10 | 67, {answers}, 0, {words}, bytearray({words}))"


def test_fitted_instructions_match_a_count_of_a_call_that_was_not_sampled(estimator, job, tmp_path):
    for words in range(1, 60, 6):
        estimator.measure(scoring(words))
    models = estimator.models()
    work = estimator.measure(scoring(300))
    (sample, _) = Build(tmp_path, job, {"pack": pack_path("en")}).sample([scoring(300)], 1)
    for model in models:
        (run,) = model.chip.run([sample.call], True)
        assert sum(model.instructions(work).values()) == pytest.approx(run.instructions, rel=0.02)
        assert all(fit.worst_error < 0.05 for fit in model.fits.values())


def test_flash_reads_are_those_of_the_virtual_board(estimator, virtual_board, tmp_path):
    image = write_image(tmp_path / "flash", {"/pack": pack_path("en").read_bytes()})
    board = virtual_board(image=image)
    mpremote(board, "exec", "file = open('/pack', 'rb')")
    before = board.counts
    mpremote(board, "resume", "exec", READ_PIECES)
    work = estimator.measure(READ_PIECES)
    assert work.reads == (board.counts - before).reads > 13
    assert work.bytes_read >= 13 * 300


def test_a_result_comes_back(estimator):
    work = estimator.measure("result = [6 * 7]")
    assert (work.result, work.counts, work.reads) == ([42], {}, 0)


def test_a_failing_job_is_reported_with_its_traceback(job):
    with (
        Estimator(job, {"pack": job}) as estimator,
        pytest.raises(CommandError, match="ZeroDivisionError"),
    ):
        estimator.measure("1 // 0")
