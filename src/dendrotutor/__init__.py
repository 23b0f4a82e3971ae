"""A tutor for hierarchical clustering.

>>> import dendrotutor
>>> dendrotutor.cluster([1, 2, 5, 10], linkage="average").cut(clusters=2)
[['x1', 'x2', 'x3'], ['x4']]
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import Marking, Merge, Snapshot, Step, Trace, UserError, check, cluster

__version__ = "0.1.0"
__all__ = ["Marking", "Merge", "Snapshot", "Step", "Trace", "UserError", "check", "cluster"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the command line's --help need not load NumPy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
