"""New exercises that are fit to do by hand, and that test what they claim to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from math import inf
from random import Random
from string import ascii_uppercase
from typing import Any

import numpy as np

from ...core.errors import UserError, choose
from ...core.linkages import LINKAGES
from ...core.method import Settings
from ...core.problem import kind_name, make_problem
from ...datasets.exercise import Exercise, Homework
from .promises import Shortfall, broken_promises

SIZES = range(3, 16)
FEATURES = ("tie", "inversion", "disagreement")
_TRIES = 2500
_PATIENCE = 500  # tries, after which larger numbers are drawn

Rows = list[list[int]]


@dataclass(frozen=True)
class Request:
    size: int = 6
    settings: Settings = field(default_factory=Settings)
    homework: Homework = field(default_factory=Homework)
    kind: str | None = None
    dimensions: int | None = None
    features: tuple[str, ...] = ()

    def checked(self) -> "Request":
        """With the defaults filled in, or the reason why it cannot be met."""
        settings = self.settings.over(Settings("single", decimals=2))
        kind = kind_name(self.kind or "points")
        aliases = {"ties": "tie", "inversions": "inversion", "disagree": "disagreement"}
        features = tuple(
            sorted({choose("feature", word, FEATURES, aliases) for word in self.features})
        )
        linkage = LINKAGES[settings.linkage or ""]
        fewest = {"cosine": 2, "correlation": 3}.get(settings.metric or "", 1)
        counting = _counts(replace(self, kind=kind))
        dimensions = self.dimensions
        if dimensions is None:
            dimensions = 2 * self.size + 2 if counting else max(2, fewest + (fewest > 1))
        fewest = max(fewest, 2 if "inversion" in features else 1)
        refusals = {
            f"An exercise to do by hand has from {SIZES[0]} to {SIZES[-1]} items.": self.size
            not in SIZES,
            f"This exercise needs from {fewest} to 40 dimensions.": not fewest <= dimensions <= 40,
            f"It takes four items to tell {linkage.name} linkage from its twin, which differs only "
            "in whether cluster sizes count.": self.size < 4
            and (linkage.sizeless or linkage.by_history),
            f"{linkage.title.capitalize()} linkage never has an inversion: only centroid and "
            "median linkage do.": "inversion" in features and not linkage.inverts,
            f"A cut has from 2 to {self.size - 1} clusters.": self.homework.clusters
            not in (None, *range(2, self.size)),
            "On three items every linkage builds the same tree.": "disagreement" in features
            and self.size < 4,
        }
        for reason, applies in refusals.items():
            if applies:
                raise UserError(reason, "Change the request.")
        return replace(self, settings=settings, kind=kind, dimensions=dimensions, features=features)


def request_from(options: Mapping[str, Any]) -> Request:
    """A request from options under their names on the command line. None means not given."""
    given = {key: value for key, value in options.items() if value is not None}
    homework = Homework(tuple(given.get("ask", Homework.ask)), clusters=given.get("clusters"))
    settings = Settings(**{key: given[key] for key in vars(Settings()) if key in given})
    features = tuple(given.get("features", ()))
    return Request(
        given.get("size", Request.size),
        settings,
        homework,
        given.get("input"),
        given.get("dimensions"),
        features,
    ).checked()


def generate(request: Request, seed: int | str) -> Exercise:
    """One that keeps its promises. Where one can be found, it is clear of the hazards too."""
    request, random = request.checked(), Random(f"dendrotutor {seed}")
    # Settings that suit no data are refused at once.
    columns = range(request.dimensions or 0)
    sample = [[1 + (item + 1) * (c + 1) % 17 for c in columns] for item in range(request.size)]
    _exercise(request, sample).method()
    drawn = [_draw(request, random, widened=1) for _ in range(request.size)]
    rows = _search(request, random, drawn, safely=False)
    if not rows:
        raise UserError(
            f"No such exercise was found in {_TRIES:,} tries: with these settings, {request.size} "
            "items of small whole numbers leave too little room between the distances.",
            "Ask for fewer items, more decimals or more dimensions, or leave a feature out.",
        )
    if (request.settings.decimals or 0) >= 2:  # with fewer, the hazards are everywhere
        rows = _search(request, random, rows, safely=True) or rows
    return _exercise(request, rows, exact=True)


def _search(request: Request, random: Random, rows: Rows, safely: bool) -> Rows | None:
    """Redraw one item at a time, keeping each change that does no harm, until no fault is left."""

    def faults_of(rows: Rows) -> Shortfall:
        try:
            exercise = _exercise(request, rows)
            return broken_promises(exercise, request.features, request.dimensions == 1, safely)
        except UserError:  # a row with no direction
            return Shortfall(inf)

    fewest = faults_of(rows)
    for tried in range(_TRIES):
        if not any(fewest):
            return rows
        changed, at = list(rows), random.randrange(request.size)
        fresh = _draw(request, random, widened=1 + tried // _PATIENCE)
        old = random.choice(rows) if _counts(request) else rows[at]
        share = random.random() ** 2 if _counts(request) else 1
        changed[at] = [new if random.random() < share else kept for new, kept in zip(fresh, old)]
        if (faults := faults_of(changed)) <= fewest or random.random() < 0.02:
            rows, fewest = changed, faults
    return None


def _counts(request: Request) -> bool:
    return request.kind == "strings" or request.settings.metric in ("hamming", "jaccard")


def _draw(request: Request, random: Random, widened: int) -> list[int]:
    """One item. Those of a matrix are points too, so that its distances are possible ones."""
    size, dimensions = request.size, request.dimensions or 0
    if _counts(request):
        return [random.randrange(4 if request.kind == "strings" else 2) for _ in range(dimensions)]
    if dimensions == 1:
        top = size * size
    elif request.kind != "points":
        top = 6 * size
    elif request.settings.metric in ("manhattan", "chebyshev"):
        top = 3 * size
    else:
        top = max(9, 2 * size - 3)
    return [random.randint(0, top * widened) for _ in range(dimensions)]


def _exercise(request: Request, rows: Rows, exact: bool = False) -> Exercise:
    """In floats, which are quicker to try, unless it is to be kept."""
    labels, kind = ascii_uppercase[: request.size], request.kind or ""
    data: Any = np.array(rows, dtype=float)
    if kind == "strings":
        data = ["".join("ACGT"[code % 4] for code in row) for row in rows]
    elif kind != "points":
        # Rounding up keeps the triangle inequality, and rounding to the nearest does not.
        data = np.ceil(np.linalg.norm(data[:, None] - data, axis=2))
    if kind == "similarities":
        data = (100 - np.ceil(data * 95 / max(data.max(), 1))) / 100
    if exact and kind != "strings":
        data = np.array([[Decimal(f"{x:g}") for x in row] for row in data])
    title = f"{request.size} items, {LINKAGES[request.settings.linkage or ''].title} linkage"
    problem = make_problem(kind, data, labels)
    return Exercise(
        problem, request.settings, request.homework, title, own_settings=request.settings
    )
