from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg

from stablegrn.figures.network import MOST_GENES, draw_network, draw_networks
from stablegrn.figures.style import save_figure


def random_edges(genes, count):
    rng = np.random.default_rng(0)
    pairs = pd.DataFrame(rng.choice(genes, (count, 2)), columns=["regulator", "target"]).drop_duplicates()
    return pairs.assign(coefficient=rng.normal(size=len(pairs)), score=rng.random(len(pairs)), selected=True)


def names(axes):
    return {text.get_text(): text for text in axes.texts if text.get_text()}


def test_names_never_overlap_and_keep_their_places():
    edges = random_edges([f"KIAA{index:04d}" for index in range(91)], 150)
    figure = draw_networks({"all": edges, "few": edges.head(5)}, "title")
    FigureCanvasAgg(figure).draw()
    left, right = map(names, figure.axes)
    assert {name: text.get_position() for name, text in left.items()} == {
        name: text.get_position() for name, text in right.items()
    }
    boxes = [text.get_bbox_patch().get_window_extent() for text in left.values()]
    assert len(boxes) > 80
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_large_network_says_that_it_is_cut():
    (axes,) = draw_network(random_edges([f"G{index}" for index in range(2000)], 600), "title").axes
    assert len(names(axes)) in (MOST_GENES - 1, MOST_GENES)
    assert axes.get_title().startswith("The best of 600 selected edges")


def test_names_stay_text(tmp_path):
    figure = draw_network(random_edges([r"$\nonsense$", "<b>&", "NA"], 9), r"$\title$")
    save_figure(figure, [tmp_path / "network.svg"])
    assert r"$\nonsense$" in names(figure.axes[0])
    assert "<b>" not in (tmp_path / "network.svg").read_text()


def test_an_empty_network_says_so():
    assert "No edge was selected" in names(
        draw_network(random_edges(["A", "B"], 3).assign(selected=False), "").axes[0]
    )


def test_hubs_have_most_selected_targets_even_if_their_edges_rank_last():
    weak = pd.DataFrame({"regulator": "ESR1", "target": [f"T{index}" for index in range(121)]})
    sink = pd.DataFrame({"regulator": [f"R{index}" for index in range(200)], "target": "FOS"})
    edges = pd.concat([sink.assign(score=2), weak.assign(score=1)]).assign(coefficient=1, selected=True)
    (axes,) = draw_network(edges, "title").axes
    assert [name for name, text in names(axes).items() if text.get_weight() == "bold"] == ["ESR1"]
