"""More answers in many styles, for benchmarks/checker.py; model-written and model-labelled."""

# ruff: noqa: B007, B905, C420, E401, E402, E712, F811, I001

# %% pass: the plan with three helpers
from queue import PriorityQueue


def neighbours(maze, cell):
    r, c = cell
    sides = {"E": (r, c + 1), "W": (r, c - 1), "N": (r - 1, c), "S": (r + 1, c)}
    return [sides[d] for d in "ESNW" if maze.maze_map[cell][d]]


def my_manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def forward_route(parents, start, goal):
    route = [goal]
    while route[-1] != start:
        route.append(parents[route[-1]])
    return route[::-1]


def maze_astar(maze):
    start, goal = (maze.rows, maze.cols), (1, 1)
    g = {cell: float("inf") for cell in maze.grid}
    g[start] = 0
    parents = {}
    open_list = PriorityQueue()
    h = my_manhattan(start, goal)
    open_list.put((h, h, start))
    while not open_list.empty():
        _, _, cell = open_list.get()
        if cell == goal:
            return forward_route(parents, start, goal)
        for n in neighbours(maze, cell):
            if g[cell] + 1 < g[n]:
                g[n] = g[cell] + 1
                parents[n] = cell
                h = my_manhattan(n, goal)
                open_list.put((g[n] + h, h, n))
    return None


# %% pass: pyamaze tutorial style with an if for each side
from queue import PriorityQueue


def h(a, b):
    x1, y1 = a
    x2, y2 = b
    return abs(x1 - x2) + abs(y1 - y2)


def maze_astar(m):
    start = (m.rows, m.cols)
    g_score = {cell: float("inf") for cell in m.grid}
    f_score = dict(g_score)
    g_score[start] = 0
    f_score[start] = h(start, (1, 1))
    open = PriorityQueue()
    open.put((f_score[start], f_score[start], start))
    aPath = {}
    while not open.empty():
        curr = open.get()[2]
        if curr == (1, 1):
            break
        for d in "ESNW":
            if m.maze_map[curr][d] == True:
                if d == "E":
                    child = (curr[0], curr[1] + 1)
                if d == "W":
                    child = (curr[0], curr[1] - 1)
                if d == "N":
                    child = (curr[0] - 1, curr[1])
                if d == "S":
                    child = (curr[0] + 1, curr[1])
                temp_g = g_score[curr] + 1
                temp_f = temp_g + h(child, (1, 1))
                if temp_f < f_score[child]:
                    g_score[child] = temp_g
                    f_score[child] = temp_f
                    open.put((temp_f, h(child, (1, 1)), child))
                    aPath[child] = curr
    else:
        return None
    cell = (1, 1)
    fwd = [cell]
    while cell != start:
        cell = aPath[cell]
        fwd.insert(0, cell)
    return fwd


# %% pass: heapq, paths in entries, inline Manhattan, closed set
import heapq

MOVES = {"N": (-1, 0), "W": (0, -1), "S": (1, 0), "E": (0, 1)}


def maze_astar(maze):
    first = (maze.rows, maze.cols)
    heap = [(sum(first) - 2, sum(first) - 2, [first])]
    done = set()
    while heap:
        f, h, path = heapq.heappop(heap)
        r, c = path[-1]
        if (r, c) == (1, 1):
            return path
        if (r, c) in done:
            continue
        done.add((r, c))
        for side, gap in maze.maze_map[r, c].items():
            nxt = (r + MOVES[side][0], c + MOVES[side][1])
            if gap and nxt not in done:
                h = nxt[0] + nxt[1] - 2
                heapq.heappush(heap, (len(path) + h, h, path + [nxt]))
    return None


# %% pass: solver class, min over a set by (F, H)
class Mouse:
    def __init__(self, maze):
        self.walls = maze.maze_map
        self.start = (maze.rows, maze.cols)
        self.g = {self.start: 0}
        self.came = {}

    def rank(self, cell):
        h = abs(cell[0] - 1) + abs(cell[1] - 1)
        return self.g[cell] + h, h

    def exits(self, cell):
        for d, dr, dc in (("W", 0, -1), ("N", -1, 0), ("E", 0, 1), ("S", 1, 0)):
            if self.walls[cell][d] == 1:
                yield cell[0] + dr, cell[1] + dc

    def route(self, cell):
        out = [cell]
        while out[-1] in self.came:
            out.append(self.came[out[-1]])
        return out[::-1]

    def solve(self):
        edge = {self.start}
        while edge:
            cell = min(edge, key=self.rank)
            edge.remove(cell)
            if cell == (1, 1):
                return self.route(cell)
            for n in self.exits(cell):
                if self.g[cell] + 1 < self.g.get(n, float("inf")):
                    self.g[n] = self.g[cell] + 1
                    self.came[n] = cell
                    edge.add(n)


