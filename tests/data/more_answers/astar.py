"""More answers in many styles, for benchmarks/checker.py; model-written and model-labelled."""

# ruff: noqa: B007, B905, C420, E401, E402, E712, F811, I001

# %% pass: lesson code with f_score helper
from heapq import heappop, heappush


def f_score(g, city, goal, heuristic):
    return g + heuristic(city, goal)


def my_astar(graph, start, goal, heuristic):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)
        for neighbour in graph[node]:
            new_g = g[node] + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (f_score(new_g, neighbour, goal, heuristic), neighbour))
    return None


# %% pass: Wikipedia style, min over a set, defaultdict scores
from collections import defaultdict
import math


def reconstruct(cameFrom, current):
    total = [current]
    while current in cameFrom:
        current = cameFrom[current]
        total.insert(0, current)
    return total


def my_astar(graph, start, goal, heuristic):
    openSet = {start}
    cameFrom = {}
    gScore = defaultdict(lambda: math.inf)
    fScore = defaultdict(lambda: math.inf)
    gScore[start] = 0
    fScore[start] = heuristic(start, goal)
    while openSet:
        current = min(openSet, key=fScore.get)
        if current == goal:
            return reconstruct(cameFrom, current)
        openSet.remove(current)
        for n, road in graph[current].items():
            tentative = gScore[current] + road["weight"]
            if tentative < gScore[n]:
                cameFrom[n] = current
                gScore[n] = tentative
                fScore[n] = tentative + heuristic(n, goal)
                openSet.add(n)
    return None


# %% pass: PriorityQueue of (F, H, node), no closed set
from queue import PriorityQueue


def my_astar(graph, start, goal, heuristic):
    frontier = PriorityQueue()
    frontier.put((0, 0, start))
    cost = {city: float("inf") for city in graph.nodes}
    cost[start] = 0
    via = {}
    while not frontier.empty():
        here = frontier.get()[2]
        if here == goal:
            way = [here]
            while here != start:
                here = via[here]
                way.append(here)
            way.reverse()
            return way
        for there in graph.neighbors(here):
            km = cost[here] + graph.edges[here, there]["weight"]
            if km < cost[there]:
                cost[there] = km
                via[there] = here
                h = heuristic(there, goal)
                frontier.put((km + h, h, there))
    return None


# %% pass: paths carried in entries, only a visited set
import heapq as hq


def my_astar(graph, start, goal, heuristic):
    todo = [(heuristic(start, goal), 0, [start])]
    visited = set()
    while todo:
        est, so_far, path = hq.heappop(todo)
        last = path[-1]
        if last == goal:
            return path
        if last in visited:
            continue
        visited.add(last)
        for nxt in graph[last]:
            if nxt not in visited:
                d = so_far + graph[last][nxt]["weight"]
                hq.heappush(todo, (d + heuristic(nxt, goal), d, path + [nxt]))


# %% pass: Node class, decrease-key in place with heapify
import heapq


class Node:
    def __init__(self, name, g, h, parent):
        self.name, self.g, self.h, self.parent = name, g, h, parent

    @property
    def f(self):
        return self.g + self.h

    def __lt__(self, other):
        return self.f < other.f

    def trail(self):
        return (self.parent.trail() if self.parent else []) + [self.name]


def my_astar(graph, start, goal, heuristic):
    known = {start: Node(start, 0, heuristic(start, goal), None)}
    heap = [known[start]]
    shut = []
    while len(heap) > 0:
        cur = heapq.heappop(heap)
        if cur.name == goal:
            return cur.trail()
        shut.append(cur.name)
        for name in graph[cur.name]:
            if name in shut:
                continue
            g = cur.g + graph[cur.name][name]["weight"]
            if name not in known:
                known[name] = Node(name, g, heuristic(name, goal), cur)
                heapq.heappush(heap, known[name])
            elif g < known[name].g:
                known[name].g = g
                known[name].parent = cur
                heapq.heapify(heap)
    return None


# %% pass: ordered dataclass, newest wins ties, stale entries skipped by G
from dataclasses import dataclass, field
from heapq import heappush, heappop
from itertools import count


@dataclass(order=True)
class Item:
    f: float
    ticket: int
    g: float = field(compare=False)
    place: object = field(compare=False)


def my_astar(graph, start, goal, heuristic):
    tickets = count(0, -1)
    best = {start: 0}
    back = {}
    q = [Item(heuristic(start, goal), next(tickets), 0, start)]
    while q:
        it = heappop(q)
        if it.g > best[it.place]:
            continue
        if it.place == goal:
            r = [goal]
            while r[0] in back:
                r = [back[r[0]]] + r
            return r
        for v, data in graph.adj[it.place].items():
            g = it.g + data["weight"]
            if g < best.get(v, float("inf")):
                best[v] = g
                back[v] = it.place
                heappush(q, Item(g + heuristic(v, goal), next(tickets), g, v))
    return None


