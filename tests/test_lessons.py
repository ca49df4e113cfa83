"""The lessons with their solutions put in, and the claims that their prose makes.

nbval, which runs with these tests, holds the committed outputs to what the cells really print.
"""

import re

import nbformat
import pytest
from course import LESSONS, ROOT, exercise_in, solved
from nbclient import NotebookClient

from astar_lib import astar, dijkstra, load_map, straight_line
from astar_lib.exercises.wording import EXERCISES

lessons = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)

# For each lesson: words in its prose, and an expression that must hold once it has been run.
CLAIMS = {
    "00": {
        "only 5 of the 12 cities": "len(s.expanded) == 5 and len(europe) == 12",
        "step 3. Munich is to the north-east": "s.steps[3].current == 'Nice'",
    },
    "01": {
        "370 + 305 = 675": "roads['Brussels']['Paris']['weight'] == 305",
        "978 + 221 = 1199, against 1164": "search.steps[6].open_list[0].g == 978",
        "expanded all 8 cities": "len(search.expanded) == len(roads) == 8",
    },
    "02": {
        "in 4 expansions instead of 9": "[len(s.expanded) for s in (by_greedy, by_dijkstra)] == [4, 9]",
        "At step 2. Cologne": "lured.expanded[1] == 'Cologne' and lured.cost == 1962",
        "Fs are 1561 and 1682": "[e.f for e in search.steps[7].open_list] == [1561, 1682]",
        "a third as many cities": "any(len(d.taken) >= 3 * len(a.taken) for d, a in map(both, *zip(*trips)))",
        "no city that Dijkstra would have left": "all({*a.expanded} <= {*d.expanded} for d, a in map(both, *zip(*trips)))",
    },
    "03": {"`my_dijkstra` again": "my_astar(roads, 'London', 'Nice', lambda *_: 0) == route"},
    "04": {
        "that way is also 8 steps": "len(list(nx.all_shortest_paths(search.graph, start, goal))) == 2",
        "the way round has F = 8": "[e.f for e in search.steps[6].open_list[:2]] == [6, 8]",
    },
    "05": {
        "BFS and Dijkstra are the twins": "five_searches(maze)[0].expanded == five_searches(maze)[2].expanded",
        "44 steps where 32 would do": "[s.cost for s in five_searches(maze)[3:]] == [44, 32]",
        "about a third of Dijkstra's work": "[len(s.taken) for s in five_searches(maze)[2::2]] == [223, 75]",
        "only 26% of the work": "round(100 * work['A*'][3][1] / work['Dijkstra'][3][1]) == 26",
        "Be suspicious of that 100%": "work['A*'][0] == work['Dijkstra'][0] > work['DFS'][0]",
        "still a poor return": "0.8 < median(shares) < 1",
        "greedy search is a little worse and DFS is far worse": "all(a[1] < g[1] < 1.3 * a[1] < d[1] for a, g, d in list(zip(*medians(lambda s: s.cost, ['A*', 'Greedy', 'DFS']).values()))[1:])",
        "by 75 cells to 149": "len(astar(maze, (15, 15), (1, 1), euclidean).taken) == 149",
        "39 against all 400": "[len(s.taken) for s in pair] == [39, 400]",
    },
    "06": {
        "waiting at F = 1926": "fooled.steps[-1].open_list[0][::3] == ('Lyon', 1926)",
        "450 km too long": "fooled.cost - blind.cost == 450",
        "Watch step 3": "reopening.steps[3].open_list[0][:2] == ('B', 2) and reopening.cost == 6",
        "a route of 12, and octile the best, 9.07": "[round(astar(yard, (7, 8), (2, 1), h).cost, 2) for h in (manhattan, octile)] == [12, 9.07]",
        "Half of all the saving": "0.45 < (bargain[0][1] - bargain[1][1]) / (bargain[0][1] - bargain[-1][1]) < 0.55",
        "at worst 4% longer": "round(worst[1][1], 2) == 1.04 and all(r <= w for w, r in worst)",
        "little or no gain": "bargain[-1][1] > 0.9 * bargain[3][1] and bargain[-1][0] > bargain[3][0]",
        "only the 15 cells of its route": "pair[0].expanded == pair[0].path and len(pair[0].path) == 15",
    },
    "07": {
        "584 expansions instead of 2639": "[len(s.taken) for s in pair] == [2639, 584]",
        "ahead on every one": "max(shares) < 1",
        "best on short trips": "median(shares[:30]) < median(shares[30:])",
        "the wrong answer": "muddled.cost > quickest.cost and len(muddled.taken) < 200",
        "more nodes for the quickest route": "len(astar(*trip, time_heuristic, 'seconds').taken) > len(astar(*trip, metres).taken)",
        "remove the `#` from the last line": "len(shortest_and_quickest().films) == 2",
    },
    "08": {
        "Each patient below has one fault": "[exercises.astar.assess(p).mistake for p in (patient_1, patient_2, patient_3, patient_4)] == ['stops-early', 'heuristic-in-g', 'stale-parent', 'heap-order']",
        "H is 0 everywhere on this graph": "not any(case.heuristic(n, case.goal) for n in case.graph)",
        "That graph fools stubborn too": "'hasty fails here too' in exercises.break_stubborn.assess(against_hasty).message",
    },
}  # fmt: skip
FOR_CLAIMS = {
    "00": "s = astar(europe, 'Bordeaux', 'Munich', straight_line(europe))",
    "04": "import networkx as nx",
}


def texts(cell):
    outputs = cell.get("outputs", [])
    return "".join(output.get("text") or output["data"]["text/plain"] for output in outputs)


def checks(notebook):
    return [c for c in notebook.cells if re.search(r"(?m)^exercises\.\w+\.check\(", c.source)]


@lessons
def test_the_solutions_pass_and_the_prose_is_true(path):
    notebook, claims = solved(path), CLAIMS[path.name[:2]]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert [words for words in claims if words not in prose] == []
    asserts = [f"assert {fact}, {words!r}" for words, fact in claims.items()]
    source = "\n".join([FOR_CLAIMS.get(path.name[:2], ""), *asserts])
    notebook.cells.append(nbformat.v4.new_code_cell(source))
    NotebookClient(notebook).execute()
    results = [texts(cell) for cell in checks(notebook)]
    assert results and all(re.match("✔ .*: passed", result) for result in results), results


@lessons
def test_an_untouched_lesson_is_committed_with_its_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert all(re.match("○ .*: not attempted", texts(cell)) for cell in checks(notebook))
    steppers = [cell for cell in notebook.cells if "<Stepper" in texts(cell)]
    assert steppers and all("image/png" in cell.outputs[-1].data for cell in steppers)
    assert "widgets" not in notebook.metadata and path.stat().st_size < 1_000_000


def test_each_exercise_is_in_its_lesson_once():
    found = [
        (name, int(path.name[:2]))
        for path in LESSONS
        for name in filter(None, map(exercise_in, nbformat.read(path, as_version=4).cells))
    ]
    assert found == [(name, words["lesson"]) for name, words in EXERCISES.items()]


def test_links_lead_somewhere():
    for page in [*LESSONS, *ROOT.glob("*.md"), *ROOT.glob("d*/*.md")]:
        for target in re.findall(r"\]\((?!http)([\w./]+)[#)]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_railway_costs_astar_its_beam():
    streets = load_map("helsinki")
    trip = streets, *(streets.graph["landmarks"][n] for n in ("Oodi Library", "Botanic Garden"))
    h = straight_line(streets)
    assert dijkstra(*trip).cost > 2 * h(*trip[1:]) and len(astar(*trip, h).expanded) > 2000
