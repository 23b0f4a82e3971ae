"""Recognising a matrix of distances or similarities: full or triangular, labelled or not."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.errors import UserError
from ..core.problem import Problem, asymmetry, make_problem
from .cells import is_number, is_text, numbers
from .grid import Grid, Row

_CHOOSE = "Add --input points, --input distances or --input similarities."


@dataclass
class _Found:
    values: NDArray[Any]  # NaN where a cell is blank
    labels: list[str] | None
    sure: bool  # the labels on the top and the side agree, or it is a triangle
    shape: str


def read_matrix(grid: Grid, mark: str, kind: str | None) -> Problem | None:
    """The table as a matrix, unless it is likelier to be points."""
    rows = grid.rows
    if max(len(row.cells) for row in rows) < len(rows) - 12:
        return None
    for start in range(min(len(rows) - 1, 8)):
        below = rows[start]
        titled = below.after_blank or not below.numeric
        if not all(len(row.cells) == 1 and not row.numeric for row in rows[:start]) and not (
            titled
            and all(row.numeric < 2 for row in rows[:start])
            and not any(map(is_number, below.cells[:1]))
        ):
            continue
        body = rows[start:]
        while (
            len(body) > 2 and not body[-1].numeric and (body[-1].after_blank or ":" in body[-1][0])
        ):
            body = body[:-1]
        for top, side in (True, True), (False, True), (True, False), (False, False):
            found = _try(grid, body, top, side, mark, forced=kind is not None)
            if found and (problem := _judge(grid, found, kind)):
                return problem
    return None


def unless_matrix(problem: Problem, name: str) -> Problem:
    """Points whose columns bear the items' own labels are a matrix, wherever those labels stood."""
    if len(problem) < 3 or not set(problem.labels) <= set(problem.columns):
        return problem
    values = problem.data[:, [problem.columns.index(label) for label in problem.labels]]
    kind = "similarities" if (values.diagonal() == 1).all() else "distances"
    note = f"The columns of {name} that bear the items' labels were read as a matrix of {kind}."
    return make_problem(kind, values, problem.labels, notes=(*problem.notes, note))


def _is_index(cells: list[str]) -> bool:
    return any(cells == [str(at) for at in range(first, first + len(cells))] for first in (0, 1))


def _try(
    grid: Grid, rows: list[Row], top: bool, side: bool, mark: str, forced: bool
) -> _Found | None:
    body = rows[top:]
    names = [row[0] for row in body] if side else []
    head = list(rows[0].cells) if top else []
    if not body or not all(names) or (not side and any(is_text(row[0]) for row in body[:2])):
        return None
    if side and grid.separator == " " and len(head) > len(names):
        head = _regrouped(head, names)
    if side and set(names) < set(head[1:]) and all(len(row.cells) == len(head) for row in body):
        return None  # it has other columns too, so it is read as a table first
    corner = top and not head[0]
    if corner or (side and _has_corner(head, names, body)):
        head = head[1:]
    agree = top and side and len(set(head) & set(names)) >= max(len(names) - 1, 1)
    if agree and not any(map(is_text, names)) and not _is_index(head):
        # A bare matrix's first row and column agree too, by its symmetry.
        agree = not is_number(rows[0][0]) and rows[0][0] != body[0][1]
    if top and not agree and not any(map(is_text, head)) and not (corner or _is_index(head)):
        return None
    if (
        side
        and not agree
        and not any(map(is_text, names))
        and not (len(names) > 2 and _is_index(names))
    ):
        return None
    if not top and any(map(is_text, body[0].cells[side:][:40])):
        return None
    exact = grid.is_small
    lines = [numbers(row.cells[side:], mark, exact) for row in body]
    if (agree and len(names) > 1) or forced:
        _check_cells(grid, body, lines, side, head)
    elif any(
        is_text(row.cells[side + c])
        for row, line in zip(body, lines)
        for c in np.flatnonzero(line != line)
    ):
        return None
    same = top and side and sorted(head) == sorted(names)
    found = _by_shape(lines, has_diagonal=same) if not same or head == names else None
    if same and not found:
        found = _by_position(grid, body, lines, head)
    if not found:
        return None
    size = len(found.values)
    if len(names) == size:
        found.labels = names
    elif top and (agree or not side):
        found.labels = (
            head
            if len(head) == size or not side
            else list(dict.fromkeys([*head, *names] if names[0] in head else [*names, *head]))
        )
        if not side and len(head) == size - 1 and _is_index(head):
            return None
    elif side:
        return None
    if (found.labels and len(found.labels) != size) or (top and not size - 1 <= len(head) <= size):
        return None
    found.sure = found.sure or same or (agree and size > 2)
    if not found.sure and not forced and (size < 3 and (top or side)):
        return None
    numbered = (side and not any(map(is_text, names))) or (top and not any(map(is_text, head)))
    return found if agree or not numbered or _is_plainly_matrix(found.values) else None


