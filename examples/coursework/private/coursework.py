"""What is marked: the public checks, and the same judges on plans that students have not seen."""

import warehouse

from astar_lib.exercises import Exercise

PLANS = [
    """
    R~~~P
    .###.
    .....
    """,
    """
    P....R..P
    .#.#.#.#.
    ...~~~...
    .#.#.#.#.
    ....P....
    """,
    """
    R..PPP..
    ........
    """,
]

search, estimate = warehouse.search, warehouse.estimate

hidden_search = Exercise(
    "A* on new plans",
    lambda answer: warehouse.judge_search(answer, PLANS),
    marks=3,
    hidden=True,
    solution="""
    from heapq import heappop, heappush
    from itertools import count

    def search(problem, estimate):
        order, closed = count(), set()
        open_list = [(0, next(order), 0, [problem.start])]
        while open_list:
            _, _, g, route = heappop(open_list)
            if problem.is_goal(route[-1]):
                return route
            if route[-1] not in closed:
                closed.add(route[-1])
                for after, cost in problem.successors(route[-1]):
                    f = g + cost + estimate(after, problem)
                    heappush(open_list, (f, next(order), g + cost, [*route, after]))
    """,
)

hidden_estimate = Exercise(
    "The estimate on new plans",
    lambda answer: warehouse.judge_estimate(answer, PLANS),
    marks=3,
    hidden=True,
    solution="""
    def estimate(state, problem):
        (row, col), parcels = state
        return max((abs(row - r) + abs(col - c) for r, c in parcels), default=0)
    """,
)
