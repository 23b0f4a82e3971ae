"""Reading printed equations back, independently of the code that printed them."""

import re
from fractions import Fraction
from itertools import pairwise

import oracle

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def value(text):
    source = text.replace("−", "-").replace("×", "*").replace("^", "**")
    source = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda found: f"**{found[0].translate(RAISED)}", source)
    source = re.sub(r"\|([^|]*)\|", r"abs(\1)", source)
    source = re.sub(r"√([\d.]+)", r"√(\1)", source).replace("√", "root")
    source = re.sub(r"[\d.]+(?:e-?\d+)?", r"F('\g<0>')", source)
    return Fraction(eval(source, {"F": Fraction, "root": oracle.root}))


def equations(output):
    """Each line of working, as its left side and its (sign, text) steps."""
    found, in_table = [], False
    for line in output.splitlines():
        in_table = bool(line) and (in_table or line.startswith("    ──"))
        if found and re.match(r" {5,}(?:[=≈+−×/] |[\d√(|−])", line) and found[-1][1]:
            found[-1] = (f"{found[-1][0]} {line.strip()}", True)
        else:
            found.append(
                (line, bool(re.match(r" {4}\S.* [=≈] |    [dsΔ]\(.*\)$", line)) and not in_table)
            )
    for line, _ in (entry for entry in found if entry[1]):
        left, *rest = re.split(r" +([=≈]) ", line.strip())
        steps = list(zip(rest[::2], rest[1::2]))
        if steps and not any(
            re.search(r"[a-z_Δ]", re.sub(r"min|max|\de-?\d", "", text))
            or re.fullmatch(r"\([^()]*, .*\)", text)
            for _, text in steps
        ):
            yield left, steps


def assert_true(left, steps):
    """`=` is exact. After `≈` comes the value before it, rounded at the digits shown."""
    for (_, before), (sign, after) in pairwise(steps):
        a, b = value(before), value(after)
        if sign == "=":
            assert abs(a - b) <= abs(a) * Fraction(1, 10**14) + Fraction(1, 10**35), (left, steps)
        else:
            mantissa, _, power = after.partition("e")
            unit = Fraction(10) ** (int(power or 0) - len(mantissa.partition(".")[2]))
            assert a != b, (left, steps)
            assert abs(a - b) <= unit / 2 + oracle.TINY * unit, (left, steps)
