"""The two ways to practise: lesson 10's widget, and the page that needs no Python."""

import hashlib
import json
import re
import sys

import pytest
from playwright.sync_api import expect

from astar_lib.__main__ import main
from astar_lib.teaching import practice, question
from astar_lib.teaching.practice import page as page_module
from astar_lib.teaching.practice.page import feedback, page_questions
from astar_lib.view.widgets.stepper import WIDGET_VIEW
from tests.support.course import ROOT

PAGE = ROOT / "docs" / "practice.html"

# Give every answer through the page's own buttons, and read back what it says.
ANSWER_ALL = """([index, answers]) => answers.map((answer) => {
    const choice = document.getElementById("choice");
    choice.selectedIndex = index;
    choice.dispatchEvent(new Event("change"));
    const keys = [...document.querySelectorAll("#nodes button")];
    for (const node of answer) keys.find((key) => key.textContent === node).click();
    document.getElementById("check").click();
    return [...document.querySelectorAll("#verdict p")].map((p) => p.textContent).join("\\n");
})"""


@pytest.fixture(scope="module")
def questions():
    return page_questions()


@pytest.fixture
def phone(browser):
    size = {"width": 390, "height": 664}
    context = browser.new_context(viewport=size, has_touch=True, is_mobile=True, offline=True)
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    page.goto(PAGE.as_uri())
    yield page
    context.close()
    assert errors == []


def feedback_in(path):
    return json.loads(re.search(r'(?s)id="feedback">(.*?)</script>', path.read_text("utf-8"))[1])


def as_json(questions):
    return json.loads(json.dumps(list(map(feedback, questions))))


def test_the_committed_page_is_up_to_date(questions):
    advice = "Run: python -m astar_lib practice --out docs/practice.html"
    assert len(questions) == 75 and feedback_in(PAGE) == as_json(questions), advice
    text = PAGE.read_text("utf-8")
    for name in ("page.js", "page.css"):
        assert (ROOT / "astar_lib/teaching/templates" / name).read_text("utf-8").strip() in text, (
            advice
        )
    assert all(q.map_in_words in text for q in questions), advice


def test_the_command_writes_the_page(tmp_path, monkeypatch):
    monkeypatch.setattr(page_module, "KINDS", ["dijkstra", "greedy"])
    main(["practice", "--out", str(tmp_path / "new" / "page.html")])
    expected = as_json([question(1, "dijkstra"), question(2, "greedy")])
    assert feedback_in(tmp_path / "new" / "page.html") == expected


def other_answers(q, step):
    """Answers that differ from the right one by one key."""
    right = list(q.answer)
    if q.form == "number":
        return [[1], [20]]
    if q.form == "set":
        return [[], *(list({*right} ^ {item}) for item in q.items)]
    step %= len(right)
    changed = [[*right[:step], node, *right[step + 1 :]] for node in q.graph]
    return [right[:-1], [*right, q.start][: len(q.graph)], *changed]


def test_the_page_says_what_check_says(phone, questions):
    for index, q in enumerate(questions):
        answers = [q.answer, *q.misconceptions, *other_answers(q, index)]
        answers = [answer for answer in answers if q.form != "number" or 0 < answer[0] <= 20]
        keys = [[q.written([item]) for item in answer] for answer in answers]
        reports = map(q.check, answers)
        expected = [f"{'✔' if report else '✘'} {report.message}" for report in reports]
        assert phone.evaluate(ANSWER_ALL, [index, keys]) == expected


def test_a_score_stored_by_the_page_of_50_questions_stays_with_its_questions(phone, questions):
    phone.evaluate("""localStorage.setItem("astar-practice", '{"0":true,"1":false,"49":true}')""")
    phone.reload()
    expect(phone.locator("#score")).to_contain_text("2 of 3 right")
    titles = phone.locator("#choice option").all_inner_texts()
    assert titles[:3] == ["Question 1: Dijkstra ✔", "Question 2: Greedy ✘", "Question 3: A*"]
    assert titles[49:51] == ["Question 50: A* ✔", "Question 51: BFS"]
    text = "".join(q.map_in_words for q in questions[:50])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "4144dd05f713df2a"


