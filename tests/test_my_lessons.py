"""A student's own copy, in a real git clone that takes real updates."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from scripts import my_lessons
from scripts.my_lessons import WIDGET_VIEW, before_saving, lesson_to_resume, update
from scripts.trust import lessons_to_trust
from tests.support.isolation import NOTEBOOKS

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
ONE, TWO = "01_a.ipynb", "02_b.ipynb"
PROSE, ANSWER, SPOILER, PROGRESS = range(4)
SAVED = [new_output("stream", text="saved")]


def lesson():
    hidden = {"tags": ["spoiler"], "jupyter": {"outputs_hidden": True}}
    cells = [
        new_markdown_cell("First edition"),
        new_code_cell("x = ...", metadata={"tags": ["exercise", "x"]}),
        new_code_cell("print(x)", metadata=hidden, outputs=SAVED, execution_count=2),
        new_code_cell("exercises.progress()", outputs=SAVED, execution_count=3),
    ]
    return new_notebook(cells=cells)


def git(folder, *arguments, check=True):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    command = ["git", "-C", folder, *identity, "-c", "commit.gpgsign=false", *arguments]
    return subprocess.run(command, check=check, capture_output=True, text=True).stdout


def cell(path, index):
    return nbformat.read(path, 4).cells[index]


def type_in(path, source, index=ANSWER):
    notebook = nbformat.read(path, 4)
    notebook.cells[index].source = source
    nbformat.write(notebook, path)


def only_run(path):
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info = {"name": "python", "version": "3.12.1"}
    notebook.cells[SPOILER].update(outputs=[new_output("stream", text="ran")], execution_count=9)
    notebook.cells.append(new_code_cell())
    nbformat.write(notebook, path)


class Course:
    def __init__(self, folder):
        self.origin, self.root = folder / "origin", folder / "my clone"
        self.notebooks, self.mine = self.root / "notebooks", self.root / "my_lessons"
        (self.origin / "notebooks").mkdir(parents=True)
        for name in (ONE, TWO):
            nbformat.write(lesson(), self.origin / "notebooks" / name)
        (self.origin / "notebooks/cave.txt").write_bytes(b"S.G\n")
        shutil.copy(NOTEBOOKS.parent / ".gitignore", self.origin)
        git(self.origin, "init")
        git(self.origin, "add", ".")
        git(self.origin, "commit", "-m", "First")
        git(folder, "clone", "-c", "core.autocrlf=false", self.origin, self.root)

    def publish(self, source="Second edition", index=PROSE):
        for name in (ONE, TWO):
            type_in(self.origin / "notebooks" / name, source, index)
        (self.origin / "notebooks/cave.txt").write_bytes(b"S..G\n")
        git(self.origin, "commit", "-am", "Revise")

    def pull(self, check=True):
        git(self.root, "pull", "--no-rebase", check=check)

    def start(self):
        self.kept = update(self.root)
        return lesson_to_resume(self.mine)

    def save_in_jupyter(self, name):
        model = {"type": "notebook", "content": json.loads((self.mine / name).read_bytes())}
        before_saving(model, f"my_lessons/{name}", SimpleNamespace(root_dir=self.root))
        (self.mine / name).write_text(json.dumps(model["content"]))


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def test_the_copy_has_no_spoiler_or_progress_and_git_ignores_it(course):
    course.start()
    for index in (SPOILER, PROGRESS):
        copy = cell(course.mine / ONE, index)
        assert not (copy.outputs or copy.execution_count or "jupyter" in copy.metadata)
    assert (course.mine / "cave.txt").read_text() == "S.G\n"
    assert git(course.root, "status", "--porcelain") == ""


def show_in(path, kind, data):
    notebook = nbformat.read(path, 4)
    notebook.cells[ANSWER].outputs = [new_output("display_data", {kind: data})]
    nbformat.write(notebook, path)


def test_a_lesson_with_work_in_it_is_trusted_but_not_a_notebook_from_elsewhere(course):
    type_in(course.notebooks / ONE, "x = 42")
    show_in(course.notebooks / ONE, "text/html", "<p style='margin:0'><b>Passed</b>: 1 < 2</p>")
    nbformat.write(lesson(), course.notebooks / "from a friend.ipynb")
    course.start()
    assert lessons_to_trust(course.root) == [course.mine / ONE, course.mine / TWO]


@pytest.mark.parametrize(
    "kind, data",
    [
        ("text/html", "<script>run()</script>"),
        ("text/html", "<img src='x' onerror='run()'>"),
        ("text/html", "<a href='javascript&#58;run()'>here</a>"),
        ("text/markdown", "<IFRAME src='page.html'>"),
        ("application/javascript", "run()"),
        ("image/svg+xml", "<svg onload='run()'/>"),
    ],
)
def test_a_lesson_whose_outputs_could_run_a_script_is_not_trusted(course, kind, data):
    course.start()
    show_in(course.mine / ONE, kind, data)
    assert lessons_to_trust(course.root) == [course.mine / TWO]


def test_with_no_git_on_the_path_lessons_are_still_the_courses(course, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        course.start()
        (course.mine / ONE).rename(course.mine / "mine.ipynb")
        course.start()
        assert (course.mine / ONE).exists()
    course.publish()
    course.pull()
    course.start()
    assert course.kept == [] and cell(course.mine / TWO, PROSE).source == "Second edition"


def test_a_record_that_version_3_made_with_no_git_is_mended(course):
    course.start()
    record = my_lessons.read_json(course.mine / my_lessons.HANDED_OUT)
    record = {name: {**entry, "untouched": None} for name, entry in record.items()}
    my_lessons.write_json(course.mine / my_lessons.HANDED_OUT, record)
    (course.mine / ONE).rename(course.mine / "mine.ipynb")
    course.start()
    assert lessons_to_trust(course.root) == [course.mine / ONE, course.mine / TWO]


@pytest.mark.parametrize("starts_before_the_note", [0, 1])
def test_in_a_zip_download_a_note_in_notebooks_outlives_an_update(course, starts_before_the_note):
    def download():
        my_lessons.list_as_published(course.origin)
        ignore = shutil.ignore_patterns(".git")
        shutil.copytree(course.origin, course.root, ignore=ignore, dirs_exist_ok=True)

    (course.root / ".git").rename(course.root / "no git")
    download()
    for _ in range(starts_before_the_note):
        course.start()
    type_in(course.notebooks / ONE, "My note", PROSE)
    course.start()
    course.publish()
    download()
    course.start()
    prose = [cell(course.mine / name, PROSE).source for name in (ONE, TWO)]
    assert prose == ["My note", "Second edition"] and course.kept == [ONE]


@pytest.mark.skipif(os.name == "nt", reason="Windows needs a privilege to make a link")
def test_links_stay_links_and_a_broken_one_stops_nothing(course, tmp_path):
    course.start()
    drive = tmp_path / "drive"
    drive.mkdir()
    for name in (ONE, TWO):
        (course.mine / name).symlink_to((course.mine / name).rename(drive / name))
    (course.mine / f".#{ONE}").symlink_to("user@computer.1234")  # Emacs's lock
    type_in(drive / ONE, "x = 42")
    course.publish()
    course.pull()
    drive.rename(tmp_path / "unplugged")
    assert course.start() == "" and lessons_to_trust(course.root) == [] and not drive.exists()
    (tmp_path / "unplugged").rename(drive)
    assert course.start() == ONE and cell(course.mine / ONE, ANSWER).source == "x = 42"
    assert (course.mine / TWO).is_symlink() and cell(drive / TWO, PROSE).source == "Second edition"


def test_starts_at_the_same_moment_take_turns(course):
    shutil.copy(NOTEBOOKS.parent / "start.py", course.root)
    shutil.copytree(NOTEBOOKS.parent / "scripts", course.root / "scripts")
    command = [sys.executable, course.root / "start.py", "copy"]
    hold = "import start; lock = start.wait_for_turn(); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", hold], cwd=course.root, **pipes) as first:
        first.stdout.readline()
        others = [subprocess.Popen(command, **pipes) for _ in range(3)]
        assert all("Waiting for another" in other.stdout.readline() for other in others)
        assert not course.mine.exists()
        first.kill()
    for other in others:
        assert "your work" not in other.communicate()[0] and other.returncode == 0
    assert cell(course.mine / ONE, PROSE).source == "First edition"


def test_an_update_refreshes_what_was_only_run_and_keeps_what_was_typed_in(course):
    course.start()
    type_in(course.mine / ONE, "x = ...  # half a thought")
    only_run(course.mine / TWO)
    typed, ran = (course.mine / ONE).read_bytes(), (course.mine / TWO).read_bytes()
    course.start()
    assert (course.mine / TWO).read_bytes() == ran and course.kept == []
    for edition in ("Second edition", "Third edition"):
        course.publish(edition)
        course.pull()
        assert course.start() == ONE and course.kept == [ONE]
        assert (course.mine / ONE).read_bytes() == typed
        assert cell(course.mine / TWO, PROSE).source == edition
    assert (course.mine / "cave.txt").read_text() == "S..G\n"
    assert ran in [path.read_bytes() for path in course.mine.glob(".replaced/*")]

    (course.mine / ONE).rename(course.mine / "old.ipynb")
    course.start()
    assert cell(course.mine / ONE, PROSE).source == "Third edition"


@pytest.mark.parametrize("lost", [None, b"", b"{damaged"])
def test_nothing_is_overwritten_for_want_of_a_record_or_of_valid_json(course, lost):
    course.start()
    type_in(course.mine / ONE, "My note", PROSE)
    (course.mine / TWO).write_text("<<<<<<< not JSON")
    (course.mine / "cave.txt").write_text("S#G")
    record = course.mine / my_lessons.HANDED_OUT
    record.unlink() if lost is None else record.write_bytes(lost)
    course.publish()
    course.pull()
    assert course.start() == ONE and cell(course.mine / ONE, PROSE).source == "My note"
    assert (course.mine / TWO).read_text() == "<<<<<<< not JSON"
    assert (course.mine / "cave.txt").read_text() == "S#G"


@pytest.mark.parametrize("how", ["uncommitted", "committed", "without git"])
def test_work_in_notebooks_is_carried_over_and_outlives_its_original(course, how):
    original = (course.notebooks / ONE).read_bytes()
    type_in(course.notebooks / ONE, "x = 42")
    for name in (".progress/x.passed", "maps/town.csv", ".ipynb_checkpoints/01-checkpoint.ipynb"):
        (course.notebooks / name).parent.mkdir()
        (course.notebooks / name).touch()
    if how == "committed":
        git(course.root, "commit", "-am", "My answer")
    elif how == "without git":
        (course.root / ".git").rename(course.root / "no git")
    course.start()
    assert (course.mine / ".progress/x.passed").exists()
    assert (course.mine / "maps/town.csv").exists()
    assert not (course.mine / ".ipynb_checkpoints").exists()

    (course.notebooks / ONE).write_bytes(original)
    shutil.rmtree(course.mine / ".progress")
    course.start()
    assert cell(course.mine / ONE, ANSWER).source == "x = 42"
    assert not (course.mine / ".progress").exists()


def test_a_lesson_opened_in_notebooks_by_mistake_replaces_only_an_untouched_copy(course):
    course.start()
    type_in(course.mine / TWO, "x = 1")
    for name in (ONE, TWO):
        type_in(course.notebooks / name, "x = 2")
    course.start()
    assert [cell(course.mine / name, ANSWER).source for name in (ONE, TWO)] == ["x = 2", "x = 1"]
    assert course.kept == [TWO]


@pytest.mark.parametrize("advice", ["stash", "commit"])
def test_an_answer_is_rescued_from_the_conflict_that_gits_advice_leads_to(course, advice):
    type_in(course.notebooks / ONE, "x = 42")
    course.publish("x = ...  # in km", ANSWER)
    git(course.root, *(["stash"] if advice == "stash" else ["commit", "-am", "Mine"]))
    course.pull(check=False)
    git(course.root, "stash", "pop", check=False)
    assert "<<<<<<<" in (course.notebooks / ONE).read_text()
    assert course.start() == ONE
    git(course.root, "reset", "--hard", "@{upstream}")
    course.start()
    assert cell(course.mine / ONE, ANSWER).source == "x = 42"
    assert cell(course.mine / TWO, ANSWER).source == "x = ...  # in km"


def test_an_earlier_versions_folder_is_adopted_when_it_is_renamed(course):
    notebook = lesson()
    dead = new_output("display_data", {WIDGET_VIEW: {"model_id": "1"}, "image/png": "AAAA"})
    notebook.cells[ANSWER].update(source="x = 42", outputs=[dead])
    nbformat.write(notebook, course.notebooks / ONE)
    only_run(course.notebooks / TWO)
    course.publish()

    course.notebooks.rename(course.mine)
    git(course.root, "restore", "notebooks")
    course.pull()
    assert course.start() == ONE and course.kept == [ONE]
    _, answer, spoiler, progress = nbformat.read(course.mine / ONE, 4).cells
    assert answer.source == "x = 42" and list(answer.outputs[0].data) == ["image/png"]
    assert spoiler.outputs and not progress.outputs
    assert cell(course.mine / TWO, PROSE).source == "Second edition"


@pytest.mark.parametrize("has_git", [True, False])
def test_a_copy_that_version_3_made_is_upgraded(tmp_path, has_git):
    project, root, mine = NOTEBOOKS.parent, tmp_path / "course", tmp_path / "course/my_lessons"
    if not git(project, "rev-parse", "--verify", "778c6aa^{commit}", check=False):
        pytest.skip("this checkout does not have version 3.0 in its history")
    git(project, "archive", "-o", tmp_path / "3.zip", "778c6aa", "start.py", "scripts", "notebooks")
    zipfile.ZipFile(tmp_path / "3.zip").extractall(root)
    if has_git:  # with no history, so that only the list of fingerprints can know version 3.0
        for command in (["init"], ["add", "."], ["commit", "-m", "3.0"]):
            git(root, *command)
    subprocess.run([sys.executable, root / "start.py", "copy"], check=True)
    worked = mine / "01_dijkstra.ipynb"
    type_in(worked, "My note", PROSE)
    before = worked.read_bytes()

    for folder in ("scripts", "notebooks"):
        shutil.copytree(project / folder, root / folder, dirs_exist_ok=True)
    if has_git:
        git(root, "commit", "--amend", "-am", "Today")
    assert set(update(root)) <= {worked.name} and lesson_to_resume(mine) == worked.name
    assert worked.read_bytes() == before
    others = [path for path in my_lessons.lessons_in(mine) if path != worked]
    assert len(others) >= 12 and {worked, *others} == set(lessons_to_trust(root))
    for path in others:
        assert path.read_bytes() == my_lessons.student_copy(root / "notebooks" / path.name)


def test_it_resumes_where_the_student_last_typed(course):
    assert course.start() == ONE
    only_run(course.mine / TWO)
    nbformat.write(new_notebook(cells=[new_code_cell()]), course.mine / "Untitled.ipynb")
    assert course.start() == ONE
    for name in (ONE, TWO):
        type_in(course.mine / name, "x = 1")
        course.save_in_jupyter(name)
    only_run(course.mine / ONE)
    course.save_in_jupyter(ONE)
    os.utime(course.mine / TWO, (0, 0))
    assert course.start() == course.start() == TWO
    type_in(course.mine / ONE, "x = 'in another editor'")
    assert course.start() == ONE


def test_jupyter_saves_every_output_but_progress(course):
    course.start()
    nbformat.write(lesson(), course.mine / ONE)
    course.save_in_jupyter(ONE)
    assert cell(course.mine / ONE, SPOILER).outputs
    assert not cell(course.mine / ONE, PROGRESS).outputs


def test_with_github_classroom_the_work_is_committed_and_a_second_clone_carries_on(course):
    ignore = course.root / ".gitignore"
    ignore.write_text(ignore.read_text().replace("my_lessons/\n", ""))
    course.start()
    type_in(course.mine / ONE, "x = 42")
    git(course.root, "add", ".")
    git(course.root, "commit", "-m", "My work")
    elsewhere = course.root.with_name("at home")
    git(course.root, "clone", "-c", "core.autocrlf=false", course.root, elsewhere)
    assert update(elsewhere) == [] and lesson_to_resume(elsewhere / "my_lessons") == ONE
    assert cell(elsewhere / "my_lessons" / ONE, ANSWER).source == "x = 42"
    assert git(elsewhere, "status", "--porcelain") == ""


def test_a_dropped_lesson_is_set_aside_unless_it_has_work_in_it(course):
    update(course.root)
    only_run(course.mine / ONE)
    type_in(course.mine / TWO, "x = 42")
    git(course.origin, "rm", f"notebooks/{ONE}", f"notebooks/{TWO}")
    git(course.origin, "commit", "-m", "Drop")
    course.pull()
    assert course.start() == TWO and cell(course.mine / TWO, ANSWER).source == "x = 42"
    (kept,) = (course.mine / my_lessons.REPLACED).iterdir()
    assert cell(kept, SPOILER).outputs[0].text == "ran" and not (course.mine / ONE).exists()
    git(course.origin, "revert", "--no-edit", "HEAD")
    course.pull()
    assert course.start() == TWO and (course.mine / ONE).exists()
