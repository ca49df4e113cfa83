"""A copy of an entry is made and changed at each step, and looks like an open list."""

from copy import deepcopy

EXERCISE = "astar"


def answer(graph, start, goal, heuristic):
    waiting, history, finished = [[[start], 0]], [], []
    while waiting:
        history.append(waiting.pop(0))
        ways_on = list(graph[history[-1][0][-1]])
        town = history[-1][0][-1]
        finished.append(town)
        if town == goal:
            return history[-1][0]
        for k in range(len(ways_on)):
            draft = deepcopy(history[-1])
            if ways_on[k] not in finished:
                draft[0].append(ways_on[k])
                draft[1] += graph[town][ways_on[k]]["weight"]
                waiting.append(draft)
        waiting.sort(key=lambda entry: entry[1] + heuristic(entry[0][-1], goal))
    return None