def maze_astar(maze):
    return Mouse(maze).solve()


# %% pass: the plan with defaultdict, arrival counter and prints
from collections import defaultdict
from itertools import count
from queue import PriorityQueue


def neighbours(maze, cell):
    r, c = cell
    sides = {"E": (r, c + 1), "W": (r, c - 1), "N": (r - 1, c), "S": (r + 1, c)}
    return [sides[d] for d in "ESNW" if maze.maze_map[cell][d]]


def my_manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def forward_route(parents, start, goal):
    route = [goal]
    while route[-1] != start:
        route.append(parents[route[-1]])
    return route[::-1]


def maze_astar(maze):
    start, goal = (maze.rows, maze.cols), (1, 1)
    g = defaultdict(lambda: float("inf"))
    tick = count()
    g[start] = 0
    parents = {}
    open_list = PriorityQueue()
    h = my_manhattan(start, goal)
    open_list.put((h, h, next(tick), start))
    while not open_list.empty():
        *scores, cell = open_list.get()
        print(cell, scores)
        if cell == goal:
            return forward_route(parents, start, goal)
        for n in neighbours(maze, cell):
            if g[cell] + 1 < g[n]:
                g[n] = g[cell] + 1
                parents[n] = cell
                h = my_manhattan(n, goal)
                open_list.put((g[n] + h, h, next(tick), n))
    return None


# %% wrong: priority is H alone: greedy
from queue import PriorityQueue


def neighbours(maze, cell):
    r, c = cell
    sides = {"E": (r, c + 1), "W": (r, c - 1), "N": (r - 1, c), "S": (r + 1, c)}
    return [sides[d] for d in "ESNW" if maze.maze_map[cell][d]]


def my_manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def forward_route(parents, start, goal):
    route = [goal]
    while route[-1] != start:
        route.append(parents[route[-1]])
    return route[::-1]


def maze_astar(maze):
    start, goal = (maze.rows, maze.cols), (1, 1)
    g = {cell: float("inf") for cell in maze.grid}
    g[start] = 0
    parents = {}
    open_list = PriorityQueue()
    h = my_manhattan(start, goal)
    open_list.put((h, h, start))
    while not open_list.empty():
        _, _, cell = open_list.get()
        if cell == goal:
            return forward_route(parents, start, goal)
        for n in neighbours(maze, cell):
            if g[cell] + 1 < g[n]:
                g[n] = g[cell] + 1
                parents[n] = cell
                h = my_manhattan(n, goal)
                open_list.put((h, h, n))
    return None


# %% wrong: priority leaves out H: Dijkstra
from queue import PriorityQueue


def neighbours(maze, cell):
    r, c = cell
    sides = {"E": (r, c + 1), "W": (r, c - 1), "N": (r - 1, c), "S": (r + 1, c)}
    return [sides[d] for d in "ESNW" if maze.maze_map[cell][d]]


def my_manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def forward_route(parents, start, goal):
    route = [goal]
    while route[-1] != start:
        route.append(parents[route[-1]])
    return route[::-1]


def maze_astar(maze):
    start, goal = (maze.rows, maze.cols), (1, 1)
    g = {cell: float("inf") for cell in maze.grid}
    g[start] = 0
    parents = {}
    open_list = PriorityQueue()
    h = my_manhattan(start, goal)
    open_list.put((h, h, start))
    while not open_list.empty():
        _, _, cell = open_list.get()
        if cell == goal:
            return forward_route(parents, start, goal)
        for n in neighbours(maze, cell):
            if g[cell] + 1 < g[n]:
                g[n] = g[cell] + 1
                parents[n] = cell
                h = my_manhattan(n, goal)
                open_list.put((g[n], h, n))
    return None


# %% pass: ties in F go to the lower G
from queue import PriorityQueue


def neighbours(maze, cell):
    r, c = cell
    sides = {"E": (r, c + 1), "W": (r, c - 1), "N": (r - 1, c), "S": (r + 1, c)}
    return [sides[d] for d in "ESNW" if maze.maze_map[cell][d]]


def my_manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def forward_route(parents, start, goal):
    route = [goal]
    while route[-1] != start:
        route.append(parents[route[-1]])
    return route[::-1]


def maze_astar(maze):
    start, goal = (maze.rows, maze.cols), (1, 1)
    g = {cell: float("inf") for cell in maze.grid}
    g[start] = 0
    parents = {}
    open_list = PriorityQueue()
    h = my_manhattan(start, goal)
    open_list.put((h, h, start))
    while not open_list.empty():
        _, _, cell = open_list.get()
        if cell == goal:
            return forward_route(parents, start, goal)
        for n in neighbours(maze, cell):
            if g[cell] + 1 < g[n]:
                g[n] = g[cell] + 1
                parents[n] = cell
                h = my_manhattan(n, goal)
                open_list.put((g[n] + h, g[n], n))
    return None


