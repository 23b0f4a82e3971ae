"""A table with an item on each row: finding its header, its labels and its features."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..core.errors import UserError, count, listing, suggest
from ..core.problem import Problem, clean, make_problem
from .cells import is_measurement, is_missing, is_number, is_text, number, numbers
from .grid import Grid, Row

_I = re.IGNORECASE
_NAME = re.compile(r"(?:.*[ _.])?(?:names?|labels?)|items?|points?|objects?|姓名|名称|名字", _I)
_ID = re.compile(
    r"(?:.*[ "
    r"_.-])?(?:id|no\.?|nr\.?)|.*[a-z](?-i:I[Dd])|index|idx|row|rownames|obs|key|#|unnamed: "
    r"0(?:\.\d)?"
    r"|\.\.\.1|序号|编号|学号",
    _I,
)
_COUNTED = re.compile("points|items|objects|index", _I)
_HEADING = re.compile(
    r"country|city|state|region|student|person|sample|species|gene|product|year", _I
)
_STRINGS = re.compile(r"strings?|sequences?|seq|words?|text|dna|bits|code", _I)
_TOTAL = re.compile(
    r"(?:grand |column )?(?:totals?|sums?|mean|average|summe|gesamt|合计|总计|平均):?", _I
)


@dataclass
class Table:
    grid: Grid
    header: Row | None
    names: list[str]  # of the columns; blank where there is none
    rows: list[Row]
    notes: list[str] = field(default_factory=list)

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def title(self, column: int) -> str:
        return clean(self.names[column]) or str(column + 1)

    def find(self, name: str) -> int:
        """A column by its name, or by its number from 1."""
        for fold in str, str.casefold:
            for column, title in enumerate(self.names):
                if fold(clean(title)) == fold(clean(name)):
                    return column
        if name.strip().isdecimal() and 1 <= int(name) <= len(self.names):
            return int(name) - 1
        titles = map(self.title, range(len(self.names)))
        raise UserError(f'{self.grid.name} has no column called "{name}".', suggest(name, titles))


def find_table(grid: Grid, has_header: bool | None) -> Table:
    """Tell the header and the rows from any titles above and notes below."""
    rows = grid.rows
    sample = [row for row in rows[-200:] if row.numeric] or rows[-200:]
    widths = Counter(len(row.cells) for row in sample)
    width = max(widths, key=lambda size: (widths[size], size))
    most = max(row.numeric for row in sample)
    full = (
        at
        for at, row in enumerate(rows)
        if row.numeric and (len(row.cells) >= width or row.numeric >= most)
    )
    first = (
        next(full, 0)
        if most
        else next(at for at, row in enumerate(rows) if len(row.cells) == width)
    )
    at = _header_above(grid, first, width) if has_header is not False else None
    # Under a line of words, a row of numbers is the header only if its corner says so.
    could_head = at is None or not rows[first][0] or _is_heading(rows[first][0])
    if (has_header and at is None) or (
        has_header is None and could_head and _is_header(rows[first], rows[first + 1 : first + 50])
    ):
        at = first
    start = (
        at + 1
        if at is not None
        else next(
            (i for i, row in enumerate(rows[:first]) if row.numeric and len(row.cells) > 1), first
        )
    )
    end = len(rows)
    while end > start + 1 and _is_note(rows[end - 1], width):
        end -= 1
    header = rows[at] if at is not None else None
    names = _names(grid, header, width) if header else []
    body = [
        row for row in rows[start:end] if not header or header.numeric or row.cells != header.cells
    ]
    table = Table(grid, header, names + [""] * (width - len(names)), body)
    if skipped := [row.number for row in rows[: start - bool(header)] + rows[end:]]:
        lines = f"Line{'s' * (len(skipped) > 1)} {listing(map(str, skipped))}"
        table.notes.append(
            f"{lines} held no data, and {'were' if skipped[1:] else 'was'} left out."
        )
    return table


def _is_heading(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in (_NAME, _ID, _HEADING, _STRINGS))


def _header_above(grid: Grid, first: int, width: int) -> int | None:
    """The first line of words that is as wide as the data: any after it is a row with faults."""
    fitting = []
    for at, row in enumerate(grid.rows[:first]):
        size = len(_names(grid, row, width))
        if not row.numeric and not all(map(is_missing, row.cells)) and size >= width:
            fitting.append(at)
    for at, later in zip(fitting, [*fitting[1:], None]):
        row = grid.rows[at]
        if later is None:
            return at
        below = grid.rows[later]
        parted = any(r.after_blank for r in grid.rows[at + 1 : later + 1])
        titled = (
            parted or len(row.cells) < len(below.cells) or not below[0] or _is_heading(below[0])
        )
        if not titled and width > 1 and (grid.separator != " " or len(row.cells) == width):
            return at
    return None


def _names(grid: Grid, header: Row, width: int) -> list[str]:
    names = header.cells
    if grid.separator == " " and len(names) > width - (header.text[0] == " "):
        wide = re.split(r"\s{2,}", header.text.strip())
        names = wide if len(wide) in (width, width - 1) and wide[1:] else names
    if grid.separator == " " and len(names) > width:
        return [" ".join(names)] if width == 1 else []
    # R leaves out the cell above the row names.
    body = grid.rows[-1] if grid.rows[-1].numeric else grid.rows[len(grid.rows) // 2]
    indexed = (
        is_text(body[0])
        or body.text[0] == '"'
        or grid.separator == " "
        or _counts_up(grid.rows[-3:])
    )
    short = len(names) == width - 1 and indexed and names[0] and not _NAME.fullmatch(names[0])
    return ["", *names] if short else list(names)


def _counts_up(rows: list[Row]) -> bool:
    firsts = [int(row[0]) for row in rows if row[0].isdecimal() and len(row[0]) < 10]
    return len(firsts) > 1 and firsts == list(range(firsts[0], firsts[0] + len(firsts)))


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether a first row with numbers in it, or of words above words, names the columns."""
    if not below:
        return False
    if _is_heading(row[0]) or (
        not row[0]
        and all(other[0] for other in below)
        and (is_text(below[0][0]) or _counts_up(below))
    ):
        return True
    if not any(other.numeric for other in below):
        return len(row.cells[-1]) != len(below[0].cells[-1]) and len(
            {len(r.cells[-1]) for r in below}
        ) == 1 < len(below)
    cells = row.cells[is_text(below[0][0]) :]
    values = [cell for other in below for cell in other.cells[is_text(below[0][0]) :]]
    if cells[1:] and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells):
        return cells == sorted(set(cells)) and not any(
            re.fullmatch(r"(19|20)\d\d", cell) for cell in values
        )
    # pandas calls unnamed columns 0, 1, 2, and writes every float with its point.
    return row.cells == [str(at) for at in range(len(row.cells))] and all(
        "." in cell for cell in values
    )


