"""Blocks as lines of a terminal. A number is never cut short or wrapped."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import StringIO
from itertools import pairwise, zip_longest
from typing import IO

from rich import box
from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table as RichTable
from rich.text import Text

from ..document.blocks import Beside, Block, Cell, Heading, Paragraph, Table, Verbatim, Working
from ..document.figures import Dendrogram, Plot
from ..document.maths import depths, linear
from .sketches import sketch
from .themes import THEMES

Line = list[Segment]
PROSE = 78  # columns of text that are comfortable to read
_RULED = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")
_GAP = 2


def make_console(
    file: IO[str] | None = None, theme: str = "terminal", width: int | None = None
) -> Console:
    return Console(
        file=file, theme=THEMES[theme], width=width, markup=False, emoji=False, highlight=False
    )


def show(console: Console, blocks: Iterable[Block], indent: int = 2, wrapped: bool = True) -> None:
    """Print each block as it comes, so that a lesson can wait for its reader."""
    for block in blocks:
        if lines := Layout(console, console.width, indent, wrapped).lines(block):
            ended = [part for line in [*lines, []] for part in (*line, Segment.line())]
            if console.color_system:
                console.print(Segments(ended), crop=False)
            else:
                console.file.write("".join(segment.text for segment in ended))


def text(blocks: Iterable[Block], width: int = 80) -> str:
    console = Console(
        file=(file := StringIO()), theme=THEMES["terminal"], width=width, color_system=None
    )
    show(console, blocks)
    return file.getvalue().rstrip() + "\n"


def wrap(words: Iterable[str], width: int, hang: int = 0) -> list[str]:
    """Fill lines with whole words. One that is too long gets a line to itself."""
    lines, used = [""], 0
    for word in words:
        size = cell_len(word)
        if lines[-1] and used + 1 + size > width:
            lines.append(" " * hang + word)
            used = hang + size
        else:
            used += size + bool(lines[-1])
            lines[-1] += f" {word}" if lines[-1] else word
    return lines


def side_by_side(left: list[Line], right: list[Line], column: int) -> list[Line]:
    """The right lines start at a column."""
    pairs = zip_longest(left, right, fillvalue=list[Segment]())
    return [
        [*a, Segment(" " * (column - Segment.get_line_length(a))), *b] if b else a for a, b in pairs
    ]


class Layout:
    """Lays blocks out in a width. Tables, working and figures are indented twice as far as text."""

    def __init__(self, console: Console, width: int, indent: int = 2, wrapped: bool = True) -> None:
        self.prose = min(max(width, 24), PROSE) if wrapped else 10_000
        self.console = console
        self.width = max(width, 24)
        self.indent = indent

    def lines(self, block: Block) -> list[Line]:
        inner = self.width - 2 * self.indent
        match block:
            case Heading(words, title):
                rows = wrap(words.split(" "), self.width)
                rule = "─" * (self.prose - cell_len(rows[-1]) - 1)
                lines = self.plain(rows, "title" if title else "heading", 0)
                return (
                    lines
                    if title
                    else [*lines[:-1], [*lines[-1], self.styled(f" {rule}", "quiet")]]
                )
            case Paragraph(words, role):
                rows = wrap(words.split(" "), self.prose - self.indent)
                return self.plain(rows, role, self.indent)
            case Verbatim(rows_kept):
                return self.plain(rows_kept, "", 2 * self.indent)
            case Working():
                return self.plain(_working(block, inner), "", 2 * self.indent)
            case Table():
                return self._table(block, inner)
            case Beside((first, second)):
                left, right = self._table(first, inner), self._table(second, inner)
                column = max(map(Segment.get_line_length, left))
                fits = column + max(map(Segment.get_line_length, right)) <= self.width
                return side_by_side(left, right, column) if fits else [*left, [], *right]
            case Dendrogram() | Plot():
                return self.texts(sketch(block, min(inner, 100) - 1), 2 * self.indent)
        return []

    def style(self, role: str) -> Style | None:
        return self.console.get_style(role) if role else None

    def styled(self, words: str, role: str) -> Segment:
        return Segment(words, self.style(role))

    def plain(self, rows: Iterable[str], role: str, indent: int) -> list[Line]:
        return [[Segment(" " * indent), self.styled(row, role)] if row else [] for row in rows]

    def texts(self, rows: Iterable[Text], indent: int) -> list[Line]:
        return [[Segment(" " * indent), *row.render(self.console)] if row else [] for row in rows]

    def _table(self, table: Table, width: int) -> list[Line]:
        lines: list[Line] = []
        for part in _parts(table, width):
            lines += [[], *self._rich(*part)] if lines else self._rich(*part)
        key_lines = wrap([f"{entry}  " for entry in table.key], width + 2) if table.legend else []
        return lines + self.plain((line.rstrip() for line in key_lines), "quiet", 2 * self.indent)

    def _rich(self, table: Table, widths: list[int]) -> list[Line]:
        headed = any(table.header)
        grid = RichTable(
            box=_RULED, show_edge=False, padding=0, show_header=headed, border_style="quiet"
        )
        hangs = _hangs(table)
        for column, (title, width) in enumerate(zip(table.header, widths)):
            right = table.alignment(column) == "r"
            # The box puts one space between columns; the rest of the gap goes before the cell.
            grid.add_column(
                _padded(Text(title, "header"), width, right, hangs[column], bool(column)),
                width=width + bool(column) * (_GAP - 1),
                overflow="fold",
            )
        for row in table.rows:
            grid.add_row(
                *(
                    _padded(
                        _cell(cell),
                        widths[c],
                        table.alignment(c) == "r",
                        hangs[c] - len(cell.marks[1]),
                        bool(c),
                    )
                    for c, cell in enumerate(row)
                )
            )
        options = self.console.options.update(width=sum(widths) + _GAP * len(widths), height=None)
        lines = self.console.render_lines(grid, options, pad=False)
        return [_trimmed([Segment(" " * 2 * self.indent), *line]) for line in lines]


def _cell(cell: Cell) -> Text:
    content = Text(cell.marked)
    for role in cell.roles:
        content.stylize(role)
    return content


def _padded(content: Text, width: int, right: bool, hang: int, gap: bool) -> Text:
    """Aligned here, since Rich would drop the spaces that keep marked digits in line."""
    if content.cell_len > width:
        rows = [Text(row, content.style) for row in _folded(content.plain, width)]
        return Text("\n").join(_padded(row, width, right, 0, gap) for row in rows)
    lead = max(width - content.cell_len - hang, 0) if right else 0
    return Text.assemble(" " * (lead + gap * (_GAP - 1)), content)


def _folded(words: str, width: int) -> list[str]:
    """Wrapped at spaces, then at commas, then anywhere. Only labels and prose are so long."""
    pieces = [
        p
        for word in words.split(" ")
        for p in (re.split("(?<=,)", word) if cell_len(word) > width else [word])
    ]
    return [row for line in wrap(pieces, width) for row in chop_cells(line, width)]


def _trimmed(line: Line) -> Line:
    while line and not line[-1].text.strip():
        line.pop()
    if line:
        line[-1] = Segment(line[-1].text.rstrip(), line[-1].style)
    return line


def _hangs(table: Table) -> list[int]:
    """For each column, the room that marks take after the digits."""
    return [max(len(cell.marks[1]) for cell in column) for column in zip(*table.rows)]


def _parts(table: Table, width: int) -> Iterator[tuple[Table, list[int]]]:
    """The table and its columns' widths: with text wrapped to fit, and then cut into blocks."""
    widths, floors = [], []
    for c, (title, hang) in enumerate(zip(table.header, _hangs(table))):
        cells = [row[c] for row in table.rows]
        body = max(cell_len(cell.marks[0] + cell.text) for cell in cells) + hang
        word = max(cell_len(word) for cell in cells for word in re.split("[ ,]", cell.marked))
        widths.append(max(body, cell_len(title) + hang * (table.alignment(c) == "r")))
        least = min(widths[-1], max(min(word, 28), 16))
        floors.append(max(body, least) if table.alignment(c) == "r" else least)
    if table.is_matrix:
        floors = [max(floor, min(wide, width // 3)) for floor, wide in zip(floors, widths)]
    while sum(widths) + _GAP * (len(widths) - 1) > width and widths != floors:
        widths[max(range(len(widths)), key=lambda c: (widths[c] > floors[c], widths[c]))] -= 1
    blocks: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        if blocks[-1][1:] and sum(widths[c] + _GAP for c in blocks[-1]) + widths[column] > width:
            blocks.append([0])
        blocks[-1].append(column)
    for block in blocks:
        rows = [tuple(row[c] for c in block) for row in table.rows]
        rows = [row for row in rows if not table.is_matrix or any(cell.text for cell in row[1:])]
        header, align = tuple(table.header[c] for c in block), "".join(map(table.alignment, block))
        yield (
            replace(table, header=header, rows=tuple(rows), align=align),
            [widths[c] for c in block],
        )


def _working(working: Working, width: int) -> list[str]:
    """Aligned at the first relation. A long line breaks at a relation, and then before a sign."""
    lefts = [linear(line.left) for line in working.lines]
    rights = [[f"{sign} {linear(maths)}" for sign, maths in line.steps] for line in working.lines]
    column = max(map(cell_len, lefts))
    longest = max(cell_len(" ".join(steps)) for steps in rights)
    if column + 1 + longest > width and column > width // 3:
        column = 0
    lines = []
    for left, steps in zip(lefts, rights):
        left += " " * (column - cell_len(left))
        hang = column + 1 if column else 2
        words = [piece for step in steps for piece in _pieces(step, width - hang)]
        lines += wrap([left, *words] if left else words, width, hang)
    return lines


def _pieces(arithmetic: str, width: int) -> list[str]:
    """Cut before a sign or after a comma, within as few brackets as will do."""
    if cell_len(arithmetic) <= width:
        return [arithmetic]
    levels = depths(arithmetic)
    gaps = [
        (levels[found.start()], found[1] in "×/" if found[1] else False, found.start())
        for found in re.finditer(r" (?=([+−/×]) )|(?<=,) ", arithmetic)
    ]
    cuts = [at for *level, at in gaps if level == list(min(gaps)[:2])]
    parts = [arithmetic[start + 1 : end] for start, end in pairwise([-1, *cuts, len(arithmetic)])]
    return [piece for part in parts for piece in _pieces(part, width)] if cuts else parts
