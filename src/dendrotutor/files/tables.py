"""A data file as a problem."""

from itertools import islice

from ..core.errors import UserError, choose
from ..core.problem import Problem
from .cells import marks_in
from .grid import Grid, split
from .layout import find_table
from .matrices import read_matrix, unless_matrix
from .points import read_points
from .reading import Reading
from .typed import looks_typed, read_typed


def read_text(text: str, name: str, reading: Reading) -> Problem:
    if looks_typed(text):
        return read_typed(text, reading.kind)
    return read_table(split(text, name), reading)


def read_table(grid: Grid, reading: Reading) -> Problem:
    kind, mark = reading.kind, _decimal_mark(grid, reading.decimal_mark)
    is_matrix = kind in ("distances", "similarities")
    if (is_matrix or not (kind or reading.columns)) and (matrix := read_matrix(grid, mark, kind)):
        return matrix
    if is_matrix:
        raise UserError(
            f"{grid.name} is not a square matrix or a triangle, so it cannot hold {kind}.",
            "Give it a row and a column for each item, or leave out --input.",
            *(row.quote() for row in grid.rows[:3]),
        )
    table = find_table(grid, reading.header)
    problem = read_points(table, mark, reading.label, reading.columns, kind)
    return problem if kind else unless_matrix(problem, grid.name)


def _decimal_mark(grid: Grid, given: str | None) -> str:
    if given:
        aliases = {".": "point", "dot": "point", ",": "comma"}
        return "," if choose("decimal mark", given, ("point", "comma"), aliases) == "comma" else "."
    quoted = (row for row in grid.rows if '"' in row.text or grid.separator != ",")
    if not any("," in cell for row in quoted if "," in row.text for cell in row.cells):
        return "."
    marks, doubtful = marks_in(islice((cell for row in grid.rows for cell in row.cells), 500_000))
    if len(marks) == 1 or not doubtful:
        return marks.pop() if len(marks) == 1 else "."
    if not marks and grid.separator == ";":  # what spreadsheets write where the comma is decimal
        return ","
    row = next(row for row in grid.rows if any(marks_in([cell])[1] for cell in row.cells))
    raise UserError(
        f'"{doubtful}" is ambiguous {grid.where(row)}: its comma could be a decimal mark, or could '
        "group thousands.",
        "Add --decimal-mark comma, or --decimal-mark point if commas group thousands.",
        row.quote(row.cells.index(doubtful) if doubtful in row.cells else None),
    )