# %% pass: solver class with an open dict
class Solver:
    def __init__(self, graph, goal, h):
        self.graph, self.goal, self.h = graph, goal, h
        self.open = {}
        self.g = {}
        self.routes = {}

    def offer(self, node, g, route):
        if node not in self.g or g < self.g[node]:
            self.g[node] = g
            self.routes[node] = route + [node]
            self.open[node] = g + self.h(node, self.goal)

    def take(self):
        node = min(self.open, key=self.open.get)
        del self.open[node]
        return node

    def run(self, start):
        self.offer(start, 0, [])
        while self.open:
            u = self.take()
            if u == self.goal:
                return self.routes[u]
            for _, v, w in self.graph.edges(u, data="weight"):
                self.offer(v, self.g[u] + w, self.routes[u])
        return None


def my_astar(graph, start, goal, heuristic):
    return Solver(graph, goal, heuristic).run(start)


# %% pass: list re-sorted each turn, debug prints
def my_astar(graph, start, goal, heuristic):
    waiting = [start]
    dist = {start: 0}
    prev = {start: None}
    while waiting != []:
        waiting.sort(key=lambda c: dist[c] + heuristic(c, goal))
        city = waiting.pop(0)
        print("taking", city, dist[city])
        if city == goal:
            break
        for other in graph[city]:
            total = dist[city] + graph[city][other]["weight"]
            if other not in dist or total < dist[other]:
                dist[other] = total
                prev[other] = city
                if other not in waiting:
                    waiting.append(other)
    if goal not in prev:
        print("no route")
        return None
    answer = []
    city = goal
    while city is not None:
        answer.append(city)
        city = prev[city]
    return list(reversed(answer))


# %% pass: recursive inner step
def my_astar(graph, start, goal, heuristic):
    def step(fringe, done):
        if not fringe:
            return None
        x = min(fringe, key=lambda n: (fringe[n][0] + heuristic(n, goal), -fringe[n][0]))
        g, route = fringe.pop(x)
        if x == goal:
            return route
        for y in graph[x]:
            c = g + graph[x][y]["weight"]
            if y not in done and (y not in fringe or c < fringe[y][0]):
                fringe[y] = (c, route + [y])
        return step(fringe, done | {x})

    return step({start: (0, [start])}, set())


# %% pass: H table worked out first, bisect, parent fixed when taken
from bisect import insort


def my_astar(graph, start, goal, heuristic):
    H = {n: heuristic(n, goal) for n in graph}
    line = [(H[start], 0, start, None)]
    mum = {}
    while line:
        f, g, n, p = line.pop(0)
        if n in mum:
            continue
        mum[n] = p
        if n == goal:
            out = []
            while n is not None:
                out.append(n)
                n = mum[n]
            return out[::-1]
        for m in sorted(graph[n]):
            if m not in mum:
                g2 = g + graph[n][m]["weight"]
                insort(line, (g2 + H[m], g2, m, n), key=lambda e: e[0])
    return None


# %% pass: hand-written scan, odd names, get_edge_data
def my_astar(G, a, b, guess):
    stuff = [[a, 0, guess(a, b)]]
    daddy = {}
    finished = []
    while True:
        if len(stuff) == 0:
            return None
        k = 0
        for i in range(len(stuff)):
            if stuff[i][1] + stuff[i][2] <= stuff[k][1] + stuff[k][2]:
                k = i
        thing, gg, hh = stuff.pop(k)
        finished.append(thing)
        if thing == b:
            res = [b]
            while res[-1] != a:
                res.append(daddy[res[-1]])
            return res[::-1]
        for z in list(G.neighbors(thing)):
            if z in finished:
                continue
            ng = gg + G.get_edge_data(thing, z)["weight"]
            for row in stuff:
                if row[0] == z:
                    if ng < row[1]:
                        row[1] = ng
                        daddy[z] = thing
                    break
            else:
                stuff.append([z, ng, guess(z, b)])
                daddy[z] = thing


# %% pass: generator of taken nodes, cached heuristic, namedtuple links
import heapq, itertools
from collections import namedtuple
from functools import lru_cache

Link = namedtuple("Link", "node g before")


