"""Numbers in the cells of a table."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SIGNS = str.maketrans(
    dict.fromkeys("−–‐‑‒", "-") | {"⁄": "/", "’": "'", "\u200b": None, "\ufeff": None}
)
_PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?")
_FRACTION = re.compile(r"([-+]?\d{1,30}) ?/ ?(0*[1-9]\d{0,30})")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d+)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d+)?"),
}
_COMMA = re.compile(r"[-+]?\d*,\d+(?:[eE][-+]?\d{1,3})?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_WITH_UNIT = re.compile(r"[-(]?[$€£¥<>~]? ?[-+]?\d[\d.,]* ?(?:[%$€£¥°)*]|[^\W\d]{1,4})?")
_MISSING = re.compile(
    r"[-–—?.]*|n/?a|nan|null|none|<na>|#.*[!?A]|[-+]?inf(?:inity)?", re.IGNORECASE
)


def _plain(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).translate(_SIGNS).strip()


def number(cell: str, mark: str = ".") -> Decimal | None:
    """A cell's number. `mark` is the decimal mark, and only settles cells such as 1,234."""
    text = _plain(cell)
    if _GROUPED[mark].fullmatch(text):
        return _ungrouped(text, mark)
    if _PLAIN.fullmatch(text):
        return Decimal(text)
    if _COMMA.fullmatch(text):
        return Decimal(text.replace(",", "."))
    if found := _FRACTION.fullmatch(text):
        return Decimal(found[1]) / Decimal(found[2])
    other = "," if mark == "." else "."
    return _ungrouped(text, other) if _GROUPED[other].fullmatch(text) else None


def _ungrouped(text: str, mark: str) -> Decimal:
    return Decimal(re.sub(rf"[^-\d{mark}]", "", text).replace(mark, "."))


def is_number(cell: str) -> bool:
    return bool(_PLAIN.fullmatch(cell)) or number(cell) is not None


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell))


def is_text(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def are_bits(cells: Sequence[str]) -> bool:
    """Strings of 0 and 1, of one length, that a leading zero shows to be no numbers."""
    binary = len(set(map(len, cells))) == 1 and all(re.fullmatch("[01]{2,}", c) for c in cells)
    return binary and any(cell[0] == "0" for cell in cells)


def is_measurement(cell: str) -> bool:
    """A number, or one with a unit or a sign on it, such as 5 kg or $5."""
    return is_number(cell) or bool(_WITH_UNIT.fullmatch(_plain(cell)))


def marks_in(cells: Iterable[str]) -> tuple[set[str], str | None]:
    """The decimal marks that the cells prove, and the first cell with a comma that proves none."""
    marks, doubtful = set(), None
    for cell in map(_plain, cells):
        if _EITHER.fullmatch(cell):
            doubtful = doubtful or (cell if "," in cell else None)
        elif ("," in cell or "." in cell) and is_number(cell):
            last = max(".,", key=cell.rfind)
            marks.add(last if cell.count(last) == 1 else ".,".replace(last, ""))
    return marks, doubtful


def numbers(cells: Sequence[str], mark: str, exact: bool) -> NDArray[Any]:
    """Decimals or floats, with NaN for every cell that holds no number."""
    if not exact and mark == "." and "_" not in "".join(cells):
        try:
            values = np.array(cells, dtype=float)
            return np.where(np.isfinite(values), values, nan)
        except ValueError:
            pass
    found = (number(cell, mark) if cell else None for cell in cells)
    return np.array([Decimal(nan) if x is None else x for x in found], object if exact else float)
