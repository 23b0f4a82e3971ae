"""What needs saying at a step besides its arithmetic: a tie, an inversion, a lecture's slip."""

from dataclasses import replace

from ..core.errors import UserError, listing
from ..core.exact import from_float, tied
from ..core.ledger import EXACT_ITEMS
from ..core.method import Method
from ..core.ties import effect, finish
from ..core.trace import Trace
from ..homework.exercise import Exercise, Homework, Printed
from .names import Names, capital, is_increase, symbol
from .numbers import Digits
from .stage import Stage

_MOST_TRIED = 6


def tie_remark(trace: Trace, names: Names, stage: Stage) -> str:
    ties = stage.ties
    rivals = listing([names.merge(pair) for pair in ties[:3]] + ["others"] * (len(ties) > 3))
    place = trace.forest.place
    chosen = any([place[c] for c in pair] < [place[c] for c in stage.pair] for pair in ties)
    rule = (
        "You chose this pair with --tie."
        if chosen
        else "We take the pair that stands earliest in the data."
    )
    return (
        f"This is a tie with {rivals}, and any of them is right. {rule} "
        f"{tie_effect(trace, names, stage)}"
    )


def tie_effect(trace: Trace, names: Names, stage: Stage, how: bool = True) -> str:
    if trace.forest.items > EXACT_ITEMS:
        return "Another choice can change the tree; try it with --tie."
    before = trace.forest.merges[: stage.number - 1]
    ours = finish(trace.method, [*before, stage.pair])
    tried = stage.ties[: _MOST_TRIED if trace.forest.items > 12 else None]
    others = {pair: finish(trace.method, [*before, pair]) for pair in tried}
    effects = {pair: effect(ours, steps) for pair, steps in others.items()}
    pair = max(effects, key=lambda pair: ("order", "clusters", "heights").index(effects[pair]))
    option = f' To take it, add --tie "{names.merge(pair)}".' * (
        how and "more" not in names.merge(pair)
    )
    if effects[pair] == "order":
        if len(tried) < len(stage.ties):
            return f"Of the other choices, the first {len(tried)} give the same tree."
        return "The choice does not change the tree, only the order of the merges."
    if effects[pair] == "clusters":
        return (
            f"The choice changes the tree: {names.merge(pair)} leads to other clusters, at the "
            f"same heights.{option}"
        )
    heights = [height for _, height in others[pair][stage.number - 1 :]]
    change = f"the heights from here are {', '.join(map(stage.digits.text, heights))}"
    if len(heights) > 8:
        both = zip(sorted(h for _, h in ours), sorted(h for _, h in others[pair]))
        old, new = next((a, b) for a, b in both if not tied(a, b))
        digits = stage.digits.apart([old, new])
        change = f"a later height is {digits.text(new)} in place of {digits.text(old)}"
    return f"The choice changes the tree: with {names.merge(pair)} first, {change}.{option}"


def inversion(trace: Trace, step: int) -> str:
    before, now = map(from_float, trace.heights[step - 2 : step])
    digits = Digits(trace.method.settings.decimals).apart([before, now])
    return (
        f"This is an inversion: {digits.text(now)} is lower than the {digits.text(before)} of the "
        "step before. It is no mistake. The last merge made a new centre, and a centre can lie "
        "nearer to another cluster than either of its parts did."
    )


def printed_remarks(exercise: Exercise, trace: Trace, names: Names) -> dict[int, list[str]]:
    """By step, where what a lecture printed for this method differs from the right solution."""
    remarks: dict[int, list[str]] = {}
    method = trace.method
    for printed in exercise.printed:
        if printed.linkage != method.linkage.name or not exercise.own_settings:
            continue
        own = Method(method.problem, replace(exercise.own_settings, linkage=printed.linkage))
        if (own.metric, own.scaling) != (method.metric, method.scaling):
            continue
        if printed.remark:
            remarks.setdefault(printed.step or 1, []).append(" ".join(printed.remark.split()))
        if printed.solution and (found := _first_slip(exercise, own, printed, method, names)):
            remarks.setdefault(found[0], []).append(found[1])
    return remarks


def _first_slip(
    exercise: Exercise, own: Method, printed: Printed, shown: Method, names: Names
) -> tuple[int, str] | None:
    from ..homework.marking import mark

    try:
        task = replace(exercise, settings=own.settings, homework=Homework(("merges",)))
        marked = mark(task, printed.solution).parts[0]
    except UserError as error:
        raise UserError(
            f"In the exercise's [[printed]] solution: {error.what}", error.mend, *error.quotes
        ) from None
    check = next((check for check in marked.checks if check.verdict == "wrong"), None)
    if not check:
        return None
    name, digits = replace(names, forest=marked.forest), Digits(own.settings.decimals)
    text = f"{capital(printed.by)} goes wrong here."
    if check.pair and check.expected is not None:
        a, b = map(name, check.pair)
        right = digits.both(check.expected)
        if check.closest:
            c, d = map(name, check.closest)
            heights = [x.written.text for x in marked.checks if x.step == check.step and x.written]
            at = f" at {heights[0]}" if heights else ""
            scale = " (its heights are Δ)" * (is_increase(marked.method) and not is_increase(shown))
            text += f" It merges {a} and {b}{at}, but {c} and {d} are closer, at {right}{scale}."
        elif check.written:
            text += (
                f" It gives {check.written.text} for {symbol(marked.method)}({a}, {b}), which is "
                f"{right}."
            )
    return check.step, f"{text} Its later steps follow from that, and so can differ from ours."