# %% wrong: never asks empty(): blocks when no route
from queue import PriorityQueue


def neighbours(maze, cell):
    r, c = cell
    sides = {"E": (r, c + 1), "W": (r, c - 1), "N": (r - 1, c), "S": (r + 1, c)}
    return [sides[d] for d in "ESNW" if maze.maze_map[cell][d]]


def my_manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def forward_route(parents, start, goal):
    route = [goal]
    while route[-1] != start:
        route.append(parents[route[-1]])
    return route[::-1]


def maze_astar(maze):
    start, goal = (maze.rows, maze.cols), (1, 1)
    g = {cell: float("inf") for cell in maze.grid}
    g[start] = 0
    parents = {}
    open_list = PriorityQueue()
    h = my_manhattan(start, goal)
    open_list.put((h, h, start))
    while True:
        _, _, cell = open_list.get()
        if cell == goal:
            return forward_route(parents, start, goal)
        for n in neighbours(maze, cell):
            if g[cell] + 1 < g[n]:
                g[n] = g[cell] + 1
                parents[n] = cell
                h = my_manhattan(n, goal)
                open_list.put((g[n] + h, h, n))
    return None


# %% wrong: H measured to the start
from collections import defaultdict
from itertools import count
from queue import PriorityQueue


def neighbours(maze, cell):
    r, c = cell
    sides = {"E": (r, c + 1), "W": (r, c - 1), "N": (r - 1, c), "S": (r + 1, c)}
    return [sides[d] for d in "ESNW" if maze.maze_map[cell][d]]


def my_manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def forward_route(parents, start, goal):
    route = [goal]
    while route[-1] != start:
        route.append(parents[route[-1]])
    return route[::-1]


def maze_astar(maze):
    start, goal = (maze.rows, maze.cols), (1, 1)
    g = defaultdict(lambda: float("inf"))
    tick = count()
    g[start] = 0
    parents = {}
    open_list = PriorityQueue()
    h = my_manhattan(start, goal)
    open_list.put((h, h, next(tick), start))
    while not open_list.empty():
        *scores, cell = open_list.get()
        print(cell, scores)
        if cell == goal:
            return forward_route(parents, start, goal)
        for n in neighbours(maze, cell):
            if g[cell] + 1 < g[n]:
                g[n] = g[cell] + 1
                parents[n] = cell
                h = my_manhattan(n, start)
                open_list.put((g[n] + h, h, next(tick), n))
    return None


# %% wrong: no route gives KeyError
from queue import PriorityQueue


def h(a, b):
    x1, y1 = a
    x2, y2 = b
    return abs(x1 - x2) + abs(y1 - y2)


def maze_astar(m):
    start = (m.rows, m.cols)
    g_score = {cell: float("inf") for cell in m.grid}
    f_score = dict(g_score)
    g_score[start] = 0
    f_score[start] = h(start, (1, 1))
    open = PriorityQueue()
    open.put((f_score[start], f_score[start], start))
    aPath = {}
    while not open.empty():
        curr = open.get()[2]
        if curr == (1, 1):
            break
        for d in "ESNW":
            if m.maze_map[curr][d] == True:
                if d == "E":
                    child = (curr[0], curr[1] + 1)
                if d == "W":
                    child = (curr[0], curr[1] - 1)
                if d == "N":
                    child = (curr[0] - 1, curr[1])
                if d == "S":
                    child = (curr[0] + 1, curr[1])
                temp_g = g_score[curr] + 1
                temp_f = temp_g + h(child, (1, 1))
                if temp_f < f_score[child]:
                    g_score[child] = temp_g
                    f_score[child] = temp_f
                    open.put((temp_f, h(child, (1, 1)), child))
                    aPath[child] = curr
    cell = (1, 1)
    fwd = [cell]
    while cell != start:
        cell = aPath[cell]
        fwd.insert(0, cell)
    return fwd


# %% wrong: rows and cols swapped
from queue import PriorityQueue


def h(a, b):
    x1, y1 = a
    x2, y2 = b
    return abs(x1 - x2) + abs(y1 - y2)


