"""Styles by role. Every colour has a mark or a shape beside it."""

from rich.theme import Theme

from ..document.drawing import COLOURS

_COMMON = {
    "title": "bold",
    "heading": "bold",
    "header": "bold",
    "question": "bold",
    "closest": "bold reverse",
    "tied": "bold underline",
    "used": "bold",
    "chosen": "bold",
}


def _theme(groups: tuple[str, ...], quiet: str, bad: str, good: str, **more: str) -> Theme:
    styles = {f"group{number}": colour for number, colour in enumerate(groups)}
    styles |= {"quiet": quiet, "note": quiet, "new": f"bold {groups[1]}", "cut": bad, "right": good}
    styles |= {"wrong": f"bold {bad}", "mistake": f"bold {bad}", "warning": groups[2]}
    return Theme(_COMMON | styles | {"page": "none"} | more)


_BRIGHT = ("#FFFFFF", "#56B4E9", "#F5B642", "#3DDBA8", "#F0A3CC", "#F0E442", "#A9D8F5", "#C3B1FF")
_DEEP = ("#000000", "#005A8F", "#9C4200", "#00664B", "#8A3A6E", "#6B5500", "#1F5F85", COLOURS[7])
_OWN = ("none", "blue", "yellow", "green", "magenta", "cyan", "red", "bright_blue")

THEMES = {
    # The terminal's own colours, which suit its own background
    "terminal": _theme(_OWN, "dim", "red", "green", new="bold cyan", warning="bold", note="none"),
    "dark": _theme(_BRIGHT, "#C8C8C8", "#FF9B8A", _BRIGHT[3], page="#FFFFFF on #000000"),
    "light": _theme(_DEEP, "#444444", "#A01810", _DEEP[3], page="#000000 on #FFFFFF"),
}