def taken(graph, start, h):
    order = itertools.count()
    heap = [(h(start), next(order), Link(start, 0, None))]
    best = {start: 0}
    while heap:
        *_, link = heapq.heappop(heap)
        if link.g != best[link.node]:
            continue
        yield link
        for n, attrs in graph[link.node].items():
            g = link.g + attrs["weight"]
            if n not in best or g < best[n]:
                best[n] = g
                heapq.heappush(heap, (g + h(n), next(order), Link(n, g, link)))


def my_astar(graph, start, goal, heuristic):
    h = lru_cache(None)(lambda n: heuristic(n, goal))
    for link in taken(graph, start, h):
        if link.node == goal:
            route = []
            while link:
                route.append(link.node)
                link = link.before
            return route[::-1]
    return None


# %% pass: unvisited set of all nodes, stops at infinity
from math import inf


def my_astar(graph, start, goal, heuristic):
    g = dict.fromkeys(graph, inf)
    g[start] = 0
    routes = {start: [start]}
    left = set(graph)
    while left:
        u = min(left, key=lambda n: g[n] + heuristic(n, goal))
        if g[u] == inf:
            break
        if u == goal:
            return routes[u]
        left.discard(u)
        for v in graph[u]:
            if v in left and (alt := g[u] + graph[u][v]["weight"]) < g[v]:
                g[v] = alt
                routes[v] = routes[u] + [v]
    return None


# %% pass: compares by F for one node, early start check, negated max list
def my_astar(graph, start, goal, heuristic):
    if start == goal:
        return [start]
    f = {start: heuristic(start, goal)}
    entries = [{"at": start, "g": 0, "f": f[start], "route": (start,)}]
    closed = set()
    while entries:
        entries.sort(key=lambda e: -e["f"])
        e = entries.pop()
        if e["at"] == goal:
            return list(e["route"])
        closed.add(e["at"])
        for n in graph[e["at"]]:
            g = e["g"] + graph[e["at"]][n]["weight"]
            new_f = g + heuristic(n, goal)
            if n in closed or (n in f and new_f >= f[n]):
                continue
            f[n] = new_f
            entries = [x for x in entries if x["at"] != n]
            entries.append({"at": n, "g": g, "f": new_f, "route": e["route"] + (n,)})
    return None


# %% pass: lesson code, equal routes replace the parent of open nodes
from heapq import heappop, heappush


def f_score(g, city, goal, heuristic):
    return g + heuristic(city, goal)


def my_astar(graph, start, goal, heuristic):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)
        for neighbour in graph[node]:
            if neighbour in closed:
                continue
            new_g = g[node] + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g <= g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (f_score(new_g, neighbour, goal, heuristic), neighbour))
    return None


# %% pass: PriorityQueue, closed nodes skipped, start pushed with its F
from queue import PriorityQueue


def my_astar(graph, start, goal, heuristic):
    frontier = PriorityQueue()
    frontier.put((heuristic(start, goal), heuristic(start, goal), start))
    done = set()
    cost = {city: float("inf") for city in graph.nodes}
    cost[start] = 0
    via = {}
    while not frontier.empty():
        here = frontier.get()[2]
        if here in done:
            continue
        done.add(here)
        if here == goal:
            way = [here]
            while here != start:
                here = via[here]
                way.append(here)
            way.reverse()
            return way
        for there in graph.neighbors(here):
            km = cost[here] + graph.edges[here, there]["weight"]
            if km < cost[there]:
                cost[there] = km
                via[there] = here
                h = heuristic(there, goal)
                frontier.put((km + h, h, there))
    return None


# %% wrong: f_score is written but never used: still Dijkstra
from heapq import heappop, heappush


def f_score(g, city, goal, heuristic):
    return g + heuristic(city, goal)


def my_astar(graph, start, goal, heuristic):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)
        for neighbour in graph[node]:
            new_g = g[node] + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (new_g, neighbour))
    return None


# %% wrong: H of the current node, not the neighbour
from heapq import heappop, heappush


def f_score(g, city, goal, heuristic):
    return g + heuristic(city, goal)


def my_astar(graph, start, goal, heuristic):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)
        for neighbour in graph[node]:
            new_g = g[node] + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (f_score(new_g, node, goal, heuristic), neighbour))
    return None


# %% wrong: popped F is used as G
from heapq import heappop, heappush


def f_score(g, city, goal, heuristic):
    return g + heuristic(city, goal)


def my_astar(graph, start, goal, heuristic):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        cost, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)
        for neighbour in graph[node]:
            new_g = cost + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (f_score(new_g, neighbour, goal, heuristic), neighbour))
    return None


# %% wrong: priority uses the G of the parent, leaving out the last edge
from heapq import heappop, heappush


