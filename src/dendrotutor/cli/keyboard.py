"""Keys from a terminal, on Unix and on Windows."""

import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_POLL = 0.05  # seconds between looks at the window's size
_SEQUENCE = re.compile(r"\x1b(?:\[[\d;]*[@-~]|O.)|[\x00\xe0].|.", re.DOTALL)
_KEYS = {
    "next": (" ", "\r", "\n", "C", "6~", "\0M", "\0Q"),
    "back": ("\x7f", "\b", "D", "5~", "\0K", "\0I"),
    "up": ("A", "\0H"),
    "down": ("B", "\0P"),
    "home": ("H", "1~", "7~", "\0G"),
    "end": ("F", "4~", "8~", "\0O"),
    "interrupt": ("\x03",),
    "q": ("\x04",),
}
_NAMES = {code: name for name, codes in _KEYS.items() for code in codes}


def decode(typed: str) -> list[str]:
    """The keys in what was read, which may be several. Unknown sequences are dropped whole."""
    keys = []
    for code in _SEQUENCE.findall(typed):
        if len(code) == 1:
            keys.append(_NAMES.get(code.lower(), code.lower()))
        elif name := _NAMES.get(
            re.sub(r"^1;\d+|;\d+", "", code[2:]) if code[0] == "\x1b" else f"\0{code[1]}"
        ):
            keys.append(name)
    return keys


@contextmanager
def keyboard() -> Iterator[Callable[[], list[str]]]:
    """Gives a function that waits a moment for keys. The terminal is restored however it ends."""
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        with _raw() as read:
            yield lambda: decode(read())
    finally:
        signal.signal(signal.SIGTERM, before)


if sys.platform == "win32":
    import msvcrt
    from time import sleep

    @contextmanager
    def _raw() -> Iterator[Callable[[], str]]:
        def read() -> str:
            if not msvcrt.kbhit():
                sleep(_POLL / 5)
                return ""
            key = msvcrt.getwch()
            return key + msvcrt.getwch() if key in "\x00\xe0" else key

        yield read

else:
    import termios
    import tty
    from select import select

    @contextmanager
    def _raw() -> Iterator[Callable[[], str]]:
        terminal = sys.stdin.fileno()
        saved = termios.tcgetattr(terminal)

        def read() -> str:
            typed = b""
            # A sequence can arrive in pieces.
            while (not typed or re.search(rb"\x1b(\[[\d;]*|O)?$", typed)) and select(
                [terminal], [], [], _POLL
            )[0]:
                typed += os.read(terminal, 1024) or b"q"
            return typed.decode("ascii", errors="ignore")

        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            mode = termios.tcgetattr(terminal)
            mode[tty.CC][termios.VSUSP] = b"\0"  # Ctrl-Z would leave the screen as it is
            mode[tty.CC][termios.VQUIT] = b"\0"
            termios.tcsetattr(terminal, termios.TCSANOW, mode)
            yield read
        finally:
            termios.tcsetattr(terminal, termios.TCSADRAIN, saved)
