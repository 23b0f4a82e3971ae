"""The teacher's own work in the output folder, which marking again never touches."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path

from ..core.errors import UserError, nearest
from ..core.problem import clean
from ..files import disk
from ..files.cells import number
from ..files.exports import csv_text, inert
from ..files.grid import split
from .roster import Student, column

FOLDER = "review"
_MARKS = "marks.csv"
_WRITTEN = ".written.json"


@dataclass(frozen=True)
class Ruling:
    """What the teacher did for one student: typed up an answer, set a score, or left a note."""

    typed: str | None = None
    score: float | None = None
    note: str = ""


def read_rulings(output: Path, students: Sequence[Student], points: float) -> dict[Student, Ruling]:
    folder = output / FOLDER
    by_file = {student.file.casefold(): student for student in students}
    typed = {}
    for path in sorted(folder.glob("*.[tT][xX][tT]")):
        if path.stem.casefold() not in by_file:
            raise _unknown(path.stem, str(path), students)
        typed[by_file[path.stem.casefold()]] = disk.read_text(path)
    rulings = {student: Ruling(text) for student, text in typed.items()}
    if not (folder / _MARKS).exists():
        return rulings
    grid = split(disk.read_text(folder / _MARKS), f"{FOLDER}/{_MARKS}")
    header, *rows = grid.rows
    ids, scores, totals, notes = (
        column(header, name) for name in ("id", "score", "out_of", "note")
    )
    if ids is None or scores is None:
        raise UserError(
            f"{grid.name} has lost its header.",
            "Start it with id,name,score,out_of,note.",
            header.quote(),
        )
    by_id = {key.casefold(): s for s in students for key in (s.id.lstrip("0"), inert(s.id))} | {
        s.id.casefold(): s for s in students
    }
    ruled: set[Student] = set()
    for row in rows:
        note = (
            ""
            if notes is None
            else clean(
                ", ".join(row.cells[notes:]) if notes == len(header.cells) - 1 else row[notes]
            )
        )
        if not row[scores] and not note:
            continue
        if not (student := by_id.get(row[ids].casefold())):
            raise _unknown(row[ids], f"{grid.name}, line {row.number}", students)
        if student in ruled:
            raise UserError(
                f"{student.id} has two rows {grid.where(row)}.", "Keep one.", row.quote()
            )
        ruled.add(student)
        score, out_of = (
            number(row[scores]),
            number(row[totals]) if totals is not None and row[totals] else points,
        )
        if row[scores] and (
            score is None or not out_of or not 0 <= score <= out_of or "/" in row[scores]
        ):
            raise UserError(
                f'"{row[scores]}" cannot be a score {grid.where(row)}.',
                f"Give a number from 0 to {out_of or points:g}, or change out_of.",
                row.quote(scores),
            )
        share = None if score is None or not out_of else float(score) / float(out_of)
        rulings[student] = Ruling(typed.get(student), share, note)
    return rulings


def _unknown(word: str, where: str, students: Sequence[Student]) -> UserError:
    guess = nearest(word, (student.id for student in students))
    return UserError(
        f'Nobody has the id "{word}" ({where}).',
        f'Did you mean "{guess}"?' if guess else "Use an id from grades.csv.",
    )


def start_review(output: Path, waiting: Iterable[Student], points: float) -> None:
    """A row to fill in for each student who waits. Once it exists, the file is the teacher's."""
    if not (path := output / FOLDER / _MARKS).exists():
        disk.make_folder(path.parent)
        rows = [[student.id, student.name, "", f"{points:g}", ""] for student in waiting]
        disk.write(path, csv_text([["id", "name", "score", "out_of", "note"], *rows]))


class Outputs:
    """Writes our files. One that somebody has changed since we wrote it is first set aside."""

    def __init__(self, folder: Path, inputs: Sequence[str | Path]) -> None:
        self.folder, self.inputs = folder, inputs
        self.kept: list[Path] = []
        disk.make_folder(folder / "feedback")
        try:
            self.digests: dict[str, str] = json.loads((folder / _WRITTEN).read_bytes())["files"]
        except (OSError, ValueError, KeyError, TypeError):
            self.digests = {}

    def write(self, name: str, content: str) -> None:
        path, data = self.folder / name, content.encode()
        digest = sha256(data).hexdigest()
        old = disk.read_bytes(path) if path.is_file() else None
        if old != data:
            if old is not None and sha256(old).hexdigest() != self.digests.get(name):
                spare = (path.with_stem(f"{path.stem}.edited-{n}") for n in count(1))
                self.kept.append(next(other for other in spare if not other.exists()))
                disk.write(self.kept[-1], old)
            disk.write(path, data, self.inputs)
        self.digests[name] = digest

    def close(self) -> None:
        disk.write(self.folder / _WRITTEN, json.dumps({"format": 1, "files": self.digests}))
