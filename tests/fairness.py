"""Simulated students on `assign`'s own problems, and the marks that they get.

They work in fractions from `oracle`, and share no code with the checker. For the figures in
docs/marking.md: python tests/fairness.py STUDENTS [SIZE [SEED]]
"""

import contextlib
import io
import random
import sys
import tempfile
import tomllib
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from statistics import mean

import oracle
from oracle import BY_CENTRES, LINKAGES, members
from simulation import shorten, update

import dendrotutor
from dendrotutor.cli.app import run

ASKS = ("merges,heights", "merges,heights,distances")
SHOWN = ("nothing", "first matrix", "new rows", "whole matrices", "and a summary")


@dataclass(frozen=True)
class Problem:
    path: Path
    linkage: str
    points: list | None
    matrix: list | None

    @property
    def items(self):
        return len(self.points or self.matrix)

    @property
    def scale(self):
        return "increase" if self.linkage == "ward" else "distance"

    def distance(self, i, j, metric="euclidean"):
        if self.matrix:
            return Fraction(self.matrix[i][j])
        return Fraction(oracle.METRICS[metric](self.points[i], self.points[j]))

    def marked(self, answer, ask=ASKS[0]):
        return dendrotutor.check(self.path, answer, ask=ask)


def assigned(folder, students, size=6, seed=1):
    """So many problems for each linkage, on points and on a given matrix."""
    roster = folder / "roster.csv"
    roster.write_text("id,name\n" + "".join(f"s{k},S {k}\n" for k in range(students)))
    for linkage in LINKAGES:
        for kind in "points", "distances":
            out = folder / f"{linkage}-{kind}"
            options = ["-l", linkage, "--input", kind, "-n", str(size), "--seed", str(seed)]
            with contextlib.redirect_stdout(io.StringIO()):
                assert run(["assign", str(roster), *options, "-o", str(out)]) == 0
            for path in sorted((out / "problems").iterdir()):
                rows = list(tomllib.loads(path.read_text())[kind].values())
                yield Problem(path, linkage, *((rows, None) if kind == "points" else (None, rows)))


class Worker:
    """Works a problem by the update formula. Each kind of student changes one of the methods."""

    def __init__(self, problem, r, linkage=None, scale=None):
        self.problem, self.random = problem, r
        self.linkage = linkage or problem.linkage
        self.scale = (scale or problem.scale) if self.linkage in BY_CENTRES else None

    def distance(self, i, j):
        return self.problem.distance(i, j)

    def first(self, i, j):
        d = self.distance(i, j)
        return {"increase": d**2 / 2, "total": d**2 / 2, "squared": d**2}.get(self.scale, d)

    def updated(self, p, q, k, matrix):
        power = 2 if self.scale == "distance" else 1
        old = [matrix[frozenset(pair)] ** power for pair in ((p, k), (q, k), (p, q))]
        new = self.combined(old, [len(members(c)) for c in (p, q, k)])
        return oracle.root(max(new, 0)) if power == 2 else new

    def combined(self, old, sizes):
        return update(self.linkage, *old, *sizes)

    def kept(self, step, pair, value):
        """What goes into the matrix."""
        return value

    def choose(self, step, live, matrix):
        return min(combinations(live, 2), key=lambda pair: matrix[frozenset(pair)])

    def height(self, step, value):
        return value

    def text(self, value):
        return f"{float(shorten(value, 2)):.2f}".rstrip("0").rstrip(".")

    def work(self):
        """For each step: the merge's line, the new distances' lines, and the old ones'."""
        live, matrix, lines, total = list(range(self.problem.items)), {}, {}, 0

        def enter(step, pair, value):
            matrix[frozenset(pair)] = value = self.kept(step, pair, value)
            lines[frozenset(pair)] = f"d({name(pair[0])}, {name(pair[1])}) = {self.text(value)}"
            return lines[frozenset(pair)]

        steps = [("", [enter(0, pair, self.first(*pair)) for pair in combinations(live, 2)], [])]
        for step in range(1, len(live)):
            pair = self.choose(step, live, matrix)
            total = matrix[frozenset(pair)] + (total if self.scale == "total" else 0)
            merge = f"{name(pair[0])} + {name(pair[1])} = {self.text(self.height(step, total))}"
            live = oracle.merged(live, pair)
            others = [k for k in live if k != pair]
            new = [enter(step, (pair, k), self.updated(*pair, k, matrix)) for k in others]
            steps.append((merge, new, [lines[frozenset(p)] for p in combinations(others, 2)]))
        return steps


def name(cluster):
    return "{" + ",".join("ABCDEFGHIJKLMNO"[item] for item in members(cluster)) + "}"


