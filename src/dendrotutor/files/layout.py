"""Where a table lies in a grid: its header and its rows, apart from titles and notes."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ..core.errors import UserError, listing, suggest
from ..core.problem import clean
from .cells import is_missing, is_text
from .grid import Grid, Row

_I = re.IGNORECASE
NAME = re.compile(r"(?:.*[ _.])?(?:names?|labels?)|items?|points?|objects?|姓名|名称|名字", _I)
ID = re.compile(
    r"(?:.*[ "
    r"_.-])?(?:id|no\.?|nr\.?)|.*[a-z](?-i:I[Dd])|index|idx|row|rownames|obs|key|#|unnamed: "
    r"0(?:\.\d)?"
    r"|\.\.\.1|序号|编号|学号",
    _I,
)
_HEADING = re.compile(
    r"country|city|state|region|student|person|sample|species|gene|product|year", _I
)
STRINGS = re.compile(r"strings?|sequences?|seq|words?|text|dna|bits|code", _I)
TOTAL = re.compile(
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
    return any(pattern.fullmatch(cell) for pattern in (NAME, ID, _HEADING, STRINGS))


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
        or counts_up(grid.rows[-3:])
    )
    short = len(names) == width - 1 and indexed and names[0] and not NAME.fullmatch(names[0])
    return ["", *names] if short else list(names)


def counts_up(rows: list[Row]) -> bool:
    firsts = [int(row[0]) for row in rows if row[0].isdecimal() and len(row[0]) < 10]
    return len(firsts) > 1 and firsts == list(range(firsts[0], firsts[0] + len(firsts)))


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether a first row with numbers in it, or of words above words, names the columns."""
    if not below:
        return False
    if _is_heading(row[0]) or (
        not row[0]
        and all(other[0] for other in below)
        and (is_text(below[0][0]) or counts_up(below))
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
        and not TOTAL.fullmatch(row[0])
    )
