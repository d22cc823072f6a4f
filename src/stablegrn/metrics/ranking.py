"""How well an edge table ranks the edges of a reference network."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.errors import InputError, counted, listed
from stablegrn.expression.names import match_names
from stablegrn.tables import PAIR

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ranking:
    """The measures of one ranking. Its curves have a point for each distinct score, best first."""

    auroc: float
    aupr: float  # average precision
    early_precision: (
        float  # BEELINE's: among as many top pairs as there are true edges, with ties and no zeros
    )
    candidates: int
    true_edges: int
    curve: pd.DataFrame  # score, false_positive_rate, recall, precision

    @property
    def chance(self) -> float:
        """The precision of a random ranking."""
        return self.true_edges / self.candidates


def score_edges(
    edges: pd.DataFrame,
    reference: pd.DataFrame,
    regulators: Iterable[str] | None = None,
    targets: Iterable[str] | None = None,
) -> Ranking:
    """Measure the ranking by `score` against a reference from `read_reference`.

    If the reference lists absent edges too, its pairs are the candidates. Otherwise they are each of its
    regulators with each of its genes. `regulators` and `targets` narrow them. Self pairs are left out, a
    repeated pair counts once, a candidate that `edges` lacks scores zero, and tied pairs enter together.
    """
    known = [*edges["regulator"].unique(), *edges["target"].unique()]
    reference = _distinct_pairs(reference, known)
    sources, sinks = set(reference["regulator"]), set(reference["target"])
    explicit = not reference["true"].all()
    sources, sinks = (
        _narrowed(sources, regulators),
        _narrowed(sinks if explicit else sources | sinks, targets),
    )
    reference = reference[reference["regulator"].isin(sources) & reference["target"].isin(sinks)]
    candidates = len(reference) if explicit else len(sources) * len(sinks) - len(sources & sinks)
    true_edges = int(reference["true"].sum())
    if not 0 < true_edges < candidates:
        raise InputError(
            "Scoring needs both true and false pairs, "
            f"but {true_edges} of the {candidates} candidates are true. "
            "Check the reference and any gene lists; "
            "list pairs known to be absent with a 0 in a third column."
        )
    _report_genes(sources | sinks, known)
    rule = (
        "those that the reference lists"
        if explicit
        else f"the reference's {counted(len(sources), 'regulator')} x {counted(len(sinks), 'gene')}"
    )
    log.info(f"The {candidates:,} candidate pairs are {rule}, without self pairs; {true_edges:,} are true.")

    scored = edges.loc[edges["regulator"].isin(sources) & edges["target"].isin(sinks), [*PAIR, "score"]]
    scored = scored[scored["regulator"] != scored["target"]].groupby(PAIR, as_index=False)["score"].max()
    if (scored["score"] < 0).any():
        raise InputError(
            "Some scores are negative, but an unlisted pair scores zero. Rank by their absolute values."
        )
    scored = scored.merge(reference, how="inner" if explicit else "left", on=PAIR)
    log.info(
        f"{candidates - len(scored):,} candidates are not in the edge table and score zero. "
        "Tied pairs enter together."
    )
    return _measure(
        scored["score"].to_numpy(float), scored["true"].eq(True).to_numpy(float), candidates, true_edges
    )


def _distinct_pairs(reference: pd.DataFrame, known: list[str]) -> pd.DataFrame:
    """Spell the genes as the edge table does, and keep each pair of different genes once."""
    spelling = match_names({*reference["regulator"], *reference["target"]}, known)
    pairs = (
        reference[PAIR].map(lambda gene: spelling.get(gene, gene)).assign(true=reference.get("true", True))
    )
    own = pairs["regulator"] == pairs["target"]
    distinct = pairs[~own].drop_duplicates()
    if len(clash := distinct[distinct.duplicated(PAIR)]):
        raise InputError(
            f"The reference has {listed(clash['regulator'] + ' -> ' + clash['target'])} as both true and "
            "false. Keep one row."
        )
    log.info(
        f"Left out of the reference: {counted(own.sum(), 'self pair')} and "
        f"{counted((~own).sum() - len(distinct), 'repeated row')}."
    )
    return distinct


def _narrowed(genes: set[str], wanted: Iterable[str] | None) -> set[str]:
    return genes if wanted is None else set(match_names(wanted, genes).values())


def _report_genes(genes: set[str], known: list[str]) -> None:
    unseen = sorted(genes.difference(known))
    if known and len(unseen) == len(genes):
        raise InputError(
            f"The reference's genes ({listed(unseen, 4)}) and the edge table's ({listed(known, 4)}) have no "
            "name in common. Use the same kind of name in both."
        )
    if unseen:
        log.warning(
            f"The edge table lacks {len(unseen):,} of the reference's {len(genes):,} genes: "
            f"{listed(unseen)}. Their pairs "
            "score zero. If they were not measured, narrow the candidates with `regulators` and `targets`."
        )


def _measure(scores: Floats, true: Floats, candidates: int, true_edges: int) -> Ranking:
    """Walk down the distinct scores. The unlisted candidates join those that score zero."""
    levels, level = np.unique(-np.append(scores, 0.0), return_inverse=True)
    pairs = np.bincount(level, np.append(np.ones(len(scores)), candidates - len(scores)))
    hits = np.bincount(level, np.append(true, true_edges - true.sum()))
    levels, found, correct = -levels[pairs > 0], np.cumsum(pairs[pairs > 0]), np.cumsum(hits[pairs > 0])
    recall, precision, false_rate = (
        correct / true_edges,
        correct / found,
        (found - correct) / (candidates - true_edges),
    )
    early = min(int(np.searchsorted(found, true_edges)), int(np.count_nonzero(levels)) - 1)
    return Ranking(
        auroc=float(np.trapezoid(np.append(0, recall), np.append(0, false_rate))),
        aupr=float(np.diff(recall, prepend=0) @ precision),
        early_precision=float(precision[early]) if early >= 0 else 0.0,
        candidates=candidates,
        true_edges=true_edges,
        curve=pd.DataFrame(
            {"score": levels, "false_positive_rate": false_rate, "recall": recall, "precision": precision}
        ),
    )
