import errno
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest
from matplotlib.backends.backend_pdf import RendererPdf

from astar_lib.__main__ import main
from astar_lib.teaching import fonts, sheets
from astar_lib.teaching.class_list import read_class_list
from astar_lib.teaching.sheets import class_questions

CLASSES = Path(__file__).parents[1] / "data/classes"
NAMES = ["Ada Lovelace", "Turing, Alan", "Zoë Núñez"]
SECRET = "purple heron"


def saved(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "students.txt"
    path.write_bytes(text.encode(encoding))
    return path


def make_sheets(tmp_path, text, *more):
    students = str(saved(tmp_path, text))
    main(["sheets", students, "--secret", SECRET, "--out", str(tmp_path / "out"), *more])


def names_in(path, column=None):
    return [student.name for student in read_class_list(path, column)[0]]


@pytest.fixture
def pages(monkeypatch):
    """A function that gives the text drawn since its last call: the sheets, and the answers."""
    drawn, draw = defaultdict(list), RendererPdf.draw_text

    def watched(renderer, gc, x, y, text, font, *more, **options):
        width, _, _ = renderer.get_text_width_height_descent(text, font, False)
        assert x + width < 595 * 0.93
        drawn[renderer].append(text)
        draw(renderer, gc, x, y, text, font, *more, **options)

    def pages():
        texts = list(drawn.values())
        drawn.clear()
        answers = [page for page in texts if "MODEL ANSWER" in page]
        return [page for page in texts if page not in answers], answers

    monkeypatch.setattr(RendererPdf, "draw_text", watched)
    return pages


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Ada Lovelace\nTuring, Alan\nZoë Núñez", "utf-8"),
        ("Ada Lovelace\r\n\r\n Turing,Alan \r\nZoë\xa0 Núñez\r\n", "cp1252"),
        ("Ada Lovelace\rTuring, Alan\rZoe\u0308 Núñez\r", "utf-8-sig"),
        ('NAME\n"Ada Lovelace"\n"Turing, Alan"\n# has left\nZoë Núñez\n,\n', "utf-16"),
        (
            "AI, week 3;\n\nStudent;Mark\nAda Lovelace;7,5\nTuring, Alan;8\nZoë Núñez;9\n;\n",
            "utf-8",
        ),
        ("Email\tFirst name\tSurname\na@b.c\tAda\tLovelace\n\tTuring, Alan\n\tZoë\tNúñez", "utf-8"),
        ('Name,Mark\nAda Lovelace,\n"Turing, Alan",\nZoë Núñez,', "utf-8"),
        ("Student ID\nAda Lovelace\nTuring, Alan\nZoë Núñez", "utf-8"),
        ("Name\n----\nAda Lovelace\nTuring, Alan\n\nName\nZoë Núñez\n", "utf-8"),
    ],
)
def test_a_class_list_is_read_as_people_save_it(tmp_path, text, encoding):
    assert names_in(saved(tmp_path, text, encoding)) == NAMES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n \n", "has no names"),
        ("Name,Email\n", "nothing under the header"),
        ("Name,Email\nAda,a@b.c\n,z@b.c", "line 3: this row has no name"),
        ("Ada, Alan, Grace, Edsger", "line 1: which of these cells is the name"),
        ('Ada\n"Alan\nGrace', "line 2: a quotation mark"),
        ("Ada,34\nAlan,71", "line 1: which of these.*--column"),
        ("Ada, 34\nAlan, 71", "line 1: 'Ada, 34' is more than a name"),
        ("Wer,Note\nAda,B\nAlan,C", "line 1: which of these"),
        ("Ada\nGrace\nAlan\tB", "line 3: which of these"),
        ("Ada\nGrace\nAlan;B", "line 3: which of these"),
        ("Ada ada@b.c", "line 1: .* is more than a name"),
        ("Student,Mark\nada@b.c,7", "line 2: .* is more than a name"),
        ("Who,Role\nAda,Student\nAlan,Auditor", "line 2: are these headings"),
        ("Ada,Student\nAlan,Student\nGrace,Auditor", "line 1: are these headings"),
        ("A" * 101, "limit of 100 characters"),
        ("Ada\n" * 2001, "limit of 2,000 students"),
        ("Ada\nAl\U0010fffdan", "line 2: no font on this computer"),
        ("PK\x03\x04\0\0", "not plain text"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_cannot_be_printed_is_refused_before_anything_is_made(tmp_path, text, cause):
    with pytest.raises(SystemExit, match=cause):
        make_sheets(tmp_path, text)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("file", "column", "names"),
    [
        ("unknown_headings", None, ["Alder Testone", "Birch Testtwo"]),
        ("role_column", None, ["Alder Testone", "Birch Testtwo", "Cedar Testthree"]),
        ("canvas_gradebook", None, ["Testone, Alder", "Testtwo, Birch", "Student, Test"]),
        ("moodle_worksheet", None, ["Alder Testone", "Birch Testtwo"]),
        ("moodle_worksheet", "identifier", ["Participant 501", "Participant 502"]),
        ("blackboard", None, ["Testone Alder", "Testtwo Birch"]),
        ("classroom_roster", "github_username", ["alder-t1", "birch-t2"]),
    ],
)
def test_only_names_are_taken_from_an_export(file, column, names):
    assert names_in(CLASSES / f"{file}.csv", column) == names