def _is_note(row: Row, width: int) -> bool:
    prose = ":" in row[0] or len(row.text.split()) > 3
    alone = len(row.cells) == 1 or (row.after_blank and len(row.cells) != width and row.numeric < 2)
    return (
        is_text(row[0])
        and ((alone and (row.after_blank or prose)) or row[0].endswith(":"))
        and not _TOTAL.fullmatch(row[0])
    )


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
        and _counts_up(table.rows)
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
            grid.separator == " " and len(row.cells) < width and not _TOTAL.fullmatch(row[0])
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
        row for row in reversed(rows) if not row[0] or any(map(_TOTAL.fullmatch, row.cells[:2]))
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
        called = any(map(_TOTAL.fullmatch, row.cells[:2]))
        if len(others) > 1 and (
            (sums and (called or row is rows[-1])) or (called and row is rows[-1])
        ):
            rows.remove(row)
            table.notes.append(
                f'Left out: the totals row "{row[0] or row.text}" on line {row.number}.'
            )


def _is_sum(table: Table, column: int, numeric: list[int], mark: str) -> bool:
    others = [c for c in numeric if c != column and not _is_id(table, c)]
    return bool(_TOTAL.fullmatch(table.names[column]) and others[1:]) and all(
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
        return bool(_ID.fullmatch(name) or _NAME.fullmatch(name)) and not _COUNTED.fullmatch(name)
    # R calls its row names X when it saves them a second time.
    resaved = (
        name == "X" and table.names[1] != "Y" and len(table.names) > 2 and _counts_up(table.rows)
    )
    return not name or resaved or bool(_ID.fullmatch(name) or _NAME.fullmatch(name))


def _strings_column(
    table: Table, columns: list[int], numeric: list[int], ids: list[int], kind: str | None
) -> int | None:
    """The last column, if there are no numbers, or if it holds bits with their leading zeros."""
    choices = [column for column in columns if column not in ids] or columns
    if not choices:
        return None
    last = next(
        (column for column in choices if _STRINGS.fullmatch(table.names[column])), choices[-1]
    )
    cells = table.cells(last)
    even = len(set(map(len, cells))) == 1
    bits = (
        even
        and all(re.fullmatch("[01]{2,}", cell) for cell in cells)
        and any(cell[0] == "0" for cell in cells)
    )
    numbers_too = any(column in numeric and (column != last or not bits) for column in choices)
    wordy = len(choices) <= 2 and (even or not any(re.search(r"[\d\s]", cell) for cell in cells))
    return last if kind == "strings" or (wordy and not numbers_too) else None


def _label_column(
    table: Table, columns: list[int], numeric: list[int], ids: list[int]
) -> int | None:
    """A column of names, else of other words, else an id. One that mostly repeats is a category."""

    def rank(column: int) -> int:
        named = column in ids and bool(_NAME.fullmatch(table.names[column]))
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
