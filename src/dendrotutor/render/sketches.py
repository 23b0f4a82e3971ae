"""Dendrograms and plots in terminal cells. A cell is about twice as tall as it is wide."""

from collections.abc import Callable
from itertools import pairwise
from math import floor

from rich.cells import cell_len, chop_cells
from rich.text import Text

from ..document.figures import SHAPES, Dendrogram, Plot, style_of, ticks
from .canvas import Canvas, Spot


def sketch(figure: Dendrogram | Plot, width: int, height: int | None = None) -> list[Text]:
    """The figure within a width, and as nearly as it can within a height."""
    if isinstance(figure, Dendrogram):
        return _dendrogram(figure, width, height)
    return (
        _number_line(figure, width) if figure.y_axis is None else _plot(figure, width, height or 17)
    )


def _style(group: int) -> str:
    return f"group{style_of(group)}"


def _cells_per_unit(span: float, cells: int, most_ticks: int) -> float:
    """The most that fits, or a little less where that spaces the ticks evenly."""
    marks = ticks(0, span, most_ticks)
    step = marks[1][0] if marks[1:] else span
    whole = floor(cells / span * step + 1e-9) / step
    return whole if whole * span >= 0.7 * cells else cells / span


def _tick_count(low: float, high: float, cells: int) -> int:
    longest = max((len(text) for _, text in ticks(low, high, 8)), default=1)
    return max(1, min(10, cells // (longest + 3)))


def _axis(
    canvas: Canvas, row: int, ends: Spot, marks: list[tuple[int, str]], title: str, beside: bool
) -> None:
    canvas.line((ends[0], row), (ends[1], row), "quiet")
    for x, text in marks:
        if canvas.is_free(max(x - len(text) // 2 - 1, 0), row + 1, len(text) + 1):
            canvas.line((x, row), (x, row + 1), "quiet")
            canvas.write(max(x - len(text) // 2, 0), row + 1, text, "quiet")
    short = title.split(" (")[0]
    if beside and canvas.try_write(ends[0] - cell_len(short) - 1, row + 1, short, "quiet"):
        return
    title = chop_cells(title if cell_len(title) <= canvas.width else short, canvas.width)[0]
    left = min((sum(ends) - cell_len(title)) // 2, canvas.width - cell_len(title))
    canvas.write(max(left, 0), row + 2, title, "quiet")


def _shortened(label: str, width: int) -> str:
    if cell_len(label) <= width:
        return label
    # The end stays, since that is where long labels tend to differ.
    end = label[-(width // 4) :] if width > 7 else ""
    return chop_cells(label, width - 1 - cell_len(end))[0] + "…" + end


def _dendrogram(tree: Dendrogram, width: int, height: int | None) -> list[Text]:
    leaves, groups = len(tree.leaves), tree.groups()
    pitch = 2 if (2 * leaves + 2 <= height if height else leaves <= 40) else 1
    pitch *= 2 if height and 4 * leaves <= height else 1
    shaped = any(groups) or height is not None
    labels = [_shortened(leaf.label, max(width // 2 - 2, 4)) for leaf in tree.leaves]
    left = max(map(cell_len, labels)) + 1 + 2 * shaped
    span = abs(tree.top - tree.base) or 1
    longest = max((len(join.text) for join in tree.joins), default=0)
    room = max(width - left - (3 if height else longest + 2), 6)
    tick_count = _tick_count(tree.base, tree.top, room)
    cells = _cells_per_unit(span, room, tick_count) * span

    def column(value: float) -> int:
        # However low a merge is, it stands clear of the leaves unless it is at zero.
        return left + max(round(cells * tree.across(value)), tree.across(value) > 0)

    canvas = Canvas(width)
    spots = [(left, row * pitch) for row in range(leaves)]
    for leaf, label, (_, y) in zip(tree.leaves, labels, spots):
        shape = f"{SHAPES[style_of(leaf.group)]} " if shaped else ""
        canvas.write(0, y, shape + label, _style(leaf.group))
    for join in tree.joins:
        x, upper, lower = column(join.height), spots[join.upper], spots[join.lower]
        for node in join.upper, join.lower:
            canvas.line(spots[node], (x, spots[node][1]), _style(groups[node]), join.newest)
        canvas.line((x, upper[1]), (x, lower[1]), _style(join.group), join.newest)
        middle = (upper[1] + lower[1]) // 2
        # Between two leaves' rows, where the branch cannot be taken for theirs
        spots.append((x, middle + (pitch > 1 and middle % pitch == 0 and middle + 1 < lower[1])))
    cut = None
    if tree.cut is not None:
        # It must stand between the merges that it parts, however near they are.
        below = [
            column(j.height) for j in tree.joins if tree.across(j.height) <= tree.across(tree.cut)
        ]
        above = [
            column(j.height) for j in tree.joins if tree.across(j.height) > tree.across(tree.cut)
        ]
        cut = max(min([column(tree.cut), *(x - 1 for x in above)]), *(x + 1 for x in below), left)
    if len(tree.joins) < leaves - 1:
        reach = max(cut or 0, *(x for x, _ in spots)) + 2
        for node in tree.unjoined():
            canvas.line(spots[node], (reach, spots[node][1]), _style(groups[node]))
    bottom = (leaves - 1) * pitch + 1 + (height is None)
    for y in range(-(height is None), bottom) if cut is not None else ():
        assert cut is not None
        canvas.write(cut, y, "┊" if canvas.is_free(cut, y) else "╪", "cut")
    for join in reversed(tree.joins):
        x, (_, y) = column(join.height), spots[join.upper]
        if canvas.is_free(x + 1, y, len(join.text) + 2) or canvas.is_free(x + 1, y, width - x - 1):
            canvas.try_write(x + 2, y, join.text, "quiet")
    marks = [(column(v), text) for v, text in ticks(tree.base, tree.top, tick_count)]
    _axis(canvas, bottom, (left, left + round(cells)), marks, tree.axis, beside=height is not None)
    return canvas.lines()


def _gather(plot: Plot, at: Callable[[float, float], Spot], canvas: Canvas) -> dict[Spot, str]:
    """Draw the points, and return the labels of each cell that has any."""
    labels: dict[Spot, list[str]] = {}
    for point in plot.points:
        spot = at(point.x, point.y)
        canvas.write(*spot, SHAPES[style_of(point.group)], _style(point.group))
        if point.label:
            labels.setdefault(spot, []).append(_shortened(point.label, 16))
    return {spot: ",".join(names) for spot, names in sorted(labels.items())}


def _number_line(plot: Plot, width: int) -> list[Text]:
    (low, high), _ = plot.ranges()
    margin = min(4, width // 12)
    tick_count = _tick_count(low, high, width - 2 * margin)
    unit = _cells_per_unit(high - low, width - 2 * margin - 1, tick_count)
    canvas = Canvas(width)

    def at(x: float, y: float = 0) -> Spot:
        return margin + round((x - low) * unit), 0

    for (x, _), label in _gather(plot, at, canvas).items():
        left = max(0, min(x - (cell_len(label) - 1) // 2, width - cell_len(label)))
        rows = (y for y in range(-1, -5, -1) if canvas.is_free(left - 1, y) or not left)
        any(canvas.try_write(left, y, label) for y in rows)
    marks = [(at(value)[0], text) for value, text in ticks(low, high, tick_count)]
    _axis(canvas, 1, (margin - 1, at(high)[0] + 1), marks, plot.x_axis, beside=False)
    return canvas.lines()


def _plot(plot: Plot, width: int, height: int) -> list[Text]:
    (x_low, x_high), (y_low, y_high) = plot.ranges()
    rows = max(height - 5, 2)
    left = max((len(text) for _, text in ticks(y_low, y_high, rows)), default=1) + 3
    longest = min(max(cell_len(point.label) for point in plot.points), 16, width // 5)
    columns = max(width - left - longest - 3, 6)
    down, across = rows / (y_high - y_low), columns / (x_high - x_low)
    if plot.keeps_shape:
        down = min(down, across / 2)
        down = (
            min(floor(down), 3 if height < 20 else 5) if down >= 1 and y_high - y_low >= 2 else down
        )
        across = 2 * down
    elif across >= 1 and not plot.to_scale:
        across = min(floor(across), 10)
    rows = round((y_high - y_low) * down)
    canvas = Canvas(width)

    def at(x: float, y: float) -> Spot:
        return left + round((x - x_low) * across), rows - round((y - y_low) * down)

    canvas.line((left - 2, 0), (left - 2, rows + 1), "quiet")
    for value, text in ticks(y_low, y_high, max(rows // 2, min(rows, 4), 1)):
        y = at(x_low, value)[1]
        canvas.write(0, y, f"{text:>{left - 3}} ┤", "quiet")
    right = at(x_high, y_low)[0]
    marks = ticks(x_low, x_high, _tick_count(x_low, x_high, right - left + 4))
    marks = [mark for mark in marks if plot.to_scale or mark[0].is_integer()]
    _axis(
        canvas,
        rows + 1,
        (left - 2, right + 1),
        [(at(v, 0)[0], t) for v, t in marks],
        plot.x_axis,
        False,
    )
    for path in plot.paths:
        for start, end in pairwise(at(*xy) for xy in path.through):
            _segment(canvas, start, end, path.dotted, _style(path.group))
    for (x, y), label in _gather(plot, at, canvas).items():
        size = cell_len(label)
        centre = max(left - 1, min(x - size // 2, width - size))
        spots = [(x + 2, y), (x - size - 1, y), (centre, y - 1), (centre, y + 1), (x + 1, y)]
        any(canvas.try_write(*spot, label) for spot in spots if spot[0] > left - 2)
    title = _shortened(plot.y_axis or "", width)
    canvas.write(
        0, -1 if canvas.is_free(0, -1, min(cell_len(title) + 1, width)) else -2, title, "quiet"
    )
    return canvas.lines()


def _segment(canvas: Canvas, start: Spot, end: Spot, dotted: bool, style: str) -> None:
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    if not dotted and not (dx and dy):
        canvas.line(start, end, style)
        return
    steps = max(abs(dx) // 2, abs(dy))
    for step in range(1, steps):
        canvas.try_write(x + round(dx * step / steps), y + round(dy * step / steps), "·", style)
