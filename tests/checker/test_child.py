"""The child process: started ahead of need, untouched for each check, and gone with its kernel."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from astar_lib.checker.run import runner
from astar_lib.checker.run.job import MOST_MEMORY, OUT_OF_TIME
from tests.checker.test_limits import cell, outcome_of
from tests.support.course import real_kernel

SPIN = """
def f(*_):
    open("spinning", "w").close()
    while True: pass
exercises.f_score.check(f)
"""


@pytest.fixture(params=["with fork", "without fork"])
def either_way(request, monkeypatch):
    if request.param == "without fork":
        runner.end_spare()
        monkeypatch.setattr(runner, "CAN_FORK", False)
        no_fork = "import os; vars(os).pop('fork', 0); "
        monkeypatch.setattr(runner, "CHILD_PROGRAM", no_fork + runner.CHILD_PROGRAM)
    yield
    runner.end_spare()


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_each_check_has_an_untouched_process_that_was_ready_before(either_way):
    vandal = cell("def f():\n    import math\n    math.pi += 1\n    return math.pi")["f"]
    first = outcome_of(vandal).value
    (spare,) = runner.SPARE
    assert spare.pid in outcome_of(lambda: (os.getpid(), os.getppid())).value
    assert outcome_of(cell("def f():\n    while True: pass")["f"], seconds=0.05).stuck
    assert outcome_of(vandal).value == first


def test_a_new_or_edited_helper_file_is_seen(either_way, tmp_path, monkeypatch):
    function = cell("def f():\n    import helper\n    return helper.SIZE")["f"]
    outcome_of(int)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend("")
    fingerprints = [runner.Runner(function).fingerprint]
    for size in (1, 22):
        (tmp_path / "helper.py").write_text(f"SIZE = {size}")
        assert outcome_of(function).value == size
        assert runner.Runner(function).fingerprint not in fingerprints
        fingerprints.append(runner.Runner(function).fingerprint)


def test_a_spare_that_was_killed_is_replaced():
    outcome_of(int)
    runner.SPARE[0].kill()
    runner.SPARE[0].wait()
    assert outcome_of(abs, (-1,)).value == 1


def test_a_process_that_ends_without_a_reply_leaves_a_doubt(either_way):
    quitter = runner.Runner(os._exit)
    assert "stopped Python itself" in quitter.run([(0,)]).crash.text and quitter.doubt


@pytest.mark.slow
def test_one_huge_built_in_call_is_stopped():
    assert outcome_of(sum, (range(10**15),)).stuck == OUT_OF_TIME


@pytest.mark.skipif(not psutil.LINUX, reason="Elsewhere memory is watched, and not refused.")
def test_memory_past_the_limit_is_refused_at_once():
    assert outcome_of(lambda: len(bytearray(MOST_MEMORY // 2))).value
    assert outcome_of(lambda: len(bytearray(MOST_MEMORY))).stuck


def test_a_script_with_a_check_ends_silently():
    script = "from astar_lib import exercises; assert not exercises.f_score.check(max)"
    result = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


def test_children_end_at_an_interrupt_and_with_their_kernel(tmp_path):
    with real_kernel() as kernel:
        process = psutil.Process(
            kernel.afresh(f"import os; os.chdir({str(tmp_path)!r})", "os.getpid()")
        )
        assert process.children(), "One is started when the exercises are imported."

        def spin():
            (tmp_path / "spinning").unlink(missing_ok=True)
            kernel.client.execute(SPIN, stop_on_error=False)
            assert eventually((tmp_path / "spinning").exists)
            return process.children(recursive=True)

        children = spin()
        kernel.manager.interrupt_kernel()
        assert kernel.client.get_shell_msg(timeout=60)["content"]["ename"] == "KeyboardInterrupt"
        assert eventually(lambda: all(map(is_gone, children)))
        children = spin()
        process.kill()
        assert eventually(lambda: all(map(is_gone, children)))


def test_a_waiting_child_does_not_hold_up_a_restart():
    with real_kernel() as kernel:
        kernel.afresh("")
        process = kernel.manager.provisioner.process
        kernel.manager.request_shutdown()
        assert process.wait(timeout=20) == 0  # With a zombie for a child, it would wait 29 s.


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux refuses memory at the limit.")
@pytest.mark.parametrize("chunk", [10**6, 10**4])  # The smaller leaves the watchdog less room.
def test_an_endless_loop_that_has_filled_its_memory_is_still_reported_on_its_line(chunk):
    function = cell(
        "def f():\n"
        "    text, hoard = 'x' * 10**7, []\n"
        "    try:\n"
        f"        while True: hoard.append(bytearray({chunk}))\n"
        "    except MemoryError:\n"
        "        while True: pass"
    )["f"]
    outcome = outcome_of(function, seconds=1)
    assert outcome.stuck and outcome.stack[-1].place.line == 6
