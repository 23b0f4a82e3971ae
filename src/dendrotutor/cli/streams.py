"""Standard output that survives a narrow encoding, and a reader who leaves early."""

import codecs
import io
import sys
from typing import Any

_PLAIN = (
    dict.fromkeys("─━−–", "-")
    | dict.fromkeys("│┃", "|")
    | dict.fromkeys("┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╪╭╮╰╯✚✓", "+")
    | dict(zip("○▲■◆▼★●█┊·×✗≈Δ\xa0₀₁₂₃₄₅₆₇₈₉", "o^#%v*@#:.xx~D 0123456789"))
    | {raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    | {"√": "sqrt", "…": "...", "→": "->", "←": "<-", "↑": "up", "↓": "down", "≤": "<="}
)


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end]
    return "".join(_PLAIN.get(c) or ascii(c)[1:-1] for c in lost), error.end


class _Forgiving(io.FileIO):
    """When a pipe closes, the rest goes nowhere, and the exit status is still the command's own."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if isinstance(error, BrokenPipeError) or error.errno == 22:  # as Windows says it
                return len(data)
            raise


def prepare() -> None:
    codecs.register_error("plainly", _plainly)
    if sys.stdout and not sys.stdout.isatty():
        raw = _Forgiving(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding)
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "plainly"), (sys.stderr, "plainly"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
