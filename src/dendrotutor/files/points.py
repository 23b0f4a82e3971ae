"""A table with an item on each row: which columns are its labels and its features."""

import re
from collections.abc import Sequence

import numpy as np

from ..core.errors import UserError, count, listing
from ..core.problem import Problem, clean, make_problem
from .cells import are_bits, is_measurement, is_missing, is_number, number, numbers
from .grid import Row
from .layout import ID, NAME, STRINGS, TOTAL, Table, counts_up

_COUNTED = re.compile("points|items|objects|index", re.IGNORECASE)


def read_points(
    table: Table, mark: str, label: str | None, columns: Sequence[str], kind: str | None
) -> Problem:
    grid = table.grid
    _check_widths(table)
    _drop_totals(table, mark)
    used = [column for column in range(len(table.names)) if any(table.cells(column))]
    wanted = [table.find(name) for name in columns]
    numeric = [column for column in used if _is_numeric(table, column)]
    ids = [column for column in used if _is_id(table, column)]
    strings = (
        None if kind == "points" else _strings_column(table, wanted or used, numeric, ids, kind)
    )
    free = [column for column in used if column not in wanted and column != strings]
    named = table.find(label) if label else _label_column(table, free, numeric, ids)
    if strings is not None:
        wanted = [strings]
    features = wanted or [
        c for c in numeric if c != named and c not in ids and not _is_sum(table, c, numeric, mark)
    ]
    if not features and table.rows:
        raise UserError(
            f"{grid.name} has no column of numbers to cluster by.",
            "Put each item's values in columns of their own, with commas between them, or name "
            "the columns with --columns.",
            *(row.quote() for row in grid.rows[:2]),
        )
    labels = None if named is None else _labels(table, named)
    left = [table.title(column) for column in used if column != named and column not in features]
    titles = [table.title(column) for column in features]
    source = f"labels from column {table.title(named)}" if named is not None else "no labels"
    notes = [
        *grid.notes,
        f"Read {count(len(table.rows), 'item')} from {grid.name}, with {source} and values from "
        f"column{'s' * (len(titles) > 1)} {listing(titles)}.",
        *([f"Left out: column{'s' * (len(left) > 1)} {listing(left)}."] if left else []),
        *table.notes,
    ]
    if (
        not table.header
        and named is None
        and features[1:]
        and len(table.rows) > 3
        and counts_up(table.rows)
        and not columns
    ):
        notes.append("Column 1 counts upward. If it only numbers the items, add --label 1.")
    if strings is not None:
        return make_problem(
            "strings", [clean(cell) for cell in table.cells(strings)], labels, notes=notes
        )
    exact = grid.is_small
    values = np.array([numbers([row[c] for c in features], mark, exact) for row in table.rows])
    for at, column in np.argwhere(values != values):
        raise _bad_cell(
            table,
            table.rows[at],
            features,
            features[column],
            labels[at] if labels else f"x{at + 1}",
        )
    names = titles if all(table.names[column] for column in features) else ()
    return make_problem("points", values, labels, names, notes)


def _check_widths(table: Table) -> None:
    grid, width = table.grid, len(table.names)
    for row in table.rows:
        if len(row.cells) > width or (
            grid.separator == " " and len(row.cells) < width and not TOTAL.fullmatch(row[0])
        ):
            fault = "A value is missing" if len(row.cells) < width else "There are too many cells"
            raise UserError(
                f"{fault} {grid.where(row)}: it has {len(row.cells)}, where other lines have "
                f"{width}.",
                "Give every line one value for each column. Write decimals with a point, and put "
                "quotation marks round a label that holds a comma or a space.",
                *([table.header.quote()] if table.header else []),
                row.quote(width if len(row.cells) > width else None),
            )
    pairs = all(re.fullmatch(r"(?:[^,]*\D,)?-?\d+,\d+", row.text.strip()) for row in table.rows)
    above = table.header or next((row for row in grid.rows[:1] if row not in table.rows), None)
    is_caption = above and len(above.cells) < width and " " not in above.text
    if above and is_caption and grid.separator == "," and pairs and table.rows:
        raise UserError(
            f"The header of {grid.name} has fewer cells than its rows, so their commas could be "
            "decimal marks or separators.",
            "Write decimals with a point, or give each column a name in the header.",
            above.quote(),
            table.rows[0].quote(),
        )


def _drop_totals(table: Table, mark: str) -> None:
    """A row called Total counts as an item only in the midst of others, and if it is no sum."""
    rows = table.rows
    for row in [
        row for row in reversed(rows) if not row[0] or any(map(TOTAL.fullmatch, row.cells[:2]))
    ][:5]:
        others = [other for other in rows if other is not row]
        values = [
            (c, value)
            for c, cell in enumerate(row.cells[:10])
            if (value := number(cell, mark)) is not None
        ]
        sums = bool(values) and all(
            value == sum(number(o[c], mark) or 0 for o in others) for c, value in values
        )
        called = any(map(TOTAL.fullmatch, row.cells[:2]))
        if len(others) > 1 and (
            (sums and (called or row is rows[-1])) or (called and row is rows[-1])
        ):
            rows.remove(row)
            table.notes.append(
                f'Left out: the totals row "{row[0] or row.text}" on line {row.number}.'
            )


