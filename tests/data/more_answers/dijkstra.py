"""More answers in many styles, for benchmarks/checker.py; model-written and model-labelled."""

# ruff: noqa: B007, B905, C420, E401, E402, E712, F811, I001

# %% pass: lesson skeleton
from heapq import heappop, heappush


def rebuild_route(parents, goal):
    if goal is None:
        return []
    return rebuild_route(parents, parents[goal]) + [goal]


def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)
        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
            through = g[node] + length
            if through < g.get(neighbour, float("inf")):
                g[neighbour] = through
                parents[neighbour] = node
                heappush(open_list, (through, neighbour))
    return None


# %% pass: textbook unvisited list with min
def my_dijkstra(graph, start, goal):
    INF = float("inf")
    dist = {v: INF for v in graph.nodes()}
    prev = {}
    dist[start] = 0
    Q = list(graph.nodes())
    while Q:
        u = min(Q, key=dist.get)
        if dist[u] == INF:
            return None
        Q.remove(u)
        if u == goal:
            break
        for v in graph.neighbors(u):
            alt = dist[u] + graph[u][v]["weight"]
            if alt < dist[v]:
                dist[v] = alt
                prev[v] = u
    S = [goal]
    while S[0] in prev:
        S.insert(0, prev[S[0]])
    return S


# %% pass: PriorityQueue with paths and prints
import queue


def my_dijkstra(graph, start, goal):
    pq = queue.PriorityQueue()
    pq.put((0, [start]))
    seen = set()
    while pq.qsize():
        km, trip = pq.get()
        town = trip[-1]
        if town in seen:
            continue
        seen.add(town)
        print(f"{town}: {km}")
        if town == goal:
            return trip
        for t, e in graph[town].items():
            if t not in seen:
                pq.put((km + e["weight"], trip + [t]))
    return None


# %% pass: dataclass labels, relax helper, sorted list
from dataclasses import dataclass


@dataclass
class Label:
    g: float
    via: object = None


def relax(labels, pending, a, b, w):
    if b not in labels:
        labels[b] = Label(labels[a].g + w, a)
        pending.append(b)
    elif labels[a].g + w < labels[b].g:
        labels[b] = Label(labels[a].g + w, a)


def my_dijkstra(graph, start, goal):
    labels = {start: Label(0)}
    pending = [start]
    while pending:
        pending.sort(key=lambda n: labels[n].g, reverse=True)
        a = pending.pop()
        if a == goal:
            route = []
            while a is not None:
                route.append(a)
                a = labels[a].via
            return route[::-1]
        for b in graph[a]:
            relax(labels, pending, a, b, graph[a][b]["weight"])


# %% pass: adjacency copied first, counter ties, stale test by G
import heapq
from collections import defaultdict


def my_dijkstra(graph, start, goal):
    roads = {a: [(b, graph[a][b]["weight"]) for b in graph[a]] for a in graph}
    best = defaultdict(lambda: float("inf"), {start: 0})
    how = {start: [start]}
    heap, n = [(0, 0, start)], 0
    while heap:
        d, _, a = heapq.heappop(heap)
        if d > best[a]:
            continue
        if a == goal:
            return how[a]
        for b, w in roads[a]:
            if d + w < best[b]:
                n += 1
                best[b], how[b] = d + w, how[a] + [b]
                heapq.heappush(heap, (d + w, n, b))
    return None


# %% pass: lesson skeleton, closed guard and separate branches
from heapq import heappop, heappush


def rebuild_route(parents, goal):
    if goal is None:
        return []
    return rebuild_route(parents, parents[goal]) + [goal]


def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)
        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
            through = g[node] + length
            if neighbour in closed:
                continue
            if neighbour in g and g[neighbour] < through:
                continue
            g[neighbour], parents[neighbour] = through, node
            heappush(open_list, (g[neighbour], neighbour))
    return None


# %% wrong: priority is the edge length alone
from heapq import heappop, heappush


def rebuild_route(parents, goal):
    if goal is None:
        return []
    return rebuild_route(parents, parents[goal]) + [goal]


def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)
        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
            through = g[node] + length
            if through < g.get(neighbour, float("inf")):
                g[neighbour] = through
                parents[neighbour] = node
                heappush(open_list, (length, neighbour))
    return None


# %% wrong: only new neighbours are recorded
from heapq import heappop, heappush


def rebuild_route(parents, goal):
    if goal is None:
        return []
    return rebuild_route(parents, parents[goal]) + [goal]


def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)
        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
            through = g[node] + length
            if neighbour not in g:
                g[neighbour] = through
                parents[neighbour] = node
                heappush(open_list, (through, neighbour))
    return None


# %% wrong: improved node is not pushed again
from heapq import heappop, heappush


def rebuild_route(parents, goal):
    if goal is None:
        return []
    return rebuild_route(parents, parents[goal]) + [goal]


def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)
        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
            through = g[node] + length
            if through < g.get(neighbour, float("inf")):
                if neighbour not in g:
                    heappush(open_list, (through, neighbour))
                g[neighbour] = through
                parents[neighbour] = node
    return None


