"""Check A* against a Moving AI benchmark, beside NetworkX and the pathfinding package.

    python -m benchmarks.movingai Berlin_0_256.map Berlin_0_256.map.scen

The exit status is 1 if any route differs from its published length.
"""

import argparse
import math
import random
import sys
from collections import Counter
from itertools import pairwise
from time import perf_counter

import networkx as nx
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from astar_lib import astar, load_grid, octile
from astar_lib.readers.files import find_file, line_error, read_text


def read_scenarios(name, grid):
    """The line, start, goal and published length of each trip."""
    path, trips = find_file(name), []
    for line, text in enumerate(read_text(path).splitlines(), 1):
        if not text.strip() or text.lower().startswith("version"):
            continue
        try:
            *_, x1, y1, x2, y2, length = text.split()
            start, goal = (int(y1), int(x1)), (int(y2), int(x2))
            trips.append((line, start, goal, float(length)))
        except ValueError:
            raise line_error(
                path, line, "a trip ends with start x, y, goal x, y and length."
            ) from None
        if start not in grid or goal not in grid:
            raise line_error(path, line, "this trip starts or ends off the map's open ground.")
    if not trips:
        raise ValueError(f"{path.name} has no trips.")
    return trips


def solvers(grid):
    """Functions from a start and a goal to the route, the expansions and the seconds taken."""
    rows, cols = range(grid.graph["rows"]), range(grid.graph["cols"])
    matrix = Grid(matrix=[[int((row, col) in grid) for col in cols] for row in rows])
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def ours(start, goal):
        search, seconds = timed(astar, grid, start, goal, octile)
        return search.path, len(search.expanded), seconds

    def networkx(start, goal):
        expanded = {goal}

        def weight(cell, neighbour, edge):
            expanded.add(cell)
            return edge["weight"]

        try:
            route, seconds = timed(nx.astar_path, grid, start, goal, octile)
        except nx.NetworkXNoPath:
            return None, 0, 0
        # NetworkX reports no count, and counting would slow the timed run.
        nx.astar_path(grid, start, goal, octile, weight)
        return route, len(expanded), seconds

    def pathfinding(start, goal):
        # Resetting every cell of the grid between trips is left out of its time.
        matrix.cleanup()
        matrix.dirty = False
        ends = matrix.node(*start[::-1]), matrix.node(*goal[::-1])
        (route, runs), seconds = timed(finder.find_path, *ends, matrix)
        return [(node.y, node.x) for node in route], runs, seconds

    return {"astar_lib": ours, "NetworkX": networkx, "pathfinding": pathfinding}


def timed(function, *arguments):
    began = perf_counter()
    return function(*arguments), perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("map")
    parser.add_argument("scen")
    options = parser.parse_args()
    try:
        grid = load_grid(options.map)
        trips = read_scenarios(options.scen, grid)
    except ValueError as error:
        parser.error(str(error))
    rivals = solvers(grid)
    agreed, expansions, times = Counter(), Counter(), Counter()
    for line, start, goal, published in trips:
        # Taking turns on each trip spreads a busy machine's delays over all three. The order is
        # shuffled, because whichever goes first has to fetch that part of the map from memory.
        for name, solve in random.sample(list(rivals.items()), len(rivals)):
            route, expanded, seconds = solve(start, goal)
            length = sum(math.dist(*step) for step in pairwise(route)) if route else math.inf
            # Older scenario files round to two decimals, or to six figures.
            slack = 0.00501 if published == round(published, 2) else 1e-5 * published
            if abs(length - published) <= slack:
                agreed[name] += 1
            else:
                print(f"Line {line}: {name} found {length:.8f}, not {published}")
            expansions[name] += expanded
            times[name] += seconds
    print(f"{'':12}{'agree':>12}{'expansions':>12}{'time / NetworkX':>17}")
    for name in rivals:
        ratio = times[name] / (times["NetworkX"] or math.nan)
        print(f"{name:12}{f'{agreed[name]}/{len(trips)}':>12}{expansions[name]:>12,}{ratio:>17.2f}")
    return int(any(agreed[name] < len(trips) for name in rivals))


if __name__ == "__main__":
    sys.exit(main())