def _is_sum(table: Table, column: int, numeric: list[int], mark: str) -> bool:
    others = [c for c in numeric if c != column and not _is_id(table, c)]
    return bool(TOTAL.fullmatch(table.names[column]) and others[1:]) and all(
        number(row[column], mark) == sum(number(row[c], mark) or 0 for c in others)
        for row in table.rows
    )


def _is_numeric(table: Table, column: int) -> bool:
    """Any number makes it so, unless it is a first column of mostly words. No cell can hide it."""
    cells = [cell for cell in table.cells(column)[:300] if not is_missing(cell)]
    if column == 0 and len(table.names) > 1:
        return 2 * sum(map(is_number, cells)) >= len(cells)
    return 3 * sum(map(is_measurement, cells)) >= len(cells) and (
        any(map(is_number, cells)) or all(map(is_measurement, cells))
    )


def _is_id(table: Table, column: int) -> bool:
    name = table.names[column]
    if len(table.names) == 1 or not table.header:
        return False
    if column:  # further along, these words name things that were counted
        return bool(ID.fullmatch(name) or NAME.fullmatch(name)) and not _COUNTED.fullmatch(name)
    # R calls its row names X when it saves them a second time.
    resaved = (
        name == "X" and table.names[1] != "Y" and len(table.names) > 2 and counts_up(table.rows)
    )
    return not name or resaved or bool(ID.fullmatch(name) or NAME.fullmatch(name))


def _strings_column(
    table: Table, columns: list[int], numeric: list[int], ids: list[int], kind: str | None
) -> int | None:
    """The last column, if there are no numbers, or if it holds bits with their leading zeros."""
    choices = [column for column in columns if column not in ids] or columns
    if not choices:
        return None
    last = next(
        (column for column in choices if STRINGS.fullmatch(table.names[column])), choices[-1]
    )
    cells = table.cells(last)
    even = len(set(map(len, cells))) == 1
    bits = are_bits(cells)
    numbers_too = any(column in numeric and (column != last or not bits) for column in choices)
    wordy = len(choices) <= 2 and (even or not any(re.search(r"[\d\s]", cell) for cell in cells))
    return last if kind == "strings" or (wordy and not numbers_too) else None


def _label_column(
    table: Table, columns: list[int], numeric: list[int], ids: list[int]
) -> int | None:
    """A column of names, else of other words, else an id. One that mostly repeats is a category."""

    def rank(column: int) -> int:
        named = column in ids and bool(NAME.fullmatch(table.names[column]))
        return 0 if named else 1 if column not in numeric else 2

    candidates = sorted((c for c in columns if c in ids or c not in numeric), key=rank)
    distinct = {column: len(set(table.cells(column))) for column in candidates}
    for column in candidates:
        if distinct[column] == len(table.rows):
            return column
        is_first_label = not column and (column in ids or 2 * distinct[column] > len(table.rows))
        if is_first_label and not any(distinct[other] == len(table.rows) for other in ids):
            return column  # so that its duplicates are reported
    named = (column for column in ids if column in candidates and column not in numeric)
    return next((column for column in named if 2 * distinct[column] > len(table.rows)), None)


def _labels(table: Table, column: int) -> list[str]:
    seen: dict[str, Row] = {}
    for row in table.rows:
        label, where = clean(row[column]), table.grid.where(row, table.title(column))
        if not label:
            raise UserError(f"An item has no label {where}.", "Give it one.", row.quote())
        if seen.setdefault(label, row) is not row:
            raise UserError(
                f'The label "{label}" is a duplicate {where}: line {seen[label].number} has it '
                "too.",
                "Give each item a label of its own, or take labels from another column with "
                "--label.",
                seen[label].quote(column),
                row.quote(column),
            )
    return list(seen)


def _bad_cell(table: Table, row: Row, features: list[int], column: int, item: str) -> UserError:
    cell, name = clean(row[column]), table.title(column)
    where = table.grid.where(row, name)
    others = ",".join(table.title(other) for other in features if other != column)
    mend = f"Write {item}'s value for {name} in digits, such as 3 or 2.5, and save the file."
    if others and len(others) < 60:
        mend += f' To leave the column out instead, add --columns "{others}".'
    what = (
        f'"{cell[:60]}" is not a number {where}.' if cell else f"{item}'s value is missing {where}."
    )
    return UserError(
        what, mend, *([table.header.quote()] if table.header else []), row.quote(column)
    )
