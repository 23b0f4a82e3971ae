"""What a user can say about how a file is to be read."""

from dataclasses import dataclass

from ..core.problem import clean, kind_name


@dataclass(frozen=True)
class Reading:
    """None leaves it to the file's shape."""

    input: str | None = None
    label: str | None = None
    columns: tuple[str, ...] = ()
    header: bool | None = None
    decimal_mark: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    @property
    def kind(self) -> str | None:
        return self.input and kind_name(self.input)

    def as_options(self) -> str:
        values = vars(self) | {"columns": ",".join(self.columns), "header": None}
        options = [f' --{k.replace("_", "-")} "{clean(v)}"' for k, v in values.items() if v]
        return "".join(options) + {True: " --header", False: " --no-header", None: ""}[self.header]