def f_score(g, city, goal, heuristic):
    return g + heuristic(city, goal)


def my_astar(graph, start, goal, heuristic):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)
        for neighbour in graph[node]:
            new_g = g[node] + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (f_score(g[node], neighbour, goal, heuristic), neighbour))
    return None


# %% wrong: estimates to the start, not to the goal
from heapq import heappop, heappush


def f_score(g, city, goal, heuristic):
    return g + heuristic(city, goal)


def my_astar(graph, start, goal, heuristic):
    g = {start: 0}
    parents = {start: None}
    open_list = [(0, start)]
    closed = set()
    while open_list:
        _, node = heappop(open_list)
        if node in closed:
            continue
        if node == goal:
            route = [goal]
            while parents[route[-1]] is not None:
                route.append(parents[route[-1]])
            return route[::-1]
        closed.add(node)
        for neighbour in graph[node]:
            new_g = g[node] + graph[node][neighbour]["weight"]
            if neighbour not in g or new_g < g[neighbour]:
                g[neighbour] = new_g
                parents[neighbour] = node
                heappush(open_list, (f_score(new_g, neighbour, start, heuristic), neighbour))
    return None


# %% wrong: F is not refreshed when an open node improves
from collections import defaultdict
import math


def reconstruct(cameFrom, current):
    total = [current]
    while current in cameFrom:
        current = cameFrom[current]
        total.insert(0, current)
    return total


def my_astar(graph, start, goal, heuristic):
    openSet = {start}
    cameFrom = {}
    gScore = defaultdict(lambda: math.inf)
    fScore = defaultdict(lambda: math.inf)
    gScore[start] = 0
    fScore[start] = heuristic(start, goal)
    while openSet:
        current = min(openSet, key=fScore.get)
        if current == goal:
            return reconstruct(cameFrom, current)
        openSet.remove(current)
        for n, road in graph[current].items():
            tentative = gScore[current] + road["weight"]
            if tentative < gScore[n]:
                cameFrom[n] = current
                gScore[n] = tentative
                if n not in openSet:
                    fScore[n] = tentative + heuristic(n, goal)
                    openSet.add(n)
    return None


# %% wrong: new G compared with old F
from collections import defaultdict
import math


def reconstruct(cameFrom, current):
    total = [current]
    while current in cameFrom:
        current = cameFrom[current]
        total.insert(0, current)
    return total


def my_astar(graph, start, goal, heuristic):
    openSet = {start}
    cameFrom = {}
    gScore = defaultdict(lambda: math.inf)
    fScore = defaultdict(lambda: math.inf)
    gScore[start] = 0
    fScore[start] = heuristic(start, goal)
    while openSet:
        current = min(openSet, key=fScore.get)
        if current == goal:
            return reconstruct(cameFrom, current)
        openSet.remove(current)
        for n, road in graph[current].items():
            tentative = gScore[current] + road["weight"]
            if n != start and n != cameFrom.get(current) and tentative < fScore[n]:
                cameFrom[n] = current
                gScore[n] = tentative
                fScore[n] = tentative + heuristic(n, goal)
                openSet.add(n)
    return None


# %% wrong: current never removed from the open set: endless
from collections import defaultdict
import math


def reconstruct(cameFrom, current):
    total = [current]
    while current in cameFrom:
        current = cameFrom[current]
        total.insert(0, current)
    return total


def my_astar(graph, start, goal, heuristic):
    openSet = {start}
    cameFrom = {}
    gScore = defaultdict(lambda: math.inf)
    fScore = defaultdict(lambda: math.inf)
    gScore[start] = 0
    fScore[start] = heuristic(start, goal)
    while openSet:
        current = min(openSet, key=fScore.get)
        if current == goal:
            return reconstruct(cameFrom, current)
        for n, road in graph[current].items():
            tentative = gScore[current] + road["weight"]
            if tentative < gScore[n]:
                cameFrom[n] = current
                gScore[n] = tentative
                fScore[n] = tentative + heuristic(n, goal)
                openSet.add(n)
    return None


# %% wrong: takes the lowest G though F is computed
from collections import defaultdict
import math


def reconstruct(cameFrom, current):
    total = [current]
    while current in cameFrom:
        current = cameFrom[current]
        total.insert(0, current)
    return total