def test_naming_the_column_settles_unknown_headings(tmp_path):
    path = saved(tmp_path, "Note;Wer;Rolle\n1,3;Ada;Student\n2,0;Alan;Gast")
    assert names_in(path, "Wer") == ["Ada", "Alan"]
    with pytest.raises(ValueError, match="no column headed 'Who'"):
        names_in(path, "Who")


def test_an_id_decides_the_question_but_is_not_printed(tmp_path, pages):
    make_sheets(tmp_path, "Student no.,Course name,Mark,First name,Surname\n907,AI,55,Ada,King\n")
    (sheet,), (answer,) = pages()
    (q,) = class_questions(["Ada King 907"], SECRET)
    assert "Ada King" in sheet and not re.search("907|55", " ".join(sheet + answer))
    assert f"Route: {', '.join(q.search.path)}. Cost: {q.search.cost}." in answer


def test_versions_go_round_the_class_and_have_one_answer_each(tmp_path, pages):
    make_sheets(tmp_path, "Ada\nAlan\nGrace", "--versions", "2")
    (ada, alan, grace), answers = pages()
    assert set(ada) ^ set(grace) == {"Sheet 1, version 1", "Ada", "Sheet 3, version 1", "Grace"}
    assert "Sheet 2, version 2" in alan and alan.count("T") == 1  # nothing is left of Ada's map
    for sheet, answer, version in zip(
        [ada, alan], answers, ["Version 1", "Version 2"], strict=True
    ):
        assert version in answer
        assert set(sheet) - set(answer) == {*sheet[:2], "Route, and its cost:"}


def test_with_no_secret_each_folder_keeps_a_random_one(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "make_pdfs", lambda _, secret, *more: (secret.encode(), b""))
    monkeypatch.chdir(tmp_path)
    used = []
    for out in ["quiz1", "quiz1", "quiz2"]:
        main(["sheets", str(saved(tmp_path, "Ada")), "--out", out])
        used.append(Path(out, "sheets.pdf").read_text())
    assert used[0] == used[1] == Path("quiz1/secret.txt").read_text().strip() != used[2]


def test_a_full_disk_leaves_the_old_pair_of_files(tmp_path, monkeypatch):
    def room_for_one(path, data):
        path.write_text("cut short")
        if data == b"new answers":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sheets, "make_pdfs", lambda *_: (b"old", b"old"))
    make_sheets(tmp_path, "Ada")
    monkeypatch.setattr(sheets, "make_pdfs", lambda *_: (b"new sheets", b"new answers"))
    monkeypatch.setattr(Path, "write_bytes", room_for_one)
    with pytest.raises(SystemExit, match="No space"):
        main(["sheets", str(tmp_path / "students.txt"), "--out", str(tmp_path / "out")])
    assert [file.read_text() for file in (tmp_path / "out").iterdir()] == ["old", "old"]


