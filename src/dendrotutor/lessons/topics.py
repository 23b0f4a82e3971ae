"""A screen on each topic of the lectures. Every example is computed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ..core.between import LECTURE_P
from ..core.divisive import Division
from ..core.errors import choose, listing
from ..core.ledger import Ledger
from ..core.linkages import LINKAGES
from ..core.method import Method, Settings
from ..core.metrics import METRICS
from ..core.quality import Quality
from ..core.searches import SEARCHES
from ..core.ties import finish
from ..core.trace import Trace
from ..core.tree import Tree
from ..document.blocks import Block, Heading, Paragraph, Verbatim, Working, table
from ..files.exercises import read_bundled
from ..files.typed import read_typed
from . import data, working
from .cut import choices_table
from .distance import measure
from .figures import dendrogram
from .ideas import LINKAGE_IDEAS, METRIC_IDEAS
from .names import Names, capital, name_of
from .numbers import Digits
from .walk import height_texts

Blocks = Iterator[Block]
_DIGITS = Digits()


@dataclass(frozen=True)
class Topic:
    title: str
    body: Callable[[], Blocks]
    command: str


def _method(name: str, settings: Settings | None = None) -> Method:
    return read_bundled(name).with_settings(settings or Settings()).method()


def _values(method: Method) -> str:
    problem = method.problem
    return ", ".join(
        f"{label} = {_DIGITS.point(problem.row(i))}" for i, label in enumerate(problem.labels)
    )


def _groups(tree: Tree, clusters: int) -> str:
    return listing(
        name_of(tree.labels, tree.forest.members(c))
        for c in tree.after(tree.steps_to(clusters)).live
    )


def _merges(tree: Tree, backwards: bool = False) -> Block:
    names = Names(tree.labels, tree.forest)
    rows = list(zip(map(names.both, tree.forest.merges), height_texts(tree)))[
        :: -1 if backwards else 1
    ]
    return table(
        ["Step", "Split into" if backwards else "Merge", "Height"],
        [[str(at), *row] for at, row in enumerate(rows, 1)],
        "rlr",
    )


def clustering() -> Blocks:
    method = _method("two-groups")
    yield Paragraph(
        "Clustering shares items out into groups, so that each item is in exactly one, and is more "
        "like its own group than the others. Classification and regression learn from examples "
        "whose answers, a class or a number, are known. Clustering has no answers to learn from: "
        "only the distances between the items."
    )
    yield Paragraph(
        f"Take {_values(method)}. Nobody has labelled them, but two groups stand out: "
        f"{_groups(Trace(method), 2)}."
    )


def families() -> Blocks:
    yield table(
        ["Family", "Its idea", "Example"],
        [
            ["Hierarchical", "Nested groups, as a tree; choose how many afterwards", "linkage"],
            ["Partitioning", "Fix the number of groups, and improve them in turn", "k-means"],
            ["Density-based", "A group is a crowded region; the rest is noise", "DBSCAN"],
            ["Model-based", "Each group is drawn from a probability distribution", "mixtures"],
        ],
        "l",
    )
    yield Paragraph(
        "Others work on grids or graphs, or let an item belong partly to several groups. This "
        "tutor teaches the first family."
    )
    trace = Trace(_method("number-line"))
    yield Paragraph(
        f"One tree holds every answer. For {_values(trace.method)}, three groups are "
        f"{_groups(trace, 3)}, and two are {_groups(trace, 2)}."
    )


def agglomerative() -> Blocks:
    trace = Trace(_method("number-line"))
    yield Paragraph(
        "Bottom up: every item starts alone, and the two closest clusters merge, again and again. "
        "The linkage says what closest means. You need not know the number of clusters in advance, "
        "and you get the whole tree. But it is greedy: a merge is never undone, so an early bad "
        "one "
        "stays. It also needs every distance, which is costly for many items."
    )
    yield Paragraph(f"By complete linkage, on {_values(trace.method)}:")
    yield _merges(trace)


def divisive() -> Blocks:
    tree = Division(_method("number-line"))
    yield Paragraph(
        "Top down: all the items start together, and one cluster splits at each step. It sees the "
        "large groups first, which helps if you want only a few. But there are too many ways to "
        "split "
        "to try them all, so DIANA grows a splinter group from the most remote item. A split is "
        "never undone."
    )
    yield Paragraph(f"On {_values(tree.method)}, with each cluster's diameter as the height:")
    yield _merges(tree, backwards=True)


def dendrograms() -> Blocks:
    trace = Trace(_method("number-line"))
    yield Paragraph(
        "Each leaf is an item, and each fork a merge, drawn at its height. Only heights have a "
        "meaning: "
        "any two branches could swap places. A line across the tree cuts it into clusters, one for "
        f"each branch that it crosses. At 6, these are {_groups(trace, len(trace.cut(height=6)))}."
    )
    yield dendrogram(trace, cut=6)


def metrics() -> Blocks:
    method = _method("two-groups")
    yield Paragraph(
        "A metric is a distance with four properties. It is never negative. It is 0 only between "
        "equal items. It is the same in both directions. And a detour is never shorter, which is "
        "the triangle inequality: d(a, c) ≤ d(a, b) + d(b, c)."
    )
    yield Paragraph(f"With {_values(method)}, from x1 to x4:")
    ways = [method.but(metric=name) for name in ("euclidean", "manhattan", "sqeuclidean")]
    rows = [
        [
            capital(m.metric.title),
            _DIGITS.text(m.distance(0, 3)),
            _DIGITS.text(m.distance(0, 1) + m.distance(1, 3)),
        ]
        for m in ways
    ]
    yield table(["Distance", "Direct", "By way of x2"], rows)
    line = _method("number-line", Settings(metric="sqeuclidean"))
    yield Paragraph(
        "Squared distance can break the rule: from 1 to 5 it is "
        f"{_DIGITS.text(line.distance(0, 2))}, but by way of 2 only "
        f"{_DIGITS.text(line.distance(0, 1) + line.distance(1, 2))}. So can cosine distance. "
        "Neither is a metric, though both serve for clustering."
    )


_METRIC_USES = {
    "euclidean": "It is the usual choice for measurements, and the one that Ward's linkage needs.",
    "sqeuclidean": "It orders pairs as Euclidean distance does, but makes large gaps count "
    "for more.",
    "manhattan": "One large gap sways it less than it does Euclidean distance.",
    "chebyshev": "It is where Minkowski distance ends up as p grows.",
    "minkowski": "At p = 1 it is Manhattan distance, and at p = 2 Euclidean.",
    "cosine": "It ignores length, so it suits word counts, where a long text should match a "
    "short one.",
    "correlation": "It ignores level and size, and compares only the pattern of ups and downs.",
    "hamming": "It suits strings and yes-or-no values. We count, as the lecture does; SciPy "
    "gives a "
    "share.",
    "jaccard": "It suits sets, where two items are not alike for lacking the same things.",
}


def metric(name: str) -> Blocks:
    examples = {
        "hamming": "a=GATTACA b=GACTATA",
        "jaccard": "a(1,1,0,1) b(1,0,0,1)",
        "correlation": "a(1,2,6) b(2,5,5)",
    }
    method = Method(
        read_typed(examples.get(name, "x(3,4) y(7,1)")), Settings(metric=name, p=LECTURE_P)
    )
    yield Paragraph(
        f"{capital(METRICS[name].title)} distance is {METRIC_IDEAS[name]}. "
        f"{_METRIC_USES.get(name, '')}"
    )
    if not method.metric.counts:
        yield Paragraph(f"For {_values(method)}{', with p = 3' * (name == 'minkowski')}:")
    yield from measure(method, (0, 1), _DIGITS, idea=False)


def scaling() -> Blocks:
    method = _method("scaling")
    yield Paragraph(
        "A column with large numbers drowns out the others. Min-max scaling maps each column to "
        "0 to 1, by (value − minimum) / range. A z-score is (value − mean) / deviation."
    )
    yield from data.data_table(method)
    yield table(
        ["Scaling", "Two clusters"],
        [
            [name, _groups(Trace(method.but(scale=name)), 2)]
            for name in ("none", "minmax", "zscore")
        ],
        "l",
    )


def linkages() -> Blocks:
    yield Paragraph(
        "A metric measures between two items. A linkage measures between two clusters. On 1, 2, "
        "5 and 10:"
    )
    rows = [
        [
            name,
            *(
                text.rpartition(" ")[2]
                for text in height_texts(Trace(_method("number-line", Settings(name))))
            ),
        ]
        for name in LINKAGES
    ]
    yield table(["Linkage", "Step 1", "Step 2", "Step 3"], rows)
    yield Paragraph("Each has a page of its own, such as: dendrotutor explain ward")


_CHARACTERS = {
    "single": "It can follow long or odd shapes. But it chains: a few stray points can bridge two "
    "groups.",
    "complete": "It gives compact clusters of like width. But it can break up a large group, "
    "and one "
    "outlier sways it.",
    "average": "It lies between single and complete linkage, and no one pair decides it. It "
    "takes more "
    "arithmetic. It is also called UPGMA.",
    "weighted": "It is quick by hand, but a lone item counts as much as a large cluster. It "
    "is WPGMA, "
    "and is often taught as UPGMA by mistake.",
    "centroid": "It is easy to picture. But it needs Euclidean distance, and its tree can have "
    "inversions.",
    "median": "A small cluster is not swamped by a large one. But it needs Euclidean distance, and "
    "can have inversions.",
    "ward": "It gives round groups of like size. But it needs Euclidean distance, and "
    "outliers sway "
    "it.",
}


def linkage(name: str) -> Blocks:
    trace = Trace(_method("number-line", Settings(name)))
    yield Paragraph(f"It takes {LINKAGE_IDEAS[name]}. {_CHARACTERS.get(name, '')}")
    yield Paragraph(
        "After p and q merge, the value for any other cluster k follows from the old matrix (n "
        "counts items):"
    )
    yield Working((working.update_formula(trace.method),))
    yield Paragraph(f"On {_values(trace.method)}:")
    ledger, names = Ledger(trace.method, trace.forest), Names(trace.labels, trace.forest)
    yield Working(
        tuple(working.clearest(ledger, names, _DIGITS, pair) for pair in trace.forest.merges)
    )


def chaining() -> Blocks:
    method = _method("chaining")
    yield Paragraph(
        "Single linkage joins an item to a cluster if it is near any one member. So a row of "
        "items is strung together one by one, however far apart its ends are."
    )
    yield Paragraph(f"On {_values(method)}:")
    yield table(
        ["Linkage", "Three clusters"],
        [[name, _groups(Trace(method.but(linkage=name)), 3)] for name in ("single", "complete")],
        "l",
    )


def outliers() -> Blocks:
    trace = Trace(_method("outlier"))
    yield Paragraph(
        "An item far from all the rest merges last, and takes a cluster to itself. Look for a "
        "lone leaf on a long branch, and cut lower or leave it out."
    )
    yield Paragraph(
        f"On {_values(trace.method)}, two clusters are {_groups(trace, 2)}. It takes three to "
        f"find the real groups: {_groups(trace, 3)}."
    )


def ties() -> Blocks:
    trace = Trace(Method(read_typed("A=0 B=2 C=4 D=7"), Settings("complete")))
    names = Names(trace.labels, trace.forest)
    yield Paragraph(
        "When two pairs are equally close, either may merge, and the choice can change the "
        "tree. We "
        "take the pair whose first cluster stands earliest in the data, and then whose second "
        "does. "
        "The checker accepts any choice, and --tie makes the walkthrough follow yours."
    )
    yield Paragraph(f"By complete linkage, on {_values(trace.method)}:")
    rows = [
        [names.merge(pair), ", ".join(_DIGITS.text(h) for _, h in finish(trace.method, [pair]))]
        for pair in (trace.forest.merges[0], *trace.ties[0])
    ]
    yield table(["First merge", "Heights"], rows, "l")


def inversions() -> Blocks:
    trace = Trace(_method("inversion"))
    yield Paragraph(
        "Heights usually rise. Under centroid and median linkage they can fall: a new centre "
        "can be "
        "nearer to another cluster than either of its parts was. The branch then turns back, "
        "and no "
        f"line can cut there. Take {_values(trace.method)}:"
    )
    yield dendrogram(trace)


def choosing() -> Blocks:
    trace = Trace(_method("two-groups"))
    yield Paragraph(
        "The tree does not say how many clusters there are, but three signs help. The elbow: the k "
        "after which the within-cluster sum of squares, WCSS, stops falling steeply. The "
        "silhouette: "
        "how much nearer items are to their own cluster than to the next, from −1 to 1. And a wide "
        f"gap between one merge's height and the next. On {_values(trace.method)}:"
    )
    yield choices_table(trace, Quality(trace).cuts(1, 3))


def cost() -> Blocks:
    yield Paragraph(
        "n items have n(n − 1)/2 distances, so memory grows with n². Scanning them all at every "
        "step "
        "takes time that grows with n³. A heap keeps the smallest on top, and takes n² log n. A "
        "nearest-neighbour chain takes n², but fails for centroid and median linkage. The "
        "distances "
        "looked at, by average linkage on square numbers:"
    )
    rows = []
    for items in 5, 15, 40:
        method = Method(read_typed(" ".join(str(k * k) for k in range(items))), Settings("average"))
        found = [search(method) for search in SEARCHES.values()]
        rows.append(
            [str(items), f"{found[0].by_scan:,}", *(f"{search.looked_at:,}" for search in found)]
        )
    yield table(["Items", "Scan", *map(capital, SEARCHES)], rows, "r")


def linkage_matrix() -> Blocks:
    trace = Trace(_method("number-line"))
    names = Names(trace.labels, trace.forest)
    yield Paragraph(
        "SciPy's linkage() returns a row for each merge: two clusters, the height, and the "
        "number of "
        "items in the new cluster. Items are numbered from 0. With n items, the first merge makes "
        f"cluster n, the next n + 1, and so on. By complete linkage, on {_values(trace.method)}:"
    )
    rows = [
        [*(f"{x:g}" for x in row), f"{names.merge(pair)} makes cluster {new}"]
        for new, (row, pair) in enumerate(zip(trace.to_scipy(), trace.forest.merges), 4)
    ]
    yield table(["First", "Second", "Height", "Items", "Meaning"], rows, "rrrrl")


def other_tools() -> Blocks:
    method = _method("number-line", Settings("ward"))
    last = [
        _DIGITS.text(Trace(method.but(ward_scale=scale)).heights[-1])
        for scale in ("increase", "distance")
    ]
    yield Paragraph(
        f"Ward's height is Δ here, and √(2Δ) there: on 1, 2, 5 and 10 the last is {last[0]} or "
        f"{last[1]}. Each tool "
        "breaks ties its own way. R's centroid and median need squared distances, and its "
        "ward.D on "
        "plain distances is another method. These calls match ours:"
    )
    yield table(
        ["dendrotutor", "SciPy", "R"],
        [
            ["-l average", 'linkage(X, "average")', 'hclust(d, "average")'],
            ["-l weighted", 'linkage(X, "weighted")', 'hclust(d, "mcquitty")'],
            ["-l ward --ward-scale distance", 'linkage(X, "ward")', 'hclust(d, "ward.D2")'],
            ["-l centroid", 'linkage(X, "centroid")', ""],
            ["-l centroid -m sqeuclidean", "", 'hclust(d^2, "centroid")'],
            ["--scale zscore", "zscore(X)", ""],
            ["--scale zscore-sample", "zscore(X, ddof=1)", "scale(X)"],
            ["-m hamming", "its value × columns", ""],
            ["--divisive", "", "cluster::diana(d)"],
        ],
        "l",
    )


TOPICS = {
    "clustering": Topic("What clustering is", clustering, "cut two-groups --clusters 2"),
    "families": Topic("The families of methods", families, "cut six-points"),
    "agglomerative": Topic("Agglomerative clustering", agglomerative, "walk number-line"),
    "divisive": Topic("Divisive clustering", divisive, "walk five-objects --divisive"),
    "dendrogram": Topic("Reading a dendrogram", dendrograms, "cut five-friends --height 1.5"),
    "metric": Topic("What makes a distance a metric", metrics, "distance two-points"),
    **{
        name: Topic(
            f"{capital(entry.title)} distance",
            partial(metric, name),
            f"distance two-points -m {name}",
        )
        for name, entry in METRICS.items()
    },
    "scaling": Topic("Scaling the columns", scaling, "walk scaling --scale zscore"),
    "linkage": Topic("What a linkage is", linkages, "between two-clusters"),
    **{
        name: Topic(
            f"{capital(entry.title)} linkage", partial(linkage, name), f"walk number-line -l {name}"
        )
        for name, entry in LINKAGES.items()
    },
    "chaining": Topic("Chaining", chaining, "compare chaining"),
    "outliers": Topic("Outliers", outliers, "cut outlier --clusters 2"),
    "ties": Topic("Ties", ties, 'walk six-points -l complete --tie "P5 + P6"'),
    "inversions": Topic("Inversions", inversions, "walk inversion"),
    "choosing-k": Topic("Choosing the number of clusters", choosing, "cut seven-values"),
    "cost": Topic("What it costs, and faster searches", cost, "walk six-points --search chain"),
    "linkage-matrix": Topic(
        "Reading SciPy's linkage matrix", linkage_matrix, "walk five-friends -f scipy"
    ),
    "scipy-and-r": Topic(
        "Why does SciPy, or R, give another answer?",
        other_tools,
        "walk number-line -l ward --ward-scale distance",
    ),
}
_OTHER_NAMES = {
    "metric": ("distance", "distances", "triangle-inequality", "properties"),
    "scaling": ("scale", "minmax", "min-max", "zscore", "z-score"),
    "divisive": ("diana",),
    "choosing-k": ("k", "elbow", "silhouette", "wcss", "cut", "cutting"),
    "cost": ("complexity", "heap", "chain", "search"),
    "linkage-matrix": ("scipy-matrix",),
    "scipy-and-r": ("scipy", "r", "other-tools", "differences"),
    **{name: entry.aliases for table_ in (LINKAGES, METRICS) for name, entry in table_.items()},
}
_ALIASES = {
    alias: name
    for name in TOPICS
    for alias in (f"{name}s", name[:-1], *_OTHER_NAMES.get(name, ()))
    if alias not in TOPICS and (alias != name[:-1] or name.endswith("s"))
}


def explain(word: str | None) -> Blocks:
    if word is None:
        yield Heading("Topics", title=True)
        rows = [
            [name, topic.title]
            for name, topic in TOPICS.items()
            if name not in METRICS and name not in LINKAGES
        ]
        rows += [["each metric", ", ".join(METRICS)], ["each linkage", ", ".join(LINKAGES)]]
        yield table(["Topic", "About"], rows, "l")
        yield Verbatim(("Try: dendrotutor explain clustering",))
        return
    topic = TOPICS[choose("topic", word, TOPICS, _ALIASES)]
    yield Heading(topic.title, title=True)
    yield from topic.body()
    yield Verbatim((f"Try: dendrotutor {topic.command}",))