def my_astar(graph, start, goal, heuristic):
    openSet = {start}
    cameFrom = {}
    gScore = defaultdict(lambda: math.inf)
    fScore = defaultdict(lambda: math.inf)
    gScore[start] = 0
    fScore[start] = heuristic(start, goal)
    while openSet:
        current = min(openSet, key=gScore.get)
        if current == goal:
            return reconstruct(cameFrom, current)
        openSet.remove(current)
        for n, road in graph[current].items():
            tentative = gScore[current] + road["weight"]
            if tentative < gScore[n]:
                cameFrom[n] = current
                gScore[n] = tentative
                fScore[n] = tentative + heuristic(n, goal)
                openSet.add(n)
    return None


# %% wrong: tuple is (H, F, node): greedy
from queue import PriorityQueue


def my_astar(graph, start, goal, heuristic):
    frontier = PriorityQueue()
    frontier.put((0, 0, start))
    cost = {city: float("inf") for city in graph.nodes}
    cost[start] = 0
    via = {}
    while not frontier.empty():
        here = frontier.get()[2]
        if here == goal:
            way = [here]
            while here != start:
                here = via[here]
                way.append(here)
            way.reverse()
            return way
        for there in graph.neighbors(here):
            km = cost[here] + graph.edges[here, there]["weight"]
            if km < cost[there]:
                cost[there] = km
                via[there] = here
                h = heuristic(there, goal)
                frontier.put((h, km + h, there))
    return None


# %% wrong: while frontier is always true: blocks when no route
from queue import PriorityQueue


def my_astar(graph, start, goal, heuristic):
    frontier = PriorityQueue()
    frontier.put((0, 0, start))
    cost = {city: float("inf") for city in graph.nodes}
    cost[start] = 0
    via = {}
    while frontier:
        here = frontier.get()[2]
        if here == goal:
            way = [here]
            while here != start:
                here = via[here]
                way.append(here)
            way.reverse()
            return way
        for there in graph.neighbors(here):
            km = cost[here] + graph.edges[here, there]["weight"]
            if km < cost[there]:
                cost[there] = km
                via[there] = here
                h = heuristic(there, goal)
                frontier.put((km + h, h, there))
    return None


# %% wrong: priority passed as the block argument of put, so ordered by name
from queue import PriorityQueue


def my_astar(graph, start, goal, heuristic):
    frontier = PriorityQueue()
    frontier.put(start, 0)
    cost = {city: float("inf") for city in graph.nodes}
    cost[start] = 0
    via = {}
    while not frontier.empty():
        here = frontier.get()
        if here == goal:
            way = [here]
            while here != start:
                here = via[here]
                way.append(here)
            way.reverse()
            return way
        for there in graph.neighbors(here):
            km = cost[here] + graph.edges[here, there]["weight"]
            if km < cost[there]:
                cost[there] = km
                via[there] = here
                h = heuristic(there, goal)
                frontier.put(there, km + h)
    return None


# %% wrong: returns on first seeing the goal
import heapq as hq


def my_astar(graph, start, goal, heuristic):
    todo = [(heuristic(start, goal), 0, [start])]
    visited = set()
    while todo:
        est, so_far, path = hq.heappop(todo)
        last = path[-1]
        if last == goal:
            return path
        if last in visited:
            continue
        visited.add(last)
        for nxt in graph[last]:
            if nxt == goal:
                return path + [nxt]
            if nxt not in visited:
                d = so_far + graph[last][nxt]["weight"]
                hq.heappush(todo, (d + heuristic(nxt, goal), d, path + [nxt]))


# %% wrong: entry is (G, F, path): Dijkstra order
import heapq as hq


def my_astar(graph, start, goal, heuristic):
    todo = [(0, heuristic(start, goal), [start])]
    visited = set()
    while todo:
        so_far, est, path = hq.heappop(todo)
        last = path[-1]
        if last == goal:
            return path
        if last in visited:
            continue
        visited.add(last)
        for nxt in graph[last]:
            if nxt not in visited:
                d = so_far + graph[last][nxt]["weight"]
                hq.heappush(todo, (d, d + heuristic(nxt, goal), path + [nxt]))


# %% wrong: visited never added to: tree search, endless with no route
import heapq as hq


def my_astar(graph, start, goal, heuristic):
    todo = [(heuristic(start, goal), 0, [start])]
    visited = set()
    while todo:
        est, so_far, path = hq.heappop(todo)
        last = path[-1]
        if last == goal:
            return path
        if last in visited:
            continue
        for nxt in graph[last]:
            if nxt not in visited:
                d = so_far + graph[last][nxt]["weight"]
                hq.heappush(todo, (d + heuristic(nxt, goal), d, path + [nxt]))


# %% wrong: no heapify after lowering G in place
import heapq