def test_an_empty_secret_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="secret is empty"):
        make_sheets(tmp_path, "Ada", "--secret", " ")


def test_an_old_matplotlib_may_not_print_a_name_backwards(monkeypatch):
    monkeypatch.setattr(fonts, "SHAPES_TEXT", False)
    assert fonts.families_for("Ελένη Núñez") == ["DejaVu Sans"]
    with pytest.raises(ValueError, match="misprinted"):
        fonts.families_for("שרה")


def test_a_question_depends_on_the_secret_and_the_name_alone():
    def maps(names, secret=SECRET):
        return [q.map_in_words for q in class_questions(names, secret)]

    ada, alan, namesake = maps(["Ada", "Alan", "Ada"])
    assert maps(["Grace", "ALAN", "Ada"])[1:] == [alan, ada]
    assert len({ada, alan, namesake, *maps(["Ada"], "other")}) == 4


@pytest.mark.parametrize("algorithm", ["astar", "dijkstra", "greedy"])
def test_a_sheet_has_the_question_and_only_its_answer_has_the_trace(tmp_path, pages, algorithm):
    names = ["$x^2$ <b> \\frac{ & 100%", "W" * 100]
    make_sheets(tmp_path, "\n".join(names), "--algorithm", algorithm)
    questions = class_questions(names, SECRET, algorithm)
    for name, q, sheet, answer in zip(names, questions, *pages(), strict=True):
        assert name in sheet and name in answer and SECRET not in "".join(sheet + answer)
        lists = [
            ", ".join(f"{entry.node} ({entry.f})" for entry in step.open_list)
            for step in q.search.steps[1:-1]
        ]
        secrets = {*lists, q.working.result}
        assert secrets <= set(answer) and not secrets & set(sheet)
    for file in ["sheets.pdf", "answers.pdf"]:
        pdf = (tmp_path / "out" / file).read_bytes()
        sizes = re.findall(rb"/MediaBox \[ 0 0 (\d+)\S* (\d+)", pdf)
        assert sizes == [(b"595", b"841")] * 2 and SECRET.encode() not in pdf


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext, from Poppler")
def test_the_files_hold_the_right_pages_and_namesakes_are_reported(tmp_path, capsys, caplog):
    make_sheets(tmp_path, "Name\nИван $5 $6\nИван $5 $6")
    assert not caplog.text, "matplotlib has complained about a font"
    said = capsys.readouterr().out
    assert "Line 1 is taken for headings" in said and "Lines 2 and 3 are both Иван" in said
    blank, answers = (
        subprocess.check_output(["pdftotext", tmp_path / "out" / file, "-"], encoding="utf-8")
        for file in ["sheets.pdf", "answers.pdf"]
    )
    assert blank.count("Иван $5 $6") == answers.count("Иван $5 $6") == 2
    assert "ANSWER" not in blank and answers.count("MODEL ANSWER") == 2


@pytest.mark.parametrize("kind", ["bfs", "dfs", "admissible", "consistent", "range"])
def test_every_other_kind_fits_a_sheet_and_keeps_its_working_for_the_answer(tmp_path, pages, kind):
    make_sheets(tmp_path, "\n".join(NAMES), "--kind", kind)
    for q, sheet, answer in zip(class_questions(NAMES, SECRET, kind), *pages(), strict=True):
        hidden = {q.working.result, *(row[-1] for row in q.working.rows if len(row[-1]) > 1)}
        assert q.task in " ".join(sheet) and hidden <= set(answer) and not hidden & set(sheet)


def test_a_secret_saved_by_version_3_sets_the_same_questions(tmp_path, pages):
    (tmp_path / "secret.txt").write_text("3f9c0a7be1d2468a5c7e9b01\n")
    main(["sheets", str(saved(tmp_path, "Ada\nAlan")), "--out", str(tmp_path)])
    results = [text for page in pages()[1] for text in page if text.startswith("Route:")]
    assert results == ["Route: S, E, B, A, T. Cost: 13.", "Route: S, D, B, E, T. Cost: 17."]
