"""One web page of practice questions, with every word of feedback worked out beforehand."""

import re
from pathlib import Path

from ...readers.files import write_files
from ...view.scene.palette import PALETTE
from .base import TITLES, Question, diagnosis_of
from .questions import question
from .rendering import render

# A browser stores each score under the question's place in this list, so add only to its end.
KINDS = [
    *["dijkstra", "greedy", "astar", "astar", "astar"] * 10,
    *["bfs", "dfs", "admissible", "consistent", "range"] * 5,
]


def page_questions() -> list[Question]:
    return [question(seed, kind) for seed, kind in enumerate(KINDS, 1)]


def feedback(q: Question) -> dict[str, object]:
    """All that `q.check` can say. The page only has to find an answer's first wrong blank."""
    return {
        "title": f"{q.seed}: {TITLES[q.algorithm]}",
        "form": q.form,
        "keys": list(q.blanks) if q.form == "set" else [str(key) for key in q.choices if key],
        "menus": q.menus(),
        "praise": q.praise,
        "diagnoses": {
            ",".join(map(str, q.fill(answer))): diagnosis_of(belief)
            for answer, belief in q.misconceptions.items()
        },
    }


def working_html(q: Question) -> str:
    # On a narrow screen, a node must stay on one line with its figure: "B (10)".
    return re.sub(r" (?=\(\d)", "&nbsp;", q.working._repr_html_())


def write_page(out: Path) -> None:
    questions = page_questions()
    page = render(
        "page.html",
        palette=PALETTE,
        questions=questions,
        feedback=feedback,
        working_html=working_html,
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    write_files({out: page})
    print(f"Wrote {out}. It opens in any browser, with no network.")
