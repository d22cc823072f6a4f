import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError
from stablegrn.prepare.table import clean_samples, clean_table
from stablegrn.prepare.transform import on_log_scale


def frame(values):
    return pd.DataFrame(values, dtype=float).add_prefix("G")


@pytest.fixture
def random():
    return np.random.default_rng(0)


def counts(random, genes):
    depth = np.exp(random.normal(0, 0.7, (60, 1)))
    return frame(
        random.poisson(depth * np.exp(random.normal(5, 1, genes) + random.normal(0, 0.3, (60, genes))))
    )


def test_stray_reads_are_no_gene_in_deep_samples_but_count_in_shallow_ones(random, caplog):
    table = counts(random, 200).assign(faint=random.poisson(1, 60))
    assert "faint" in clean_samples(table, ["faint"]).values
    table.iloc[:, :200] *= 1000
    assert "faint" not in clean_samples(table, ["faint"]).values
    assert "1 listed gene as hardly expressed: faint" in caplog.text


def test_depth_does_not_correlate_independent_counts(random, caplog):
    table = counts(random, 200)
    assert np.median(np.log1p(table).corr()) > 0.7
    assert abs(np.median(clean_table(table).corr())) < 0.03
    assert "relative depth" in caplog.text and "log2" in caplog.text


def test_cleaning_twice_changes_nothing(random):
    once = clean_table(counts(random, 200))
    pd.testing.assert_frame_equal(clean_table(once), once)


def test_a_few_genes_of_counts_need_a_choice(random):
    table = counts(random, 20) + 1
    with pytest.raises(InputError, match="raw counts, but 20 genes are too few"):
        on_log_scale(table)
    pd.testing.assert_frame_equal(on_log_scale(table, "log"), np.log2(table))
    assert on_log_scale(table, "none") is table


def test_a_sample_without_counts_is_named(random):
    table = counts(random, 200)
    table.loc[7] = 0
    with pytest.raises(InputError, match="Nothing was counted in 7"):
        on_log_scale(table)


def test_intensities_are_logged(random):
    logs = frame(random.normal(random.uniform(4, 12, 20), 0.5, (30, 20)))
    pd.testing.assert_frame_equal(on_log_scale(2**logs), logs)


def test_intensities_below_the_background_keep_their_order(random):
    table = 2 ** frame(random.normal(random.uniform(4, 13, 50), 0.5, (30, 50))) - 60
    scaled = on_log_scale(table)
    pd.testing.assert_frame_equal(scaled.rank(), table.rank())
    np.testing.assert_allclose(scaled[table > 2000], np.log2(table[table > 2000]), atol=0.01)


@pytest.mark.parametrize(
    "draw",
    [
        lambda random: random.uniform(0, 1, (30, 200)),
        lambda random: random.normal(0, 1, (30, 200)),
        lambda random: random.normal(0, 5000, (30, 200)),
        lambda random: random.normal(1000, 1, (30, 200)),
        lambda random: random.uniform(15, 40, (30, 200)),
        lambda random: random.uniform(0, 1, (30, 10)) * ([1] * 9 + [1e6]),
        lambda random: random.normal(8, 1, (100, 20)) * 10 ** random.uniform(-3, 3, 20),
    ],
    ids=[
        "shares",
        "log ratios",
        "centred",
        "shifted",
        "qPCR cycles",
        "one gene in other units",
        "each in its own",
    ],
)
def test_other_scales_are_untouched(random, draw):
    table = frame(draw(random))
    assert on_log_scale(table) is table


def test_every_change_is_reported(random, caplog):
    table = frame(random.normal(size=(20, 8)))
    table["G0"] = 0.1
    table.loc[2:, "G1"] = 0
    table.loc[:9, "G2"] = np.nan
    table.loc[0, "G3"] = np.nan
    table.loc[19] = np.nan
    cleaned = clean_table(table)
    assert cleaned.shape == (19, 5)
    assert cleaned.loc[0, "G3"] == table["G3"].median()
    assert caplog.messages == [
        "Dropped 1 sample with most values missing: 19.",
        "Dropped 1 gene with over 20% of values missing: G2.",
        "Dropped 2 genes as constant or mostly zero: G0, G1.",
        "Filled 1 missing value with the gene's median, in G3.",
    ]


def test_of_identical_genes_the_regulator_stays(random, caplog):
    table = frame(random.normal(size=(20, 2))).assign(TF=lambda table: 2 * table["G0"] + 1)
    assert list(clean_samples(table, ["TF"]).values) == ["G1", "TF"]
    assert "G0 (see TF)" in caplog.text


def test_counts_that_stay_small_are_counts_and_codes_are_not(random):
    assert clean_samples(frame(random.poisson(2, (30, 120)))).transform == "counts"
    assert clean_samples(frame(random.binomial(2, 0.3, (30, 120)))).transform == "none"


def test_copies_of_a_sample_count_once_unless_they_may_be_chance(random, caplog):
    table = frame(random.normal(size=(20, 6)))
    pd.testing.assert_frame_equal(clean_table(pd.concat([table, table.head(3)], ignore_index=True)), table)
    assert "3 samples as exact copies: 20 (of 0), 21 (of 1), 22 (of 2)" in caplog.text
    assert clean_samples(frame(random.binomial(1, 0.5, (40, 4)))).kept.all()


def test_each_listed_gene_that_is_dropped_is_named_and_a_marker_survives(random, caplog):
    table = frame(random.normal(size=(64, 40)) * (np.arange(40) > 30))
    table.loc[:7, "G0"] = random.uniform(1, 2, 8)
    assert "G0" in clean_samples(table).values
    regulators = [f"G{number}" for number in range(10, 20)]
    assert set(clean_samples(table, [*regulators, "G35"]).roles.dropped) > set(regulators)
    assert f"Dropped 10 listed genes as constant or mostly zero: {', '.join(regulators)}." in caplog.messages


def test_top_keeps_the_most_variable_targets_and_every_listed_regulator(random):
    table = frame(random.normal(size=(200, 5)) * [1, 8, 2, 4, 0.5])
    cleaned = clean_samples(table, ["G4"], top=2)
    assert cleaned.roles.among(cleaned.values.columns) == (["G4"], ["G1", "G3"])


def test_ensembl_ids_match_with_and_without_a_version(random):
    table = frame(random.normal(size=(20, 2))).set_axis(["ENSG00000141510.17", "ENSG00000136997"], axis=1)
    assert clean_samples(table, ["ENSG00000141510", "ENSG00000136997.21"]).roles.regulators == sorted(table)