class Node:
    def __init__(self, name, g, h, parent):
        self.name, self.g, self.h, self.parent = name, g, h, parent

    @property
    def f(self):
        return self.g + self.h

    def __lt__(self, other):
        return self.f < other.f

    def trail(self):
        return (self.parent.trail() if self.parent else []) + [self.name]


def my_astar(graph, start, goal, heuristic):
    known = {start: Node(start, 0, heuristic(start, goal), None)}
    heap = [known[start]]
    shut = []
    while len(heap) > 0:
        cur = heapq.heappop(heap)
        if cur.name == goal:
            return cur.trail()
        shut.append(cur.name)
        for name in graph[cur.name]:
            if name in shut:
                continue
            g = cur.g + graph[cur.name][name]["weight"]
            if name not in known:
                known[name] = Node(name, g, heuristic(name, goal), cur)
                heapq.heappush(heap, known[name])
            elif g < known[name].g:
                known[name].g = g
                known[name].parent = cur
    return None


# %% wrong: parent not updated on improvement
import heapq


class Node:
    def __init__(self, name, g, h, parent):
        self.name, self.g, self.h, self.parent = name, g, h, parent

    @property
    def f(self):
        return self.g + self.h

    def __lt__(self, other):
        return self.f < other.f

    def trail(self):
        return (self.parent.trail() if self.parent else []) + [self.name]


def my_astar(graph, start, goal, heuristic):
    known = {start: Node(start, 0, heuristic(start, goal), None)}
    heap = [known[start]]
    shut = []
    while len(heap) > 0:
        cur = heapq.heappop(heap)
        if cur.name == goal:
            return cur.trail()
        shut.append(cur.name)
        for name in graph[cur.name]:
            if name in shut:
                continue
            g = cur.g + graph[cur.name][name]["weight"]
            if name not in known:
                known[name] = Node(name, g, heuristic(name, goal), cur)
                heapq.heappush(heap, known[name])
            elif g < known[name].g:
                known[name].g = g
                heapq.heapify(heap)
    return None


# %% wrong: heuristic doubled
from dataclasses import dataclass, field
from heapq import heappush, heappop
from itertools import count


@dataclass(order=True)
class Item:
    f: float
    ticket: int
    g: float = field(compare=False)
    place: object = field(compare=False)


def my_astar(graph, start, goal, heuristic):
    tickets = count(0, -1)
    best = {start: 0}
    back = {}
    q = [Item(heuristic(start, goal), next(tickets), 0, start)]
    while q:
        it = heappop(q)
        if it.g > best[it.place]:
            continue
        if it.place == goal:
            r = [goal]
            while r[0] in back:
                r = [back[r[0]]] + r
            return r
        for v, data in graph.adj[it.place].items():
            g = it.g + data["weight"]
            if g < best.get(v, float("inf")):
                best[v] = g
                back[v] = it.place
                heappush(q, Item(g + 2 * heuristic(v, goal), next(tickets), g, v))
    return None


# %% wrong: ticket field comes first, so it is a stack
from dataclasses import dataclass, field
from heapq import heappush, heappop
from itertools import count


@dataclass(order=True)
class Item:
    ticket: int
    f: float
    g: float = field(compare=False)
    place: object = field(compare=False)


def my_astar(graph, start, goal, heuristic):
    tickets = count(0, -1)
    best = {start: 0}
    back = {}
    q = [Item(next(tickets), heuristic(start, goal), 0, start)]
    while q:
        it = heappop(q)
        if it.g > best[it.place]:
            continue
        if it.place == goal:
            r = [goal]
            while r[0] in back:
                r = [back[r[0]]] + r
            return r
        for v, data in graph.adj[it.place].items():
            g = it.g + data["weight"]
            if g < best.get(v, float("inf")):
                best[v] = g
                back[v] = it.place
                heappush(q, Item(next(tickets), g + heuristic(v, goal), g, v))
    return None


# %% wrong: class-level dicts shared between calls
class Solver:
    open = {}
    g = {}
    routes = {}

    def __init__(self, graph, goal, h):
        self.graph, self.goal, self.h = graph, goal, h

    def offer(self, node, g, route):
        if node not in self.g or g < self.g[node]:
            self.g[node] = g
            self.routes[node] = route + [node]
            self.open[node] = g + self.h(node, self.goal)

    def take(self):
        node = min(self.open, key=self.open.get)
        del self.open[node]
        return node

    def run(self, start):
        self.offer(start, 0, [])
        while self.open:
            u = self.take()
            if u == self.goal:
                return self.routes[u]
            for _, v, w in self.graph.edges(u, data="weight"):
                self.offer(v, self.g[u] + w, self.routes[u])
        return None


