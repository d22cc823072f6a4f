import numpy as np
import pytest

from stablegrn.seeds import generator
from stablegrn.studies.fang.simulator import simulate_noise
from stablegrn.studies.rajapakse.simulator import draw_network, power_law_exponent, simulate_series


def test_streams_follow_identity_by_value():
    assert generator(1, "a", 2).random() == generator(1, "a", np.float64(2)).random()
    assert len({generator(*key).random() for key in [(1, "a", 2), (2, "a", 2), (1, "a", 3), (1, "a2")]}) == 4


@pytest.mark.parametrize("family", ["chi-square", "log-normal", "uniform"])
@pytest.mark.parametrize("level", [1, 2])
def test_noise_has_the_moments_of_the_model(family, level):
    data = simulate_noise(generator(0, "moments"), 200_000, level, family=family)
    wave = (1 - 2j) ** (-level / 2)  # E exp(iv) for a chi-square v
    mean = (level + wave.real) * data.truth.sum(axis=1) + level * (level + 2) + 2 * wave.imag
    noise = data.y - data.x @ data.truth.T
    np.testing.assert_allclose(noise.mean(axis=0), mean, atol=0.2)
    shared = 2 * level + (1 + ((1 - 4j) ** (-level / 2)).real) / 2 - wave.real**2
    between = ~np.eye(5, dtype=bool)
    np.testing.assert_allclose(
        np.cov(noise.T)[between], (shared * data.truth @ data.truth.T)[between], atol=3
    )
    assert np.corrcoef(data.x.T)[0, -1] == pytest.approx(1.5 / np.hypot(1, 1.5), abs=0.01)


def test_two_groups_are_independent():
    correlation = np.corrcoef(simulate_noise(generator(0, "groups"), 20_000, 1, groups=2).x.T)
    assert np.abs(correlation[:5, 5:]).max() < 0.03
    assert min(correlation[:5, :5].min(), correlation[5:, 5:].min()) > 0.6


@pytest.mark.parametrize("links", [1, 2])
def test_each_new_gene_regulates_earlier_ones(links):
    network = draw_network(generator(0, "network"), 20, links=links)
    assert not np.tril(network).any()
    assert np.count_nonzero(network, axis=0).tolist() == [min(gene, links) for gene in range(20)]
    assert 0.8 <= np.abs(network[network != 0]).min() <= np.abs(network).max() <= 1
    assert abs(np.sign(network).sum()) <= 1
    np.testing.assert_array_equal(draw_network(generator(0, "network"), 20, "regulators", links), network.T)


def test_exponent_recovers_a_zipf_law():
    degrees = generator(0, "zipf").zipf(2.5, 3000).clip(max=1000)

    class Degrees:  # a graph of which only the degrees matter
        def sum(self, axis):
            return degrees * axis

    assert power_law_exponent(Degrees()) == pytest.approx(2.5, abs=0.1)


def test_series_follows_its_network():
    network = draw_network(generator(1, "network"), 6)
    series = simulate_series(generator(1, "series"), network, 5000)
    assert ((series[0] >= 10) & (series[0] <= 15)).all()
    np.testing.assert_allclose(np.linalg.lstsq(series[:-1], series[1:])[0].T, network, atol=0.06)
