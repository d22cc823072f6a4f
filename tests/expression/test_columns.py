"""Columns that are not samples, in made-up imitations of common tools' output."""

import os

import numpy as np
import pandas as pd
import pytest

from stablegrn import InputError, infer_static, read_dataset

SEEDS = range(int(os.environ.get("STABLEGRN_SEEDS", 1)))
NAMINGS = {
    "numbered": [f"{group}_{number}" for group in ("wt", "ko") for number in range(1, 6)],
    "worded": ["liver", "brain", "heart", "lung", "gut", "skin", "bone", "blood", "fat", "testis"],
}


def logs(random, genes):
    return random.normal(random.normal(8, 2, (genes, 1)), 0.6, (genes, 10))


def counts(random, genes):
    means = np.exp(random.normal(4, 2, (genes, 1)) + random.normal(0, 0.4, (genes, 10)))
    return random.poisson(means * np.exp(random.normal(0, 0.4, 10)))


def z_scores(random, genes):
    values = logs(random, genes)
    return (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)


SCALES = {
    "logs": logs,
    "counts": counts,
    "TPM": lambda random, genes: counts(random, genes) * random.uniform(0.1, 1, (genes, 1)),
    "ratios": lambda random, genes: random.normal(0, random.uniform(0.3, 1, 10), (genes, 10)),
    "z-scores": z_scores,
    "no gene means": lambda random, genes: random.normal(8, 1, (genes, 10)),
    "shares": lambda random, genes: random.beta(2, 4, (genes, 1)) * random.uniform(0.5, 1.1, (genes, 10)),
    "sparse": lambda random, genes: random.poisson(
        random.gamma(0.5, 2, (genes, 1)) * random.uniform(0.5, 2, 10)
    ),
}


def positions(random, table):
    start = random.integers(1e5, 1e8, len(table))
    size = np.exp(random.normal(7.5, 0.8, len(table))).astype(int)
    chromosome = random.choice([*map(str, range(1, 20)), "X"], len(table))
    return {"seq": chromosome, "from": start, "to": start + 9 * size, "bp": size}


def deseq2(random, table):
    change, error = random.normal(0, 1, len(table)), random.uniform(0.1, 0.6, len(table))
    p = random.uniform(size=len(table)) ** 2
    return {
        "baseMean": table.mean(axis=1),
        "log2FoldChange": change,
        "lfcSE": error,
        "stat": change / error,
    } | {
        "pvalue": p,
        "padj": np.where(p > 0.9, np.nan, p**0.5),
    }


def edger(random, table):
    t = random.normal(0, 2.5, len(table))
    p = random.uniform(size=len(table)) ** 2
    return {
        "logFC": t / 3,
        "logCPM": np.log2(table.abs().mean(axis=1) + 1) - 3,
        "F": t**2,
        "PValue": p,
        "FDR": p**0.5,
    }


def limma(random, table):
    t, p = random.normal(0, 2.5, len(table)), random.uniform(size=len(table)) ** 2
    return {
        "logFC": t / 3,
        "AveExpr": table.mean(axis=1),
        "t": t,
        "P.Value": p,
        "adj.P.Val": p**0.5,
        "B": t**2 / 2 - 6,
    }


def contrasts(random, table):
    draws = {"lfc": lambda: random.normal(0, 1, len(table)), "q": lambda: random.uniform(size=len(table))}
    return {f"{kind}_{time}h": draw() for time in (2, 6) for kind, draw in draws.items()}


EXTRAS = {
    "positions": positions,
    "DESeq2": deseq2,
    "edgeR": edger,
    "limma": limma,
    "contrasts": contrasts,
    "ids": lambda random, table: {"NCBI": random.integers(1, 1e5, len(table))},
    "clusters": lambda random, table: {"k": random.integers(1, 7, len(table))},
    "summaries": lambda random, table: {"Mittel": table.mean(axis=1), "Streuung": table.std(axis=1)},
}


def made(scale, naming, genes, seed):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(SCALES[scale](random, genes), columns=NAMINGS[naming]).round(3)
    return random, table.rename(index="G{}".format).rename_axis("gene")


@pytest.fixture
def read(tmp_path):
    def read(table, **options):
        table.round(3).to_csv(tmp_path / "a.tsv", sep="\t")
        return read_dataset(tmp_path / "a.tsv", **options)

    return read


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("scale", SCALES)
def test_real_samples_are_all_kept(read, scale, naming):
    for seed in SEEDS:
        for genes in (12, 300):
            assert list(read(made(scale, naming, genes, seed)[1]).values.index) == NAMINGS[naming]


