"""Clustering straight from the definitions, in fractions. It shares no code with the product.

A cluster is an item's index, or a pair of clusters. Roots are taken to 40 decimals.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations
from math import isqrt

LINKAGES = ("single", "complete", "average", "weighted", "centroid", "median", "ward")
BY_CENTRES = LINKAGES[4:]
TINY = Fraction(1, 10**30)


def root(x):
    x = Fraction(x)
    top, bottom = isqrt(x.numerator), isqrt(x.denominator)
    if Fraction(top, bottom) ** 2 == x:
        return Fraction(top, bottom)
    return Fraction(isqrt(x.numerator * 10**80 // x.denominator), 10**40)


def square_distance(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b))


METRICS = {
    "euclidean": lambda a, b: root(square_distance(a, b)),
    "sqeuclidean": square_distance,
    "manhattan": lambda a, b: sum(abs(x - y) for x, y in zip(a, b)),
    "chebyshev": lambda a, b: max(abs(x - y) for x, y in zip(a, b)),
    "hamming": lambda a, b: Fraction(sum(x != y for x, y in zip(a, b))),
}


@cache
def members(cluster):
    return (
        (cluster,)
        if isinstance(cluster, int)
        else tuple(sorted(members(cluster[0]) + members(cluster[1])))
    )


def shares(cluster, halving):
    """How much each member counts: equally, or by half at each level of the tree."""
    if isinstance(cluster, int) or not halving:
        return {item: Fraction(1, len(members(cluster))) for item in members(cluster)}
    return {item: share / 2 for part in cluster for item, share in shares(part, True).items()}


def min_max(points):
    columns = [(min(c), max(c) - min(c) or 1) for c in zip(*points)]
    return [[(x - low) / spread for x, (low, spread) in zip(point, columns)] for point in points]


def measure(points, linkage, metric="euclidean", scale=None):
    """The function that gives the height between two clusters."""
    points = [[Fraction(x) for x in point] for point in points]
    scale = scale or ("increase" if linkage == "ward" else "distance")
    halving = linkage in ("weighted", "median")

    @cache
    def between_items(i, j):
        return METRICS[metric](points[i], points[j])

    def centre(weights):
        return [sum(points[i][c] * w for i, w in weights.items()) for c in range(len(points[0]))]

    def sum_of_squares(cluster):
        middle = centre(shares(cluster, False))
        return sum(square_distance(points[item], middle) for item in members(cluster))

    @cache
    def height(a, b):
        left, right = shares(a, halving), shares(b, halving)
        if linkage in ("single", "complete"):
            extreme = min if linkage == "single" else max
            return extreme(between_items(i, j) for i in left for j in right)
        if linkage in ("average", "weighted"):
            return sum(between_items(i, j) * left[i] * right[j] for i in left for j in right)
        if linkage == "ward":
            square = 2 * (sum_of_squares((a, b)) - sum_of_squares(a) - sum_of_squares(b))
        else:
            square = square_distance(centre(left), centre(right))
        return {"increase": square / 2, "squared": square}.get(scale) or root(square)

    return height


def closest(live, height):
    """The tied pairs, in the order of the tie rule."""
    least = min(height(*pair) for pair in combinations(live, 2))
    return [pair for pair in combinations(live, 2) if height(*pair) - least < TINY]


def merged(live, pair):
    return sorted([*(c for c in live if c not in pair), pair], key=members)


def solve(items, height):
    """For each step: the clusters before it, and the tied pairs."""
    live, steps = list(range(items)), []
    while len(live) > 1:
        steps.append((live, closest(live, height)))
        live = merged(live, steps[-1][1][0])
    return steps