def answer(steps, shown):
    level, lines = SHOWN.index(shown), []
    for step, (merge, new, old) in enumerate(steps):
        lines += [merge, *(new if level > bool(step) else []), *(old if level > 2 else [])]
    return "\n".join(lines + [merge for merge, _, _ in steps if level > 3])


class Honest(Worker):
    """Rounds at two decimals or finer, with some of these habits, and may switch between them."""

    def __init__(self, problem, r):
        scales = ["distance", "squared"] + ["increase", "increase", "total"] * (
            problem.linkage == "ward"
        )
        super().__init__(problem, r, scale=r.choice(scales))
        ways = ["round", "cut", "even", "3 then 2", "3", "4", "exact"]
        self.ways = r.sample(ways, r.choice([1, 1, 2, 3]))
        self.routes = r.sample(["update", "weights", "squares", "definition"], r.choice([1, 1, 2]))
        self.drops_zeros, self.rounds_roots = r.random() < 0.5, r.random() < 0.5
        self.firsts = {}

    def round(self, value):
        way = self.random.choice(self.ways)
        if way == "even":
            return round(value + oracle.TINY * (value.denominator > 10**20), 2)
        if way == "3 then 2":
            return shorten(shorten(value, 3), 2)
        return shorten(value, {"3": 3, "4": 4, "exact": 6}.get(way, 2), cut=way == "cut")

    def distance(self, i, j):
        exact = super().distance(i, j)
        return self.round(exact) if self.rounds_roots else exact

    def kept(self, step, pair, value):
        return self.round(value)

    def updated(self, p, q, k, matrix):
        self.route = self.random.choice(self.routes)
        if self.route == "definition" and self.linkage == "average":
            pairs = [frozenset((i, j)) for i in members((p, q)) for j in members(k)]
            return sum(matrix[pair] for pair in pairs) / len(pairs)
        if self.route == "definition" and self.scale and self.problem.points:
            square = self.round(oracle.square_distance(self.centre((p, q)), self.centre(k)))
            a, b = len(members((p, q))), len(members(k))
            square *= 2 * self.weight(Fraction(a * b, a + b)) if self.linkage == "ward" else 1
            return {"distance": oracle.root(square), "squared": square}.get(self.scale, square / 2)
        return super().updated(p, q, k, matrix)

    def centre(self, cluster):
        shares = oracle.shares(cluster, self.linkage == "median")
        columns = zip(*self.problem.points)
        return [self.round(sum(column[i] * w for i, w in shares.items())) for column in columns]

    def combined(self, old, sizes):
        if self.route == "squares":
            old = list(map(self.round, old))
        if self.route != "weights" or self.linkage in LINKAGES[:2]:
            return super().combined(old, sizes)
        weights = [
            update(self.linkage, *unit, *sizes) for unit in ((1, 0, 0), (0, 1, 0), (0, 0, 1))
        ]
        return sum((1 if w > 0 else -1) * self.weight(abs(w)) * d for w, d in zip(weights, old))

    def weight(self, exact):
        """Never cut off: 0.66 + 0.33 alone loses all of the 1% that the rule allows."""
        return shorten(exact, self.random.choice([4 if way == "4" else 2 for way in self.ways]))

    def text(self, value):
        text = f"{float(value):.6f}".rstrip("0")
        return text.rstrip(".") if self.drops_zeros else text.ljust(text.index(".") + 3, "0")


def slipped(r, value):
    """A wrong value: a little out, a whole digit out, or nothing like it."""
    while True:
        wrong = r.choice(
            [
                value + Fraction(r.randint(-150, 150), 100),
                value + r.choice([-3, -2, -1, 1, 2, 3]),
                value * Fraction(r.randint(30, 200), 100),
            ]
        )
        if wrong > 0 and abs(wrong - value) > max(value / 50, Fraction(4, 100)):
            return shorten(wrong, 2)


