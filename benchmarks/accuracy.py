"""stablegrn beside its peers on data with known edges: the same data, and the same scoring."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from contenders import OURS
from known_networks import (
    FOLDS,
    Task,
    converted,
    dream4_multifactorial,
    dream4_series,
    subtilis,
    subtilis_series,
)
from matplotlib import colormaps
from sklearn.metrics import average_precision_score
from workloads import print_header, print_row

from stablegrn.figures.panels import finish, grid
from stablegrn.figures.style import save_figure, styled

METHODS = [OURS, "GRNBoost2", "PORTIA", "Inferelator", "Correlation", "Regulon size"]
STATIC = [OURS, "GRNBoost2", "PORTIA", "Correlation"]
OTHER = [OURS, "PORTIA", "Correlation"]
WITH_PRIOR = [OURS, "Regulon size"]


@dataclass(frozen=True)
class Trial:
    """One row of a table. Several tasks are the folds of one data set, and their hidden genes are pooled."""

    group: str
    name: str
    tasks: list[Task]
    methods: list[str]
    genes: np.ndarray | None = None  # the only ones that are scored, for a task that hides none


def trials(data, folder, seed):
    organisms, static, timed, perturbed = [subtilis(data)], [], [subtilis_series(data)], []
    for network in (1, 2):
        static.append(dream4_multifactorial(data, network))
        perturbed.append(dream4_series(data, network, perturbations=True))
    timed += [dream4_series(data, network, uneven) for uneven in (False, True) for network in (1, 2)]
    if folder:
        organisms += [
            converted("E. coli", folder / "ecoli_precise"),
            converted("Yeast", folder / "yeast_stress"),
        ]
        dream5 = folder / "dream5_in_silico"
        static.append(converted("DREAM5 in silico", dream5))
        labels = {"knockout": "knockout", "otherwise_perturbed": "overexpressed"}
        perturbed.append(converted("DREAM5 in silico, with labels", dream5, **labels))
        timed.append(converted("DREAM3 E. coli 1", folder / "dream3_ecoli1", series="series", time="time"))
    else:
        print("E. coli, yeast, DREAM3 and DREAM5 are not run: --converted was not given.")

    for task in organisms + static:  # without a prior, every method is near chance on yeast
        yield Trial("Static", task.name, [task], [OURS, "Correlation"] if task.name == "Yeast" else STATIC)
    yield from (Trial("Time series", task.name, [task], OTHER) for task in timed)
    yield from (Trial("Perturbations", task.name, [task], OTHER) for task in perturbed)
    for task in organisms:
        yield from with_priors(task, seed, thorough=task is organisms[0])


def with_priors(task, seed, thorough):
    group, folds = "Genes hidden from the prior", [task.with_prior(fold) for fold in range(FOLDS)]
    first = folds[0]
    yield Trial(group, first.name, [first], WITH_PRIOR + ["Inferelator"] * thorough)
    if thorough:
        for spoilt in (first.with_false_edges(seed), first.with_shuffled_prior(seed)):
            yield Trial(group, spoilt.name, [spoilt], WITH_PRIOR)
        yield Trial(group, f"{first.name}, no prior", [task], [OURS], first.hidden)
    yield Trial(group, f"{task.name}, all folds", folds, WITH_PRIOR)


def measure(trial, results):
    """Yield a row for each method. Each ranking is also judged on as many pairs as stablegrn selects."""
    scored = [
        task.candidates if genes is None else task.candidates & genes[:, None]
        for task in trial.tasks
        for genes in [trial.genes if task.hidden is None else task.hidden]
    ]

    def pooled(matrices):
        return np.concatenate([matrix[pairs] for matrix, pairs in zip(matrices, scored, strict=True)])

    true, count = pooled(task.signs != 0 for task in trial.tasks), 0
    for method in trial.methods:
        found = [results.of(method, task) for task in trial.tasks]
        if None in found:
            continue
        score, known = pooled(one["score"] for one in found), np.nan
        if method == OURS:
            selected = pooled(one["selected"] for one in found)
            count, known = selected.sum(), true[selected].sum()
        yield {
            "group": trial.group,
            "data": trial.name,
            "method": method,
            "chance": true.mean(),
            "aupr": average_precision_score(true, score),
            "judged": count,
            "known": known,
            "known_in_top": known_in_top(score, true, count),
            "seconds": np.mean([one["seconds"] for one in found]),
            "verdict": " and ".join(sorted({str(one.get("verdict", "")) for one in found})),
        }


def known_in_top(score, true, count):
    """Pairs that tie for the last place share it."""
    if not count:
        return 0
    last = np.partition(score, -count)[-count]
    return true[score > last].sum() + true[score == last].mean() * (count - np.sum(score > last))


def report(data, folder, seed, results, only):
    rows, group = [], None
    for trial in trials(data, folder, seed):
        if only not in f"{trial.group}: {trial.name}":
            continue
        if trial.group != group:
            columns = ["AUPR", "Selected", "Known of them", "Known of as many top pairs", "Processor seconds"]
            print_header(group := trial.group, "Data", "Method", *columns, "Verdict on the prior")
        for row in measure(trial, results):
            shares = [row[name] / max(row["judged"], 1) for name in ("known", "known_in_top")]
            cells = [
                f"{row['aupr']:.3f}",
                row["judged"],
                *("" if np.isnan(s) else f"{s:.0%}" for s in shares),
            ]
            cells += [f"{row['seconds']:.1f}", row["verdict"]]
            print_row(trial.name, row["method"], *cells)
            rows.append(row)
    if rows and not only:
        pd.DataFrame(rows).to_csv(results.folder / "accuracy.tsv", sep="\t", index=False)
        save_figure(draw(pd.DataFrame(rows)), [results.folder / "accuracy.png"])


@styled
def draw(table):
    groups = table.groupby("group", sort=False)
    heights = groups["data"].nunique() + 1
    figure, axes = grid(len(heights), 1, 8, 0.23 * heights.mean(), sharex=True, height_ratios=heights)
    for panel, (group, rows) in zip(axes.flat, groups, strict=True):
        names = pd.Index(rows["data"].unique())
        for number, (method, marker) in enumerate(zip(METHODS, "os^Dx+", strict=True)):
            own = rows[rows["method"] == method]
            style = {"color": colormaps["Dark2"](number) if number else "black", "zorder": 9 - number}
            panel.plot(own["aupr"], names.get_indexer(own["data"]), marker, label=method, **style)
        panel.set_yticks(range(len(names)), names)
        panel.set(ylim=(len(names) - 0.5, -0.5), xlim=(0, 1.05 * table["aupr"].max()))
        panel.set_title(group, loc="left")
        panel.grid(axis="y", color="0.9")
    axes[-1, 0].set_xlabel("Area under the precision-recall curve (AUPR)")
    return finish(figure, "Ranking known edges. All these data sets shaped stablegrn's design")