def _has_corner(head: list[str], names: list[str], body: list[Row]) -> bool:
    """Whether the header's first cell is a caption, and no item's label."""
    if len(head) != len(names) + 1 or is_number(head[0]):
        return False
    return (set(head[1:]) == set(names) and _has_diagonal(body)) or not set(head) & set(names)


def _has_diagonal(body: list[Row]) -> bool:
    """False for a lower triangle that starts at its second row, whose header names the first."""
    stairs = [len(row.cells) - 1 for row in body] == list(range(1, len(body) + 1))
    return not stairs or len({row.cells[-1] for row in body}) == 1


def _regrouped(words: list[str], names: list[str]) -> list[str]:
    """A header that was split at every space, put together again by the names down the side."""
    known, head, loose = set(names), [], False
    while words:
        size = next((n for n in range(6, 0, -1) if " ".join(words[:n]) in known), 0)
        if size or not loose:
            head.append(" ".join(words[: size or 1]))
        else:
            head[-1] += f" {words[0]}"
        words, loose = words[size or 1 :], not size
    return head


def _check_cells(
    grid: Grid, body: list[Row], lines: list[NDArray[Any]], side: bool, head: list[str]
) -> None:
    for at, (row, line) in enumerate(zip(body, lines)):
        for column in np.flatnonzero(line != line).tolist():
            cell = row[side + column]
            if is_text(cell) and not (cell in "xX×" and column == at) and (side or column):
                name = head[column] if column < len(head) else str(column + 1)
                raise UserError(
                    f'"{cell}" is not a number {grid.where(row, name)}.',
                    f"Write the value{f' for {row[0]}' * side} in digits, such as 3 or 2.5.",
                    row.quote(side + column),
                )


def _blank(size: int, like: NDArray[Any]) -> NDArray[Any]:
    return np.full((size, size), Decimal("NaN") if like.dtype == object else np.nan, like.dtype)


def _by_shape(lines: list[NDArray[Any]], has_diagonal: bool) -> _Found | None:
    """By how many numbers each row holds, wherever they stand."""
    filled = [line[line == line] for line in lines]
    counts, m = [len(row) for row in filled], len(lines)
    rising, upper = sorted(counts), counts[0] > counts[-1]
    if counts == [m] * m:
        return _Found(np.array(filled), None, False, "full")
    if counts == [m - 1] * m and m > 1:
        gaps = [np.flatnonzero(line != line).tolist() for line in lines]
        if any(gap not in ([], [at]) for at, gap in enumerate(gaps)):
            return None
        values = _blank(m, lines[0])
        values[~np.eye(m, dtype=bool)] = np.concatenate(filled)
        sure = all(gaps[:-1])
        plain = m > 3 and _is_plainly_matrix(values)
        return _Found(values, None, sure, "full") if sure or has_diagonal or plain else None
    if rising != (counts[::-1] if upper else counts) or m < 2:
        return None
    size, offset = m, 1
    if rising == list(range(1, m + 1)):
        ends = {row[0 if upper else -1] for row in filled}
        diagonal = has_diagonal or ends == {0} or (ends == {1} and max(map(max, filled)) <= 1)
        size, offset = (m, 0) if diagonal else (m + 1, 1)
    elif rising != list(range(m)):
        return None
    values = _blank(size, lines[0])
    half = np.tri(size, k=-offset, dtype=bool)
    values[half.T if upper else half] = np.concatenate(filled)
    return _Found(values, None, True, f"{'upper' if upper else 'lower'} triangle of a")