def maze_astar(m):
    start = (m.cols, m.rows)
    g_score = {cell: float("inf") for cell in m.grid}
    f_score = dict(g_score)
    g_score[start] = 0
    f_score[start] = h(start, (1, 1))
    open = PriorityQueue()
    open.put((f_score[start], f_score[start], start))
    aPath = {}
    while not open.empty():
        curr = open.get()[2]
        if curr == (1, 1):
            break
        for d in "ESNW":
            if m.maze_map[curr][d] == True:
                if d == "E":
                    child = (curr[0], curr[1] + 1)
                if d == "W":
                    child = (curr[0], curr[1] - 1)
                if d == "N":
                    child = (curr[0] - 1, curr[1])
                if d == "S":
                    child = (curr[0] + 1, curr[1])
                temp_g = g_score[curr] + 1
                temp_f = temp_g + h(child, (1, 1))
                if temp_f < f_score[child]:
                    g_score[child] = temp_g
                    f_score[child] = temp_f
                    open.put((temp_f, h(child, (1, 1)), child))
                    aPath[child] = curr
    else:
        return None
    cell = (1, 1)
    fwd = [cell]
    while cell != start:
        cell = aPath[cell]
        fwd.insert(0, cell)
    return fwd


# %% wrong: walls ignored, only bounds checked
import heapq

MOVES = {"N": (-1, 0), "W": (0, -1), "S": (1, 0), "E": (0, 1)}


def maze_astar(maze):
    first = (maze.rows, maze.cols)
    heap = [(sum(first) - 2, sum(first) - 2, [first])]
    done = set()
    while heap:
        f, h, path = heapq.heappop(heap)
        r, c = path[-1]
        if (r, c) == (1, 1):
            return path
        if (r, c) in done:
            continue
        done.add((r, c))
        for side, gap in maze.maze_map[r, c].items():
            nxt = (r + MOVES[side][0], c + MOVES[side][1])
            if nxt in maze.maze_map and nxt not in done:
                h = nxt[0] + nxt[1] - 2
                heapq.heappush(heap, (len(path) + h, h, path + [nxt]))
    return None


# %% wrong: G is taken from the popped F, so H accumulates
import heapq

MOVES = {"N": (-1, 0), "W": (0, -1), "S": (1, 0), "E": (0, 1)}


def maze_astar(maze):
    first = (maze.rows, maze.cols)
    heap = [(sum(first) - 2, sum(first) - 2, [first])]
    done = set()
    while heap:
        f, h, path = heapq.heappop(heap)
        r, c = path[-1]
        if (r, c) == (1, 1):
            return path
        if (r, c) in done:
            continue
        done.add((r, c))
        for side, gap in maze.maze_map[r, c].items():
            nxt = (r + MOVES[side][0], c + MOVES[side][1])
            if gap and nxt not in done:
                h = nxt[0] + nxt[1] - 2
                heapq.heappush(heap, (f + 1 + h, h, path + [nxt]))
    return None


# %% wrong: squared distance overestimates
class Mouse:
    def __init__(self, maze):
        self.walls = maze.maze_map
        self.start = (maze.rows, maze.cols)
        self.g = {self.start: 0}
        self.came = {}

    def rank(self, cell):
        h = (cell[0] - 1) ** 2 + (cell[1] - 1) ** 2
        return self.g[cell] + h, h

    def exits(self, cell):
        for d, dr, dc in (("W", 0, -1), ("N", -1, 0), ("E", 0, 1), ("S", 1, 0)):
            if self.walls[cell][d] == 1:
                yield cell[0] + dr, cell[1] + dc

    def route(self, cell):
        out = [cell]
        while out[-1] in self.came:
            out.append(self.came[out[-1]])
        return out[::-1]

    def solve(self):
        edge = {self.start}
        while edge:
            cell = min(edge, key=self.rank)
            edge.remove(cell)
            if cell == (1, 1):
                return self.route(cell)
            for n in self.exits(cell):
                if self.g[cell] + 1 < self.g.get(n, float("inf")):
                    self.g[n] = self.g[cell] + 1
                    self.came[n] = cell
                    edge.add(n)


def maze_astar(maze):
    return Mouse(maze).solve()


# %% wrong: a reached cell is never improved
class Mouse:
    def __init__(self, maze):
        self.walls = maze.maze_map
        self.start = (maze.rows, maze.cols)
        self.g = {self.start: 0}
        self.came = {}

    def rank(self, cell):
        h = abs(cell[0] - 1) + abs(cell[1] - 1)
        return self.g[cell] + h, h

    def exits(self, cell):
        for d, dr, dc in (("W", 0, -1), ("N", -1, 0), ("E", 0, 1), ("S", 1, 0)):
            if self.walls[cell][d] == 1:
                yield cell[0] + dr, cell[1] + dc

    def route(self, cell):
        out = [cell]
        while out[-1] in self.came:
            out.append(self.came[out[-1]])
        return out[::-1]

    def solve(self):
        edge = {self.start}
        while edge:
            cell = min(edge, key=self.rank)
            edge.remove(cell)
            if cell == (1, 1):
                return self.route(cell)
            for n in self.exits(cell):
                if n not in self.g:
                    self.g[n] = self.g[cell] + 1
                    self.came[n] = cell
                    edge.add(n)


def maze_astar(maze):
    return Mouse(maze).solve()
