"""Comparing groups: against least squares, on what fools a plain test, and on planted changes."""

import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError, compare_groups

REGULATORS, TARGETS = [f"R{k}" for k in range(6)], [f"T{k:02}" for k in range(40)]


def draw(kind, samples=400, seed=0):
    """Regulator k drives targets k, k + 6, k + 12 and k + 18, with slope 1. Group b is the last 40%."""
    rng = np.random.default_rng(seed)
    b = (np.arange(samples) >= 0.6 * samples)[:, None]
    sample = (lambda size: rng.standard_t(3, size)) if kind == "heavy tails" else rng.standard_normal
    x, noise, factor = sample((samples, 6)), sample((samples, 40)), rng.standard_normal((samples, 1))
    slope, change = np.zeros((2, 6, 40))
    slope[np.arange(24) % 6, np.arange(24)] = 1
    match kind:
        case "mean" | "curve":
            x += 2 * b
        case "variance":
            noise *= 1 + 2 * b
        case "noisy regulator":
            x *= 1 - 0.6 * b
        case "factor's spread" | "factor's effect":
            x += factor * (1 + 1.5 * b)
            noise += factor * rng.normal(0, 2, 40) * (1 + 1.5 * b if kind == "factor's spread" else 1 - b)
        case "lost beside a similar regulator":
            x[:, 1] = 0.9 * x[:, 0] + 0.44 * x[:, 1]
            change[0, [0, 6]] = -1
        case "reversed":  # so that the network of all samples has no such edge
            slope[2, 30], change[2, 30] = 0.6, -1.5
        case "hub":
            change[3, 24:] = 1
    y = (x - 0.2 * x**2 if kind == "curve" else x) @ slope + b * (x @ change) + noise
    if kind == "noisy regulator":
        x += 0.7 * rng.standard_normal(x.shape)
    if kind == "wild sample":
        x[0], y[0] = 6 * x[0], 6 * rng.standard_normal(40)
    table = pd.DataFrame(np.hstack([x, y]), columns=REGULATORS + TARGETS).rename(index="S{}".format)
    planted = {(REGULATORS[r], TARGETS[t]): change[r, t] for r, t in np.argwhere(change)}
    return table, pd.Series(np.where(b[:, 0], "b", "a"), table.index, name="kind"), planted


def compare(table, groups, regulators=REGULATORS, targets=TARGETS, **options):
    changes = compare_groups(table, groups, regulators, targets, "ols", transform="none", **options)
    return changes.set_index(["regulator", "target"])


@pytest.mark.parametrize(
    "kind",
    [
        "mean",
        "curve",
        "variance",
        "noisy regulator",
        "heavy tails",
        "wild sample",
        "factor's spread",
        "factor's effect",
    ],
)
def test_what_fools_a_plain_test_is_no_change(kind):
    changes = compare(*draw(kind)[:2])
    assert changes["p_value"].count() >= 24
    assert not changes["selected"].any()


@pytest.mark.parametrize("kind", ["lost beside a similar regulator", "reversed", "hub"])
def test_planted_changes_are_found(kind):
    table, groups, planted = draw(kind)
    found = compare(table, groups).query("selected")
    assert set(planted) <= set(found.index)
    assert len(found) <= 1.1 * len(planted)
    size = pd.Series(planted)[list(planted)]
    assert size.between(found["low"][size.index], found["high"][size.index]).mean() > 0.8


def test_factors_are_learned_from_genes_that_are_no_targets():
    table, groups, _ = draw("factor's effect")
    assert not compare(table, groups, targets=TARGETS[:2])["selected"].any()
    assert compare(table[REGULATORS + TARGETS[:2]], groups, targets=TARGETS[:2])["selected"].any()


def test_one_edge_is_least_squares_in_each_group():
    table, groups, _ = draw("lost beside a similar regulator")
    table["T00"] *= 10
    (edge,) = compare(table[["R0", "T00"]], groups, ["R0"], ["T00"]).itertuples()
    fits = [np.polyfit(part["R0"], part["T00"], 1, cov=True) for _, part in table.groupby(groups)]
    slopes, errors = [fit[0][0] for fit in fits], [np.sqrt(fit[1][0, 0]) for fit in fits]
    assert [edge.coefficient_a, edge.coefficient_b] == pytest.approx(slopes)
    assert [edge.standard_error_a, edge.standard_error_b] == pytest.approx(errors, rel=0.15)
    assert (edge.group, edge.baseline, edge.difference) == ("b", "a", pytest.approx(slopes[1] - slopes[0]))
    assert edge.q_value == pytest.approx(edge.p_value, abs=0)


def test_the_odd_one_of_three_groups_is_named_whatever_is_left_out():
    table, groups, _ = draw("lost beside a similar regulator", samples=600)
    groups.iloc[:150], groups.iloc[150:160] = "c", ""
    table.iloc[160:170] = np.nan
    edge = compare(table, groups.iloc[::-1]).loc["R0", "T00"]
    assert edge["selected"]
    assert "b" in (edge["group"], edge["baseline"])
    assert edge[["coefficient_a", "coefficient_b", "coefficient_c"]].tolist() == pytest.approx(
        [1, 0, 1], abs=0.3
    )


def test_a_regulator_that_is_off_in_a_group_is_untested_there():
    table, groups, _ = draw("")
    table.loc[groups == "b", "R0"] = 0
    edge = compare(table, groups).loc["R0", "T00"]
    assert not edge["selected"]
    assert edge[["coefficient_b", "difference", "q_value"]].isna().all()


def test_no_edge_gives_an_empty_table():
    table, groups, _ = draw("")
    assert compare(table, groups, targets=TARGETS[-2:]).empty


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("same", "2 to 8 groups"),
        (range(400), "2 to 8 groups"),
        (["a"] * 397 + ["b"] * 3, "Too few samples in the group 'b' of 'kind'"),
    ],
)
def test_unusable_groups(kind, message):
    table, groups, _ = draw("")
    with pytest.raises(InputError, match=message):
        compare(table, pd.Series(kind, groups.index, name="kind"))