def _by_position(
    grid: Grid, body: list[Row], lines: list[NDArray[Any]], head: list[str]
) -> _Found | None:
    """By the label over each cell, for rows in any order."""
    if len(set(head)) < len(head):
        return None
    values = _blank(len(head), lines[0])
    for at, (row, line) in enumerate(zip(body, lines)):
        if len(line) > len(head) or (grid.separator == " " and len(line) < len(head)):
            raise UserError(
                f"The row for {row[0]} has {len(line)} values, for {len(head)} items "
                f"{grid.where(row)}.",
                "Give it one for each column, with a dash where there is none.",
                row.quote(),
            )
        values[at, : len(line)] = line
    column = {name: at for at, name in enumerate(head)}
    values = values[:, [column[row[0]] for row in body]]
    blank = (values != values) & ~np.eye(len(head), dtype=bool)
    # One half may be left out, but a hole in a full matrix is a fault.
    holes = blank & blank.T if blank.sum() >= len(head) * (len(head) - 1) / 2 else blank
    for i, j in np.argwhere(holes):
        raise UserError(
            f"The value from {body[i][0]} to {body[j][0]} is missing "
            f"{grid.where(body[i], body[j][0])}.",
            "Fill it in.",
            body[i].quote(column[body[j][0]] + 1),
        )
    return _Found(values, None, True, "full")


def _is_plainly_matrix(values: NDArray[Any]) -> bool:
    floats = np.asarray(values, dtype=float)
    diagonal = np.nan_to_num(floats.diagonal())
    return (
        bool(np.ptp(diagonal) < 1e-7 and round(diagonal[0], 7) in (0, 1))
        and not asymmetry(floats).any()
    )


def _judge(grid: Grid, found: _Found, kind: str | None) -> Problem | None:
    values, size = found.values, len(found.values)
    values = np.where(values != values, values.T, values)
    floats = np.asarray(values, dtype=float)
    diagonal, off = floats.diagonal().copy(), ~np.eye(size, dtype=bool)
    largest = abs(floats[off]).max(initial=0)
    ones = bool((abs(diagonal - 1) < 1e-9).all() and largest <= 1 + 1e-9)
    zeros = bool((abs(np.nan_to_num(diagonal)) <= 1e-7 * largest).all())
    halves = [
        half
        for half in (np.tri(size, k=-1, dtype=bool), ~np.tri(size, dtype=bool))
        if not floats[half].any()
    ]
    if len(halves) == 1 and (zeros or ones) and size > 2 and (floats[halves[0].T] != 0).all():
        values = np.where(halves[0], values.T, values)  # one half was filled with zeros
        floats, found.shape = (
            np.asarray(values, dtype=float),
            "triangle, filled out with zeros, of a",
        )
    agreeing = 1 - asymmetry(floats).sum() / max(off.sum(), 1)
    if not found.sure and kind is None:
        binary = bool(np.isin(floats, (0, 1)).all())
        if (
            size > 2
            and not binary
            and (agreeing == 1) != (zeros or ones)
            and (zeros or agreeing > 0.6)
        ):
            if agreeing < 0.6 or agreeing == 1:
                trait = (
                    "is symmetric, but its diagonal is not 0"
                    if agreeing == 1
                    else "has 0 all down its diagonal, but is not symmetric"
                )
                raise UserError(
                    f"{grid.name} could be {size} points or a matrix of distances: it {trait}.",
                    _CHOOSE,
                )
        elif agreeing < 1 or not (zeros or ones) or (size < 3 and ones):
            return None
    kind = kind or ("similarities" if ones else "distances")
    if np.isnan(diagonal).any():
        fill = int(kind == "similarities")
        blanks = np.flatnonzero(np.isnan(diagonal))
        values[blanks, blanks] = Decimal(fill) if values.dtype == object else fill
    notes = [
        f"{grid.name} was read as {'a' if found.shape == 'full' else 'the'} {found.shape} matrix "
        f"of {kind}."
    ]
    if not found.sure:
        notes.append("If its rows are points instead, add --input points.")
    return make_problem(kind, values, found.labels, notes=(*grid.notes, *notes))