def my_astar(graph, start, goal, heuristic):
    return Solver(graph, goal, heuristic).run(start)


# %% wrong: H subtracted
class Solver:
    def __init__(self, graph, goal, h):
        self.graph, self.goal, self.h = graph, goal, h
        self.open = {}
        self.g = {}
        self.routes = {}

    def offer(self, node, g, route):
        if node not in self.g or g < self.g[node]:
            self.g[node] = g
            self.routes[node] = route + [node]
            self.open[node] = g - self.h(node, self.goal)

    def take(self):
        node = min(self.open, key=self.open.get)
        del self.open[node]
        return node

    def run(self, start):
        self.offer(start, 0, [])
        while self.open:
            u = self.take()
            if u == self.goal:
                return self.routes[u]
            for _, v, w in self.graph.edges(u, data="weight"):
                self.offer(v, self.g[u] + w, self.routes[u])
        return None


def my_astar(graph, start, goal, heuristic):
    return Solver(graph, goal, heuristic).run(start)


# %% wrong: never stops at the goal: searches the whole graph
def my_astar(graph, start, goal, heuristic):
    waiting = [start]
    dist = {start: 0}
    prev = {start: None}
    while waiting != []:
        waiting.sort(key=lambda c: dist[c] + heuristic(c, goal))
        city = waiting.pop(0)
        print("taking", city, dist[city])
        for other in graph[city]:
            total = dist[city] + graph[city][other]["weight"]
            if other not in dist or total < dist[other]:
                dist[other] = total
                prev[other] = city
                if other not in waiting:
                    waiting.append(other)
    if goal not in prev:
        print("no route")
        return None
    answer = []
    city = goal
    while city is not None:
        answer.append(city)
        city = prev[city]
    return list(reversed(answer))


# %% wrong: empty list for no route
def my_astar(graph, start, goal, heuristic):
    waiting = [start]
    dist = {start: 0}
    prev = {start: None}
    while waiting != []:
        waiting.sort(key=lambda c: dist[c] + heuristic(c, goal))
        city = waiting.pop(0)
        print("taking", city, dist[city])
        if city == goal:
            break
        for other in graph[city]:
            total = dist[city] + graph[city][other]["weight"]
            if other not in dist or total < dist[other]:
                dist[other] = total
                prev[other] = city
                if other not in waiting:
                    waiting.append(other)
    if goal not in prev:
        print("no route")
        return []
    answer = []
    city = goal
    while city is not None:
        answer.append(city)
        city = prev[city]
    return list(reversed(answer))


# %% wrong: open nodes never improved
def my_astar(graph, start, goal, heuristic):
    def step(fringe, done):
        if not fringe:
            return None
        x = min(fringe, key=lambda n: (fringe[n][0] + heuristic(n, goal), -fringe[n][0]))
        g, route = fringe.pop(x)
        if x == goal:
            return route
        for y in graph[x]:
            c = g + graph[x][y]["weight"]
            if y not in done and y not in fringe:
                fringe[y] = (c, route + [y])
        return step(fringe, done | {x})

    return step({start: (0, [start])}, set())


# %% wrong: recursive result not returned
def my_astar(graph, start, goal, heuristic):
    def step(fringe, done):
        if not fringe:
            return None
        x = min(fringe, key=lambda n: (fringe[n][0] + heuristic(n, goal), -fringe[n][0]))
        g, route = fringe.pop(x)
        if x == goal:
            return route
        for y in graph[x]:
            c = g + graph[x][y]["weight"]
            if y not in done and (y not in fringe or c < fringe[y][0]):
                fringe[y] = (c, route + [y])
        step(fringe, done | {x})

    return step({start: (0, [start])}, set())


# %% wrong: F is the mean weighted towards G (H halved)
from bisect import insort


def my_astar(graph, start, goal, heuristic):
    H = {n: heuristic(n, goal) for n in graph}
    line = [(H[start], 0, start, None)]
    mum = {}
    while line:
        f, g, n, p = line.pop(0)
        if n in mum:
            continue
        mum[n] = p
        if n == goal:
            out = []
            while n is not None:
                out.append(n)
                n = mum[n]
            return out[::-1]
        for m in sorted(graph[n]):
            if m not in mum:
                g2 = g + graph[n][m]["weight"]
                insort(line, (g2 + H[m] / 2, g2, m, n), key=lambda e: e[0])
    return None


# %% wrong: route leaves out the start
from bisect import insort


