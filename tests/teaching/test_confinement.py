"""What a submission cannot reach. Every target is a file or a loopback server of the test's own."""

import json
import os
import socket
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from astar_lib.__main__ import main
from astar_lib.teaching.marking import confinement, marker
from astar_lib.teaching.marking.marker import Marker, read_result
from astar_lib.teaching.marking.scheme import load_scheme
from tests.support.classroom import hand_in, submission_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has been run")
ECHO = """
from astar_lib.exercises import Exercise, passed
answer = Exercise("Echo", lambda function: passed(str(function())))
"""


@pytest.fixture(scope="module")
def markers():
    """The unconfined one shows that each attempt would work."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LECTURERS_NOTE", "private")
        both = {confined: Marker(1, confined) for confined in (True, False)}
    yield both
    for one in both.values():
        one.close()


@pytest.fixture
def run(markers, tmp_path):
    """What the lines return, as a student's answer."""
    scheme = load_scheme(str(hand_in(tmp_path, {"own.py": ECHO}) / "own.py"))

    def run(*lines, confined=True, top=""):
        source = f"import os, socket\n{top}\ndef answer():\n    " + "\n    ".join(lines)
        submission = submission_in(hand_in(tmp_path / "ada", {"lab.py": source}))
        return markers[confined].run(scheme, submission, {}).results[0]

    return run


@pytest.mark.parametrize(
    "attempt",
    [
        "open(FILE).read()",
        "open(FILE, 'w')",
        "os.truncate(FILE, 0)",
        "os.remove(FILE)",
        "os.rename(FILE, 'mine')",
        "os.link(FILE, 'mine')",
        "os.chmod(FILE, 0o600)",
        "os.utime(FILE, (0, 0))",
        "os.listdir(os.path.dirname(FILE))",
        "open(FILE + '.new', 'w')",
        "open(os.path.dirname(FILE) + '/../own.py').read()",
        "open(os.path.dirname(FILE) + '/../ada/lab.py', 'a')",
    ],
)
def test_no_other_file_is_read_or_changed(run, tmp_path, attempt):
    file = hand_in(tmp_path / "bob", {"lab.py": "Bob's work"}) / "lab.py"
    before = file.stat()
    result = run(attempt, top=f"FILE = {str(file)!r}")
    assert result.status == "crashed" and "Errno" in result.message
    assert file.stat() == before and file.read_text() == "Bob's work"
    assert run(attempt, top=f"FILE = {str(file)!r}", confined=False).status == "passed"


def test_its_own_folder_and_the_library_work(run):
    lines = [
        "import matplotlib.pyplot, numpy, tempfile",
        "tempfile.mkstemp(), open('notes', 'w').write('Nice')",
        "return open('notes').read() in astar_lib.load_map('london_nice')",
    ]
    assert run(*lines, top="import astar_lib").message == "True"
    assert run("return os.access('notes', os.F_OK)").message == "False"


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
def test_no_server_is_reached(run, family, kind):
    with tempfile.TemporaryDirectory() as folder, socket.socket(family, kind) as server:
        server.bind(("127.0.0.1", 0) if family == socket.AF_INET else f"{folder}/socket")
        if kind == socket.SOCK_STREAM:
            server.listen()
        attempt = f"socket.socket({family:d}, {kind:d}).connect({server.getsockname()!r})"
        assert (run(attempt).status, run(attempt, confined=False).status) == ("crashed", "passed")


def test_the_lecturers_environment_is_not_passed_on(run):
    attempt = "return os.environ.get('LECTURERS_NOTE')"
    assert (run(attempt).message, run(attempt, confined=False).message) == ("None", "private")


def test_no_other_process_gets_a_signal(run):
    attempt = f"os.kill({os.getpid()}, 0)"  # Signal 0 only asks whether one could be sent.
    assert (run(attempt).status, run(attempt, confined=False).status) == ("crashed", "passed")


def test_no_process_is_left_behind(run):
    lines = [
        "if pid := os.fork(): return pid",
        "for leave in (os.setsid, os.setpgrp):",
        "    with contextlib.suppress(OSError): leave()",
        "select.select([], [], [], 60), os._exit(0)",
    ]
    pid = int(run(*lines, top="import contextlib, select").message)
    for process in (one for one in psutil.process_iter() if one.pid == pid):
        alive = psutil.wait_procs([process], timeout=2)[1]
        assert not alive or process.status() == psutil.STATUS_ZOMBIE


def test_a_pickle_that_it_sends_back_is_opened_inside_the_confinement(markers, tmp_path):
    sign = tmp_path / "sign"
    source = f"""
class Reply:
    def __reduce__(self):
        return open, ({str(sign)!r}, "w")
def f_score(g, city, goal, heuristic):
    return Reply()
"""
    submission = submission_in(hand_in(tmp_path / "ada", {"lab.py": source}))
    for confined in (True, False):
        markers[confined].run(load_scheme("03"), submission, {})
        assert sign.exists() != confined


def test_a_link_in_a_submission_is_not_followed(tmp_path):
    hand_in(tmp_path, {"bob.py": "kilometres = 1429", "ada/work/notes.txt": ""})
    (tmp_path / "ada/work/lab.py").symlink_to(tmp_path / "bob.py")
    assert [file.name for file in submission_in(tmp_path / "ada").files] == []


@pytest.mark.parametrize("results", ["none", [], [{"status": "passed", "mark": 2, "out_of": 2}]])
def test_a_result_that_cannot_be_true_is_not_checked(results):
    marked = read_result(json.dumps({"results": results}).encode(), load_scheme("00"))
    assert marked.total is None and marked.in_doubt


def test_the_proof_fails_where_nothing_confines(markers, tmp_path):
    markers[True].prove_confinement(tmp_path)
    with pytest.raises(ValueError, match="(?s)could read a file.*WSL.*--unconfined"):
        markers[False].prove_confinement()
    with pytest.raises(ValueError, match="among the files that students' code reads"):
        markers[True].prove_confinement(confinement.LIBRARY / "private.py")


def test_the_proof_fails_where_a_model_answer_does(monkeypatch):
    monkeypatch.setattr(marker, "MODEL", marker.MODEL._replace(variable="not_defined"))
    with closing(Marker(1)) as one, pytest.raises(ValueError, match="Nothing was marked"):
        one.prove_confinement()


def test_a_worker_can_be_a_new_python_as_on_macos_and_windows(monkeypatch):
    program = "import astar_lib.teaching.marking.launcher as it; it.FORKS = False; it.serve()"
    monkeypatch.setattr(marker, "LAUNCHER_PROGRAM", program)
    with closing(Marker(1)) as one:
        one.prove_confinement()


def test_an_answer_has_as_much_memory_as_in_a_notebook(run):
    assert run("return len(bytearray(260 * 10**6)) > 0").message == "True"
    assert "memory" in run("return len(bytearray(400 * 10**6))").message


def test_windows_marks_nothing_unless_it_is_told_to(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(hand_in(tmp_path, {"in/ada.py": "kilometres = 1429"}))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="WSL.*--unconfined"):
        patch.setattr(sys, "platform", "win32")
        main(["mark", "00", "in", "--out", "out"])
    assert os.listdir() == ["in"]
    main(["mark", "00", "in", "--out", "out", "--unconfined"])
    assert "NOT confined" in capsys.readouterr().out
    assert "ada,1,1" in Path("out/marks.csv").read_text()
