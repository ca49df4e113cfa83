"""More answers in many styles, for benchmarks/checker.py; model-written and model-labelled."""

# ruff: noqa: B007, B905, C420, E401, E402, E712, F811, I001

# %% pass: deque and parents, goal tested when taken
from collections import deque


def my_bfs(graph, start, goal):
    parents = {start: None}
    queue = deque([start])
    while queue:
        node = queue.popleft()
        if node == goal:
            route = []
            while node is not None:
                route.append(node)
                node = parents[node]
            return route[::-1]
        for n in graph[node]:
            if n not in parents:
                parents[n] = node
                queue.append(n)
    return None


# %% pass: queue of paths, marked when taken
import collections


def my_bfs(graph, start, goal):
    q = collections.deque([[start]])
    explored = set()
    while len(q):
        p = q.popleft()
        if p[-1] == goal:
            return p
        if p[-1] in explored:
            continue
        explored.add(p[-1])
        q.extend(p + [n] for n in graph.neighbors(p[-1]) if n not in explored)


# %% pass: goal tested on discovery, start handled first
from collections import deque


def my_bfs(graph, start, goal):
    if start == goal:
        return [start]
    seen = {start}
    line = deque([(start, [start])])
    while line:
        at, way = line.popleft()
        for to in sorted(graph[at]):
            if to == goal:
                return way + [to]
            if to not in seen:
                seen.add(to)
                line.append((to, way + [to]))
    return None


# %% pass: level by level with recursion
def spread(graph, layer, routes, goal):
    if not layer:
        return None
    following = []
    for a in layer:
        if a == goal:
            return routes[a]
        for b in graph.adj[a]:
            if b not in routes:
                routes[b] = routes[a] + [b]
                following.append(b)
    return spread(graph, following, routes, goal)


def my_bfs(graph, start, goal):
    return spread(graph, [start], {start: [start]}, goal)


# %% pass: queue.Queue of linked objects, prints
from queue import Queue


class Crumb:
    def __init__(self, where, last=None):
        self.where, self.last = where, last


def my_bfs(graph, start, goal):
    todo = Queue()
    todo.put(Crumb(start))
    been = [start]
    while not todo.empty():
        c = todo.get()
        print("at", c.where)
        if c.where == goal:
            out = []
            while c:
                out.insert(0, c.where)
                c = c.last
            return out
        for w in graph[c.where]:
            if w not in been:
                been.append(w)
                todo.put(Crumb(w, c))
    return None


# %% wrong: pop from the back: a stack
from collections import deque


def my_bfs(graph, start, goal):
    parents = {start: None}
    queue = deque([start])
    while queue:
        node = queue.pop()
        if node == goal:
            route = []
            while node is not None:
                route.append(node)
                node = parents[node]
            return route[::-1]
        for n in graph[node]:
            if n not in parents:
                parents[n] = node
                queue.append(n)
    return None


# %% wrong: deque(start) splits the name
from collections import deque


def my_bfs(graph, start, goal):
    parents = {start: None}
    queue = deque(start)
    while queue:
        node = queue.popleft()
        if node == goal:
            route = []
            while node is not None:
                route.append(node)
                node = parents[node]
            return route[::-1]
        for n in graph[node]:
            if n not in parents:
                parents[n] = node
                queue.append(n)
    return None


# %% wrong: route is backwards
from collections import deque


def my_bfs(graph, start, goal):
    parents = {start: None}
    queue = deque([start])
    while queue:
        node = queue.popleft()
        if node == goal:
            route = []
            while node is not None:
                route.append(node)
                node = parents[node]
            return route
        for n in graph[node]:
            if n not in parents:
                parents[n] = node
                queue.append(n)
    return None


# %% wrong: nothing marked explored: endless with no route
import collections


def my_bfs(graph, start, goal):
    q = collections.deque([[start]])
    explored = set()
    while len(q):
        p = q.popleft()
        if p[-1] == goal:
            return p
        if p[-1] in explored:
            continue
        q.extend(p + [n] for n in graph.neighbors(p[-1]) if n not in explored)


# %% wrong: queue sorted by road length: Dijkstra
import collections


def my_bfs(graph, start, goal):
    q = collections.deque([[start]])
    explored = set()
    while len(q):
        q = collections.deque(
            sorted(q, key=lambda r: sum(graph[a][b]["weight"] for a, b in zip(r, r[1:])))
        )
        p = q.popleft()
        if p[-1] == goal:
            return p
        if p[-1] in explored:
            continue
        explored.add(p[-1])
        q.extend(p + [n] for n in graph.neighbors(p[-1]) if n not in explored)


# %% wrong: start is goal not handled
from collections import deque


def my_bfs(graph, start, goal):
    seen = {start}
    line = deque([(start, [start])])
    while line:
        at, way = line.popleft()
        for to in sorted(graph[at]):
            if to == goal:
                return way + [to]
            if to not in seen:
                seen.add(to)
                line.append((to, way + [to]))
    return None


# %% wrong: routes of waiting nodes are overwritten
def spread(graph, layer, routes, goal):
    if not layer:
        return None
    following = []
    for a in layer:
        if a == goal:
            return routes[a]
        for b in graph.adj[a]:
            if b not in routes or b in layer[layer.index(a) + 1 :]:
                routes[b] = routes[a] + [b]
                following.append(b)
    return spread(graph, following, routes, goal)


def my_bfs(graph, start, goal):
    return spread(graph, [start], {start: [start]}, goal)


# %% wrong: return None indented inside the loop
from queue import Queue


class Crumb:
    def __init__(self, where, last=None):
        self.where, self.last = where, last


def my_bfs(graph, start, goal):
    todo = Queue()
    todo.put(Crumb(start))
    been = [start]
    while not todo.empty():
        c = todo.get()
        print("at", c.where)
        if c.where == goal:
            out = []
            while c:
                out.insert(0, c.where)
                c = c.last
            return out
        for w in graph[c.where]:
            if w not in been:
                been.append(w)
                todo.put(Crumb(w, c))
        return None


# %% wrong: iterative deepening: fewest edges but not BFS
def dive(graph, path, goal, left):
    if path[-1] == goal:
        return path
    if left:
        for n in graph[path[-1]]:
            if n not in path:
                found = dive(graph, path + [n], goal, left - 1)
                if found:
                    return found


def my_bfs(graph, start, goal):
    for depth in range(len(graph)):
        found = dive(graph, [start], goal, depth)
        if found:
            return found
    return None