class WrongDistance(Worker):
    def __init__(self, problem, r):
        super().__init__(problem, r)
        n = problem.items
        self.left = r.randrange(0 if problem.points else n * (n - 1) // 2, (n - 1) ** 2)

    def kept(self, step, pair, value):
        self.left -= 1
        return slipped(self.random, value) if self.left == -1 else value


class WrongMerge(Worker):
    def __init__(self, problem, r):
        super().__init__(problem, r)
        self.at = r.randrange(1, problem.items - 1)

    def choose(self, step, live, matrix):
        closest = super().choose(step, live, matrix)
        others = [pair for pair in combinations(live, 2) if pair != closest]
        return self.random.choice(others) if step == self.at else closest


class WrongHeight(Worker):
    def __init__(self, problem, r):
        super().__init__(problem, r)
        self.at = r.randrange(1, problem.items)

    def height(self, step, value):
        return slipped(self.random, value) if step == self.at else value


def miscopied(problem, r):
    """One coordinate is taken for any other digit."""
    points = [list(point) for point in problem.points]
    point, column = r.choice(points), r.randrange(2)
    point[column] = r.choice([digit for digit in range(10) if digit != point[column]])
    return Worker(replace(problem, points=points), r)


class Lazy(Worker):
    """Works nothing out. Merges down the list or at random, and makes the numbers up."""

    def __init__(self, problem, r, number):
        super().__init__(problem, r)
        self.number, self.in_order = number, r.random() < 0.5

    def kept(self, step, pair, value):
        return value if self.problem.matrix and not step else Fraction(self.number(step))

    def choose(self, step, live, matrix):
        return tuple(
            live[:2] if self.in_order else sorted(self.random.sample(live, 2), key=members)
        )

    def height(self, step, value):
        return Fraction(self.number(step))


def lazy_answers(problem, r):
    constant = r.choice([1, 2, 3, 5, 10])
    numbers = {
        "one constant": lambda step: constant,
        "zeros": lambda step: 0,
        "invented heights": lambda step: step + Fraction(r.randrange(100), 100),
    }
    for kind, number in numbers.items():
        yield kind, Lazy(problem, r, number).work()
    tries = [Lazy(problem, r, lambda step: r.randint(1, 9)).work() for _ in range(3)]
    steps = [
        ("\n".join(merge for merge, _, _ in guesses), [x for _, new, _ in guesses for x in new], [])
        for guesses in zip(*tries)
    ]
    yield "several guesses a step", steps


def wrong_methods(problem, r):
    def changed(**methods):
        return type("Changed", (Worker,), methods)(problem, r)

    for linkage in set(LINKAGES) - {problem.linkage}:
        for scale in ("distance", "squared", "increase")[: (linkage in BY_CENTRES) * 2 or 1]:
            yield Worker(problem, r, linkage, scale)
    if problem.linkage != "ward":
        yield Worker(problem, r, "ward", "increase")
    for metric in ("manhattan", "chebyshev") if problem.points else ():
        yield changed(distance=lambda _, i, j, metric=metric: problem.distance(i, j, metric))
    if problem.linkage in BY_CENTRES:  # the update on plain distances
        unsquared = Worker(problem, r)
        unsquared.scale = None
        yield unsquared
    else:  # no root
        yield changed(distance=lambda _, i, j: problem.distance(i, j) ** 2)
    yield changed(height=lambda _, step, value: value / 2)
    yield changed(updated=lambda _, p, q, k, matrix: matrix[frozenset((p, k))])
    rows = [[problem.distance(i, j) for j in range(problem.items)] for i in range(problem.items)]
    yield Worker(replace(problem, points=rows, matrix=None), r, scale="distance")


def figures(problems):
    """By kind of student and linkage: each score, or each yes and no."""
    found = defaultdict(lambda: defaultdict(list))
    for at, problem in enumerate(problems):
        r = random.Random(at)

        def note(kind, value, problem=problem):
            found[kind][problem.linkage].append(value)

        def marks(kind, steps, problem=problem, note=note):
            """With each amount of working shown, and with the distances asked for too."""
            markings = [problem.marked(answer(steps, shown)) for shown in SHOWN]
            scores = [marking.score for marking in markings]
            note("less for more shown", scores != sorted(scores))
            markings.append(problem.marked(answer(steps, "new rows"), ASKS[1]))
            for marking in markings[0], markings[2], markings[-1]:
                note(kind, marking.score)
            return markings

        for kind, steps in lazy_answers(problem, r):
            marks(kind, steps)
        marks("a wrong distance", WrongDistance(problem, r).work())
        marks("a wrong merge", WrongMerge(problem, r).work())
        marks("a wrong height", WrongHeight(problem, r).work())
        for _ in range(10):
            marking = problem.marked(answer(WrongHeight(problem, r).work(), SHOWN[0]))
            note("cause named", [c for s in marking.steps for c in s.causes] != ["arithmetic"])
        if problem.points:
            marks("a miscopied coordinate", miscopied(problem, r).work())
        for _ in range(2):
            markings = marks("honest rounding", Honest(problem, r).work())
            note("honest rounding failed", not all(marking.correct for marking in markings))
        for worker in wrong_methods(problem, r):
            steps = worker.work()
            note("a wrong method", problem.marked(answer(steps, r.choice(SHOWN))).score)
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        found = figures(assigned(Path(temporary), *map(int, sys.argv[1:])))
    print(f"{'':26}{'answers':>8}{'least':>7}{'most':>7}{'mean':>7}   means by linkage")
    for kind, by_linkage in found.items():
        every = [value for values in by_linkage.values() for value in values]
        means = " ".join(f"{mean(values):.3f}" for values in by_linkage.values())
        print(
            f"{kind:26}{len(every):8}{min(every):7.2f}{max(every):7.2f}{mean(every):7.3f}   {means}"
        )