@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize("scale", SCALES)
def test_no_other_column_passes_for_a_sample(read, scale, extra):
    """It is set aside, or else named in a question."""
    for seed in SEEDS:
        for naming in list(NAMINGS)[: 1 + len(SEEDS) // 2]:
            random, table = made(scale, naming, 150, seed)
            others = pd.DataFrame(EXTRAS[extra](random, table), table.index)
            others = others.loc[:, (others.round(3) != 0).any()]  # or it is a baseline, for all one knows
            try:
                found = read(pd.concat([table, others][:: 1 if seed % 2 else -1], axis=1)).values.index
            except InputError as error:
                assert any(f" {name}" in str(error) for name in others)
                assert not any(name in str(error) for name in table)
            else:
                assert list(found) == NAMINGS[naming]


def beside(table, **measures):
    columns = {f"{name}{tag}": measure(table[name]) for name in table for tag, measure in measures.items()}
    return pd.DataFrame(columns)


@pytest.mark.parametrize("naming", NAMINGS)
def test_p_values_calls_and_bounds_beside_each_sample(read, naming):
    random, table = made("TPM", naming, 100, 0)

    def p(signal):
        return random.uniform(size=len(signal)) / (1 + signal)

    for measures in (
        {".AVG_Signal": abs, ".Detection Pval": p},
        {"": abs, " call": lambda signal: np.where(signal > 9, "P", "A"), " p": p},
        {
            "_FPKM": abs,
            "_conf_lo": lambda x: 0.7 * x,
            "_conf_hi": lambda x: 1.3 * x + 1,
            "_status": lambda _: "OK",
        },
    ):
        np.testing.assert_array_equal(read(beside(table, **measures)).values.T, table)


@pytest.mark.parametrize(
    "other",
    [lambda x: x * np.linspace(0.3, 2, len(x)), lambda x: np.sqrt(x) / 3, lambda x: (1.4 * x).round()],
    ids=["FPKM", "error", "normalised"],
)
def test_two_measures_of_each_sample_are_a_question(read, tmp_path, other):
    table = made("counts", "numbered", 100, 0)[1]
    both = beside(table, _count=abs, _other=other)
    with pytest.raises(InputError, match=r"several measures.*wt_1_count, wt_1_other.*`sample_columns`"):
        read(both)
    (tmp_path / "sheet.txt").write_text("sample\n" + "_count\n".join(table) + "_count\n")
    for answer in (
        {"sample_columns": "*_COUNT"},
        {"ignore": ["*other"]},
        {"samples": tmp_path / "sheet.txt"},
    ):
        np.testing.assert_array_equal(read(both, **answer).values.T, table)


def test_p_values_in_a_block_or_under_one_heading(read):
    random, table = made("logs", "numbered", 100, 0)
    p = pd.DataFrame(random.uniform(size=table.shape), table.index, table.columns)
    turns = [column for name in table for column in (table[name], p[name].rename("Detection Pval"))]
    for saved in (table.join(p.add_prefix("p ")), pd.concat(turns, axis=1)):
        np.testing.assert_array_equal(read(saved).values.T, table)


def test_a_column_that_is_only_near_the_mean_is_a_question(read):
    table = made("logs", "numbered", 100, 0)[1]
    with pytest.raises(InputError, match=r"whether logCPM may count.*`ignore`"):
        read(table.assign(logCPM=np.log2((2**table).mean(axis=1))))


def test_the_means_of_groups(read):
    table = made("logs", "numbered", 100, 0)[1]
    table.insert(5, "wild", table.iloc[:, :5].mean(axis=1))
    assert read(table.assign(mutant=table.iloc[:, 6:].mean(axis=1))).aside == ["wild", "mutant"]


def test_a_shallow_library_and_a_baseline_of_zeros_are_samples(read):
    random, table = made("counts", "numbered", 300, 0)
    assert not read(table.assign(ko_5=random.binomial(table["ko_5"], 0.005))).aside
    assert not read(made("ratios", "numbered", 300, 0)[1].assign(reference=0)).aside


def test_what_the_user_says_beats_a_guess(read, tmp_path):
    table = made("logs", "numbered", 50, 0)[1].assign(Length=range(50)).rename(index={"G0": "Rep"})
    assert read(table).aside == ["Length", "Rep"]
    assert read(table, genes=["rep"], sample_columns=["*"]).values.shape == (11, 50)
    with pytest.raises(InputError, match="no column or row called 'Lenght'"):
        read(table, ignore=["Lenght"])


def test_a_gene_named_like_a_heading_is_a_gene_among_the_others(read):
    assert "Rep" in read(made("counts", "numbered", 50, 0)[1].rename(index={"G7": "Rep"})).values


def test_a_file_and_a_data_frame_lose_the_same_annotations(read):
    random, table = made("logs", "numbered", 30, 0)
    table = table.T.assign(
        visits=random.integers(1, 9, 10), RIN=table.iloc[0] + 0.1, batch=[1, 2] * 5
    ).rename_axis("sample")
    table.insert(0, "time", random.exponential(size=10).round(2))
    dataset = read(table)
    assert dataset.aside == ["time", "visits", "RIN", "batch"]
    options = {"regulators": ["G1"], "method": "ols"}
    pd.testing.assert_frame_equal(infer_static(table, **options), infer_static(dataset.values, **options))


@pytest.mark.parametrize("corner", ["sample", ""])
def test_samples_that_agree_on_the_genes_levels_tell_the_orientation(read, corner):
    table = made("logs", "worded", 100, 0)[1].rename_axis(index=None)
    for saved in (table, table.T):
        assert read(saved.rename_axis(corner)).values.shape == (10, 100)


def test_long_tables(read):
    table = made("logs", "numbered", 6, 0)[1]
    long = table.reset_index().melt("gene", var_name="library", value_name="level")
    long = long.assign(group=long["library"].str[:2], rep=long["library"].str[-1], size=long["gene"].str[1:])
    for saved in (long, long.drop(columns="library"), long.sample(frac=1, random_state=0)):
        dataset = read(saved.set_index("gene"))
        pd.testing.assert_frame_equal(
            dataset.values.T.loc[table.index, table.columns], table, check_names=False
        )
        assert dataset.samples.loc["ko_2", "group"] == "ko"
    with pytest.raises(InputError, match="one column of values; it has level, error"):
        read(long.assign(error=long["level"] / 9))
    with pytest.raises(InputError, match="line 62: a long table needs one number"):
        read(pd.concat([long, long.head(1)]).set_index("gene"))