def test_a_second_tap_takes_back_a_node_and_replaces_a_number(phone, questions):
    for index, taps in [(52, ["T", "T", *questions[52].answer]), (54, [20, *questions[54].answer])]:
        phone.locator("#choice").select_option(index=index)
        for name in [*taps, "Check"]:
            phone.get_by_role("button", name=str(name), exact=True).tap()
        expect(phone.locator("#verdict")).to_contain_text("That is right")
        assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_phone_shows_map_and_keys_together_and_keeps_the_score(phone, questions):
    def tap(*names):
        for name in names:
            phone.get_by_role("button", name=name, exact=True).tap()

    expect(phone.locator("#check")).to_be_in_viewport(ratio=1)
    tap("T", "Undo", *questions[0].search.expanded, "Check", "Next", "S", "Check")
    tap(*questions[1].search.expanded[1:], "Check")
    expect(phone.locator("#verdict")).to_contain_text("Every step is right")
    tap("Next")
    phone.locator("#pad summary:visible").tap()
    expect(phone.locator("#pad table:visible")).to_have_count(1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.reload()
    expect(phone.locator("#score")).to_contain_text("1 of 3 right")
    expect(phone.locator("#choice option:checked")).to_have_text("Question 4: A*")


def test_only_a_real_first_try_counts_in_the_widget():
    quiz = practice(1)

    def give(answer):
        quiz.on_message(quiz.view, {"title": quiz.question.title, "answer": " ".join(answer)}, [])

    give("")
    give("SXT")
    assert quiz.first_tries == {}
    give(quiz.question.search.expanded)
    quiz.reveal()
    quiz.algorithm.value = "greedy"
    assert repr(quiz.question) == repr(question(1, "greedy")) and quiz.view.verdict == ""
    give("ST")
    assert "Step 2 is not T" in quiz.view.verdict
    give(quiz.question.search.expanded)
    quiz.ask(2)
    quiz.reveal()
    give(quiz.question.search.expanded)
    assert quiz.first_tries == {(1, "astar"): True, (1, "greedy"): False, (2, "greedy"): False}
    assert quiz.view.score == "Score: 1 of 3 right at the first try.\nIn a row: 0."
    quiz.ask(3)
    give(quiz.question.search.expanded)
    assert quiz.view.score.endswith("In a row: 1 (Greedy).")


def test_the_widget_asks_every_kind():
    quiz = practice(1)
    for _, kind in quiz.algorithm.options:
        quiz.algorithm.value = kind
        q = quiz.question
        assert repr(q) == repr(question(1, kind)) and q.task in quiz.view.message
        quiz.on_message(quiz.view, {"title": q.title, "answer": q.written(q.answer)}, [])
        quiz.on_message(quiz.view, {"title": q.title}, [])
        assert q.working.result in quiz.view.verdict
    assert quiz.view.score.startswith("Score: 8 of 8 right")


def test_an_answer_is_never_marked_against_a_later_question():
    quiz = practice(1)
    click = {"title": quiz.question.title, "answer": "".join(quiz.question.search.expanded)}
    quiz.ask(2)
    quiz.on_message(quiz.view, click, [])
    assert quiz.first_tries == {} and quiz.view.verdict == ""


def test_without_matplotlib_the_browser_paints_a_questions_map(monkeypatch):
    q = question(1)
    assert "<img" in q._repr_html_()
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "<iframe" in q._repr_html_() and "<img" not in q._repr_html_()
    assert set(practice(1)._repr_mimebundle_()) == {"text/plain", WIDGET_VIEW}


def test_the_widgets_map_is_described_well_enough_to_answer_from():
    widget = practice(103)
    alt = widget._repr_mimebundle_()[1]["image/png"]["alt"]
    assert "Nodes: S, A, B, C, D, E, J, T. Roads: S–A 4" in alt
    assert "H: S 5, A 8" in alt