# %% wrong: KeyError on a new neighbour
from heapq import heappop, heappush


def rebuild_route(parents, goal):
    if goal is None:
        return []
    return rebuild_route(parents, parents[goal]) + [goal]


def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)
        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
            through = g[node] + length
            if through < g[neighbour]:
                g[neighbour] = through
                parents[neighbour] = node
                heappush(open_list, (through, neighbour))
    return None


# %% wrong: open nodes overwritten without comparing
from heapq import heappop, heappush


def rebuild_route(parents, goal):
    if goal is None:
        return []
    return rebuild_route(parents, parents[goal]) + [goal]


def my_dijkstra(graph, start, goal):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            return rebuild_route(parents, goal)
        closed.add(node)
        for neighbour in graph[node]:
            length = graph[node][neighbour]["weight"]
            through = g[node] + length
            if neighbour in closed:
                continue
            g[neighbour], parents[neighbour] = through, node
            heappush(open_list, (g[neighbour], neighbour))
    return None


# %% wrong: no route gives [goal]
def my_dijkstra(graph, start, goal):
    INF = float("inf")
    dist = {v: INF for v in graph.nodes()}
    prev = {}
    dist[start] = 0
    Q = list(graph.nodes())
    while Q:
        u = min(Q, key=dist.get)
        if dist[u] == INF:
            break
        Q.remove(u)
        if u == goal:
            break
        for v in graph.neighbors(u):
            alt = dist[u] + graph[u][v]["weight"]
            if alt < dist[v]:
                dist[v] = alt
                prev[v] = u
    S = [goal]
    while S[0] in prev:
        S.insert(0, prev[S[0]])
    return S


# %% pass: does not stop on taking the goal, which a Dijkstra need not
def my_dijkstra(graph, start, goal):
    INF = float("inf")
    dist = {v: INF for v in graph.nodes()}
    prev = {}
    dist[start] = 0
    Q = list(graph.nodes())
    while Q:
        u = min(Q, key=dist.get)
        if dist[u] == INF:
            break
        Q.remove(u)
        for v in graph.neighbors(u):
            alt = dist[u] + graph[u][v]["weight"]
            if alt < dist[v]:
                dist[v] = alt
                prev[v] = u
    if dist[goal] == INF:
        return None
    S = [goal]
    while S[0] in prev:
        S.insert(0, prev[S[0]])
    return S


# %% wrong: returns (cost, route)
import queue


def my_dijkstra(graph, start, goal):
    pq = queue.PriorityQueue()
    pq.put((0, [start]))
    seen = set()
    while pq.qsize():
        km, trip = pq.get()
        town = trip[-1]
        if town in seen:
            continue
        seen.add(town)
        print(f"{town}: {km}")
        if town == goal:
            return km, trip
        for t, e in graph[town].items():
            if t not in seen:
                pq.put((km + e["weight"], trip + [t]))
    return None


# %% wrong: sorted the wrong way: takes the highest G
from dataclasses import dataclass


@dataclass
class Label:
    g: float
    via: object = None


def relax(labels, pending, a, b, w):
    if b not in labels:
        labels[b] = Label(labels[a].g + w, a)
        pending.append(b)
    elif labels[a].g + w < labels[b].g:
        labels[b] = Label(labels[a].g + w, a)


def my_dijkstra(graph, start, goal):
    labels = {start: Label(0)}
    pending = [start]
    while pending:
        pending.sort(key=lambda n: labels[n].g)
        a = pending.pop()
        if a == goal:
            route = []
            while a is not None:
                route.append(a)
                a = labels[a].via
            return route[::-1]
        for b in graph[a]:
            relax(labels, pending, a, b, graph[a][b]["weight"])


# %% wrong: heap list is appended to, not pushed
import heapq
from collections import defaultdict


def my_dijkstra(graph, start, goal):
    roads = {a: [(b, graph[a][b]["weight"]) for b in graph[a]] for a in graph}
    best = defaultdict(lambda: float("inf"), {start: 0})
    how = {start: [start]}
    heap, n = [(0, 0, start)], 0
    while heap:
        d, _, a = heapq.heappop(heap)
        if d > best[a]:
            continue
        if a == goal:
            return how[a]
        for b, w in roads[a]:
            if d + w < best[b]:
                n += 1
                best[b], how[b] = d + w, how[a] + [b]
                heap.append((d + w, n, b))
    return None


# %% wrong: first in first out with corrections; cheapest but not Dijkstra
import heapq
from collections import defaultdict


def my_dijkstra(graph, start, goal):
    roads = {a: [(b, graph[a][b]["weight"]) for b in graph[a]] for a in graph}
    best = defaultdict(lambda: float("inf"), {start: 0})
    how = {start: [start]}
    heap, n = [(0, 0, start)], 0
    while heap:
        d, _, a = heap.pop(0)
        if d > best[a]:
            continue
        for b, w in roads[a]:
            if d + w < best[b]:
                n += 1
                best[b], how[b] = d + w, how[a] + [b]
                heap.append((d + w, n, b))
    return how.get(goal)
