"""Who is in the class: from `id,name`, or from Canvas's or Moodle's own export."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import UserError, within
from ..core.problem import clean
from ..files.cells import number
from ..files.exports import csv_text
from ..files.grid import Grid, Row, read_grid

MOST_STUDENTS = 5000
_ID = r"id|(?:student|user)[ _]?(?:id|number|no\.?)|id[ _]number|sid|学号"
_OTHER_IDS = r"sis (?:user|login) id|e-?mail(?: address)?|username|login"
_NAME = r"(?:full |student[ _])?name|student|姓名"
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    other_ids: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        """The id as a file name that is safe on every system, and still its own."""
        unsafe = r"[^\w@+.-]|^[.-]|\.$|\.(?=\.)" + "|^." * bool(_RESERVED.fullmatch(self.id))
        name = re.sub(
            unsafe, lambda found: "".join(f"%{b:02X}" for b in found[0].encode()), self.id
        )
        if len(name.encode()) > 200:
            from hashlib import sha256

            return f"{name[:40]}~{sha256(self.id.encode()).hexdigest()[:12]}"
        return name


@dataclass(frozen=True)
class Roster:
    site: str  # canvas, moodle, or nothing
    grid: Grid
    header: Row
    rows: Mapping[Student, Row]

    @property
    def students(self) -> list[Student]:
        return list(self.rows)

    def as_csv(self) -> str:
        return csv_text(row.cells for row in self.grid.rows)


def column(header: Row, pattern: str) -> int | None:
    matches = (
        at
        for at, cell in enumerate(header.cells)
        if re.fullmatch(pattern, clean(cell), re.IGNORECASE)
    )
    return next(matches, None)


def read_roster(path: str | Path, encoding: str | None = None, sheet: str | None = None) -> Roster:
    grid = read_grid(path, encoding, sheet)
    header, site, ids, names = _layout(grid)
    others = [
        at
        for at, cell in enumerate(header.cells)
        if at != ids and re.fullmatch(f"{_ID}|{_OTHER_IDS}", cell, re.IGNORECASE)
    ]
    rows: dict[Student, Row] = {}
    seen: dict[str, Row] = {}
    for row in grid.rows:
        name = clean(" ".join(row[at] for at in names))
        id_ = re.sub(r"\D", "", row[ids]) if site == "moodle" else clean(row[ids])
        is_note = len(row.cells) == 1 < len(header.cells) and (row.after_blank or " " in row[0])
        if (
            row.number <= header.number
            or row.cells == header.cells
            or is_note
            or (site == "canvas" and not id_ and name in ("", "Points Possible"))
        ):
            continue
        if not id_:
            raise UserError(
                f"A student has no id {grid.where(row)}.", "Give each student one.", row.quote()
            )
        if (first := seen.setdefault(id_.casefold(), row)) is not row:
            raise UserError(
                f'The id "{id_}" is used twice {grid.where(row)}.',
                "Give each student an id of their own.",
                first.quote(ids),
                row.quote(ids),
            )
        if (
            grid.separator == ","
            and len(row.cells) > len(header.cells) > 0
            and names == [len(header.cells) - 1]
        ):
            name = clean(", ".join(row.cells[names[0] :]))  # Lee, Ann
        rows[Student(id_, name, tuple(clean(row[at]) for at in others if row[at]))] = row
    if not rows:
        raise UserError(
            f"{grid.name} lists no students.", "Put one on each row, under the header id,name."
        )
    within(
        len(rows),
        MOST_STUDENTS,
        "The roster has {} students, and the limit is {}.",
        "Split the class.",
    )
    return Roster(site, grid, header, rows)


def _layout(grid: Grid) -> tuple[Row, str, int, list[int]]:
    """The header, the site, the column of ids, and the columns of a name."""
    for header, below in zip(grid.rows[:10], [*grid.rows[1:], grid.rows[-1]]):
        ids, name = column(header, _ID), column(header, _NAME)
        if header.cells[:2] == ["Student", "ID"]:
            return header, "canvas", 1, [0]
        # Moodle's headers are in the site's language, but its ids are a word and a number.
        numbered = re.fullmatch(r"[^\W\d][^\d]{2,}\d+", below[0]) and not re.search(
            r"\d", header[0]
        )
        if numbered and (header[0] == "Identifier" or _in_brackets(header)):
            return header, "moodle", 0, [1 if name is None else name]
        halves = [
            column(header, r"(?:first|given)[ _]?name|forename"),
            column(header, r"(?:last|family)[ _]?name|surname"),
        ]
        ids = column(header, _OTHER_IDS) if ids is None else ids
        if ids is not None and (name is not None or None not in halves):
            return (
                header,
                "",
                ids,
                [name] if name is not None else [at for at in halves if at is not None],
            )
    first = grid.rows[0]
    if all(len(row.cells) == 2 and re.search(r"\d", row[0]) for row in grid.rows):
        return Row(0, "", ["id", "name"]), "", 0, [1]
    raise UserError(
        f"{grid.name} has no columns for the students' ids and names.",
        "Start it with the header id,name, or use Canvas's gradebook or Moodle's grading "
        "worksheet as it comes.",
        first.quote(),
    )


def _in_brackets(header: Row) -> list[int]:
    """Moodle's "Grade", in any language, is a word that "Last modified (grade)" has in brackets."""
    folded = [cell.casefold() for cell in header.cells]
    return [at for at, cell in enumerate(folded) if any(f"({cell})" in other for other in folded)]


def _grade_column(header: Row) -> int | None:
    exact = column(header, "grade")
    return exact if exact is not None else next(iter(_in_brackets(header)), None)


def gradebook(
    roster: Roster, scores: Mapping[str, float], title: str, points: float | None
) -> tuple[str, str]:
    """The site's export with the scores in, and a line about it. Other cells stay as they were."""
    header, rows = roster.header, roster.grid.rows
    table = {
        row.number: row.cells + [""] * (len(header.cells) - len(row.cells))
        for row in rows
        if row.number >= header.number
    }
    if roster.site == "moodle":
        at = _grade_column(header)
        if at is None:
            raise UserError(
                f"{roster.grid.name} has no Grade column.", "Download the grading worksheet again."
            )
        most = next(iter(roster.rows.values()))[column(header, "maximum grade") or at + 1]
    else:
        at = column(header, re.escape(title) + r"(?: \(\d+\))?")
        if at is None:
            at = len(header.cells)
            for cells in table.values():
                cells.insert(at, "")
            table[header.number][at] = title
        possible = next(
            (table[row.number] for row in rows if row[0] == "Points Possible"), [""] * (at + 1)
        )
        most = possible[at] = possible[at] or f"{points or 1:g}"
    site_points = float(number(most, "," if "," in most else ".") or 0)
    out_of = points or site_points or 1
    for student, row in roster.rows.items():
        if student.id in scores:
            text = f"{round(scores[student.id] * out_of, 4 if out_of < 2 else 2):g}"
            table[row.number][at] = text.replace(".", ",") if re.search(r",\d\d?$", most) else text
    note = f'column "{table[header.number][at]}", out of {out_of:g}'
    if site_points and site_points != out_of:
        note += f" (the site has it out of {site_points:g})"
    return csv_text(table.values(), ";" if roster.grid.separator == ";" else ","), note