def my_astar(graph, start, goal, heuristic):
    H = {n: heuristic(n, goal) for n in graph}
    line = [(H[start], 0, start, None)]
    mum = {}
    while line:
        f, g, n, p = line.pop(0)
        if n in mum:
            continue
        mum[n] = p
        if n == goal:
            out = []
            while n != start:
                out.append(n)
                n = mum[n]
            return out[::-1]
        for m in sorted(graph[n]):
            if m not in mum:
                g2 = g + graph[n][m]["weight"]
                insort(line, (g2 + H[m], g2, m, n), key=lambda e: e[0])
    return None


# %% wrong: every road counts as 1
def my_astar(G, a, b, guess):
    stuff = [[a, 0, guess(a, b)]]
    daddy = {}
    finished = []
    while True:
        if len(stuff) == 0:
            return None
        k = 0
        for i in range(len(stuff)):
            if stuff[i][1] + stuff[i][2] <= stuff[k][1] + stuff[k][2]:
                k = i
        thing, gg, hh = stuff.pop(k)
        finished.append(thing)
        if thing == b:
            res = [b]
            while res[-1] != a:
                res.append(daddy[res[-1]])
            return res[::-1]
        for z in list(G.neighbors(thing)):
            if z in finished:
                continue
            ng = gg + 1
            for row in stuff:
                if row[0] == z:
                    if ng < row[1]:
                        row[1] = ng
                        daddy[z] = thing
                    break
            else:
                stuff.append([z, ng, guess(z, b)])
                daddy[z] = thing


# %% wrong: heuristic called with one argument
import heapq, itertools
from collections import namedtuple
from functools import lru_cache

Link = namedtuple("Link", "node g before")


def taken(graph, start, h):
    order = itertools.count()
    heap = [(h(start), next(order), Link(start, 0, None))]
    best = {start: 0}
    while heap:
        *_, link = heapq.heappop(heap)
        if link.g != best[link.node]:
            continue
        yield link
        for n, attrs in graph[link.node].items():
            g = link.g + attrs["weight"]
            if n not in best or g < best[n]:
                best[n] = g
                heapq.heappush(heap, (g + h(n), next(order), Link(n, g, link)))


def my_astar(graph, start, goal, heuristic):
    h = lru_cache(None)(lambda n: heuristic(n))
    for link in taken(graph, start, h):
        if link.node == goal:
            route = []
            while link:
                route.append(link.node)
                link = link.before
            return route[::-1]
    return None


# %% wrong: no infinity test: KeyError when no route
from math import inf


def my_astar(graph, start, goal, heuristic):
    g = dict.fromkeys(graph, inf)
    g[start] = 0
    routes = {start: [start]}
    left = set(graph)
    while left:
        u = min(left, key=lambda n: g[n] + heuristic(n, goal))
        if u == goal:
            return routes[u]
        left.discard(u)
        for v in graph[u]:
            if v in left and (alt := g[u] + graph[u][v]["weight"]) < g[v]:
                g[v] = alt
                routes[v] = routes[u] + [v]
    return None


# %% wrong: start is goal gives an empty list
def my_astar(graph, start, goal, heuristic):
    if start == goal:
        return []
    f = {start: heuristic(start, goal)}
    entries = [{"at": start, "g": 0, "f": f[start], "route": (start,)}]
    closed = set()
    while entries:
        entries.sort(key=lambda e: -e["f"])
        e = entries.pop()
        if e["at"] == goal:
            return list(e["route"])
        closed.add(e["at"])
        for n in graph[e["at"]]:
            g = e["g"] + graph[e["at"]][n]["weight"]
            new_f = g + heuristic(n, goal)
            if n in closed or (n in f and new_f >= f[n]):
                continue
            f[n] = new_f
            entries = [x for x in entries if x["at"] != n]
            entries.append({"at": n, "g": g, "f": new_f, "route": e["route"] + (n,)})
    return None


# %% wrong: F is max(G, H)
def my_astar(graph, start, goal, heuristic):
    if start == goal:
        return [start]
    f = {start: heuristic(start, goal)}
    entries = [{"at": start, "g": 0, "f": f[start], "route": (start,)}]
    closed = set()
    while entries:
        entries.sort(key=lambda e: -e["f"])
        e = entries.pop()
        if e["at"] == goal:
            return list(e["route"])
        closed.add(e["at"])
        for n in graph[e["at"]]:
            g = e["g"] + graph[e["at"]][n]["weight"]
            new_f = max(g, heuristic(n, goal))
            if n in closed or (n in f and new_f >= f[n]):
                continue
            f[n] = new_f
            entries = [x for x in entries if x["at"] != n]
            entries.append({"at": n, "g": g, "f": new_f, "route": e["route"] + (n,)})
    return None
