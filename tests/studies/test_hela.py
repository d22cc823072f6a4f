import numpy as np
import pandas as pd
import pytest

from stablegrn.errors import InputError
from stablegrn.studies.rajapakse.hela import fit_panel, perturbed_runs
from stablegrn.studies.rajapakse.hela_networks import both_networks, hub_table
from stablegrn.studies.rajapakse.simulator import draw_network, simulate_series
from stablegrn.studies.rajapakse.whitfield import (
    HOURS,
    choose_panel,
    own_panel,
    random_panel,
    read_genes,
    read_whole_table,
)
from stablegrn.studies.summary import edge_stability, summarise_networks


def test_the_real_panel(public):
    table = public("filt0.9Data.txt")
    genes = read_genes(table, public("witfildCommG50.txt"))
    panel = choose_panel(genes, public("CellCycleGeneList_1134.txt"))
    assert (genes.shape, panel.shape, list(panel.index)) == ((47, 1025), (47, 91), list(range(47)))
    assert {"IL6", "MYC", "THBS1"} <= set(panel)
    drawn = [
        set(random_panel(genes, public("CellCycleGeneList_1134.txt"), 91, 0, draw)) for draw in (1, 2, 3)
    ]
    assert all(len(one) == 91 and set(panel.columns[:8]) <= one for one in drawn)
    assert len(drawn[0] & drawn[1]) < 25 < len(drawn[0] & drawn[2]) < 60  # 207 of 1,025 genes are periodic
    symbols = pd.read_csv(public("witfildCommG50.txt"), sep="\t")
    clones = pd.read_csv(table, sep="\t").loc[symbols.query("GeneSymbol == 'MXI1'")["CloneID"]]
    assert genes.loc[0, "MXI1"] == pytest.approx(clones[["X0", "X0.1"]].to_numpy().mean())
    assert list(own_panel(genes, ["myc", "IL6"])) == ["MYC", "IL6"]
    with pytest.raises(InputError, match="lacks TP53"):
        own_panel(genes, ["MYC", "TP53"])


def test_the_whole_table_in_its_described_layout(tmp_path):
    def write(hours):
        rows = [["UID", "NAME", *[""] * 50, *hours, "", 0]]
        for name, block in [
            ('1 AAA 5" end', range(48)),
            ("2 AAA", range(2, 50)),
            ("3 BBB", [""] * 48),
            ("4 ESTs", range(48)),
        ]:
            rows.append(["id", name, *[9] * 50, *block, "", 9])
        (tmp_path / "all5.txt").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
        return tmp_path / "all5.txt"

    assert read_whole_table(write(HOURS)).to_dict("list") == {"AAA": [1.5, *range(3, 49)]}
    with pytest.raises(InputError, match="columns 53 to 100"):
        read_whole_table(write(range(48)))


def test_faint_noise_keeps_a_strong_network_and_loud_noise_loses_it():
    rng = np.random.default_rng(3)
    truth = draw_network(rng, 6)
    panel = pd.DataFrame(simulate_series(rng, truth, 200), columns=["MYC", *"BCDEF"])
    edges, _ = fit_panel(panel, "lasso")
    repeats = perturbed_runs(0, range(4), panel, edges, 1e-3, "lasso", [1e-12, 4])
    by, chosen = ["snr", "method", "test"], "test == 'textbook'"
    runs, found, edges = repeats.runs.query(chosen), repeats.edges.query(chosen), edges.query(chosen)
    means = summarise_networks(runs, found, by).set_index(["measure", "snr"])["mean"]
    assert means["f_measure", 4] == means["stability", 4] == 1
    assert means["f_measure", 1e-12] < 0.2
    stability = edge_stability(runs, found, by).query("snr == 4")
    hubs = hub_table(list(panel), both_networks(edges, stability)).set_index("gene")
    assert hubs.loc["MYC", "stable_edges"] == np.count_nonzero(truth[0])
    assert np.isnan(hubs.loc["TP53", "stable_edges"])


def test_runs_without_edges_count_towards_stability():
    runs = pd.DataFrame({"cell": 1, "run": range(4), "edges": [1, 1, 0, 0]})
    edges = pd.DataFrame({"cell": 1, "run": [0, 1], "regulator": "A", "target": "B", "coefficient": [1, 3]})
    means = summarise_networks(runs, edges, ["cell"]).set_index("measure")["mean"]
    assert means[["stability", "overlap"]].tolist() == pytest.approx([2 / 6, 1 / 6])
    assert edge_stability(runs, edges, ["cell"])[["coefficient", "stability"]].values.tolist() == [[2, 2 / 4]]
