"""Helpers for tests of `assign` and `grade`."""

import csv
import tomllib
from pathlib import Path

import oracle

RIGHT, HALF = "x1 + x2 = 1\nC12 + x3 = 3", "x1 + x2 = 1\nC12 + x3 = 4"  # answers to SHARED
SHARED = "1 2 5", "-l", "single"
CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section"
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade),"
    "Feedback comments"
)


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def results(folder="marks"):
    """By id, or by a stray file's name: the score, or else the status."""
    found = rows(f"{folder}/grades.csv")
    return {row["id"] or row["file"]: row["score"] or row["status"] for row in found}


def answer(problem, slip=0):
    """The answer to a generated problem: right, but for the height at step `slip`."""
    exercise = tomllib.loads(Path(problem).read_text("utf-8"))
    height = oracle.measure(exercise["points"].values(), exercise["linkage"])

    def name(cluster):
        return "".join("ABCDEFGH"[item] for item in oracle.members(cluster))

    merges = (ties[0] for _, ties in oracle.solve(len(exercise["points"]), height))
    return "".join(
        f"{name(a)} + {name(b)} = {float(height(a, b)) + 1.37 * (at == slip):.2f}\n"
        for at, (a, b) in enumerate(merges, 1)
    )


def worksheet(*people, maximum="10.00"):
    """Moodle's, from each student's number, name and e-mail address."""
    lines = (f"Participant {n},{name},{email},Submitted,,{maximum},-," for n, name, email in people)
    return "\n".join([MOODLE, *lines])
