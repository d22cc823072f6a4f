"""Whether the static methods' p-values can be trusted, and what their robustness costs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from stablegrn.arrays import Floats
from stablegrn.methods.fit import Fit
from stablegrn.methods.registry import fit_network
from stablegrn.methods.run import Run
from stablegrn.metrics.accuracy import Counts
from stablegrn.prepare.problem import Problem
from stablegrn.seeds import generator
from stablegrn.studies.fang.simulator import NoisyData, simulate_noise

METHODS = ("robust", "ols", "awte")
REGULATORS = 5
TARGETS = 25  # of one simulated network; they share its regulators
LEVEL = 0.05

SKEW_SAMPLES = (40, 100, 400, 1600)
SKEW_STRENGTHS = (0.05, 0.1, 0.2, 0.35, 0.6, 1.0)

Noise = Callable[[np.random.Generator, tuple[int, int]], Floats]
NOISES: dict[str, Noise] = {  # each has mean 0 and variance 1
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "heavy-tailed": lambda rng, shape: rng.standard_t(3, shape) / np.sqrt(3),
    "skewed": lambda rng, shape: (rng.standard_normal(shape) ** 2 - 1) / np.sqrt(2),
}


@dataclass(frozen=True)
class Scenario:
    """Independent normal regulators. The noise's standard deviation is exp(`strength` x the first one).

    The first regulator never moves a target's mean. Each other does so with probability 0.4.
    """

    noise: str
    samples: int
    strength: float = 0.0

    @property
    def name(self) -> str:
        return f"{self.noise} noise" + (f", spread {self.strength:g}" if self.strength else "")

    def draw(self, rng: np.random.Generator) -> NoisyData:
        x = rng.standard_normal((self.samples, REGULATORS))
        truth = rng.uniform(3, 6, (TARGETS, REGULATORS)) / np.sqrt(self.samples)  # found often, not always
        truth *= rng.choice([-1, 0, 1], truth.shape, p=[0.2, 0.6, 0.2])
        truth[:, 0] = 0
        noise = np.exp(self.strength * x[:, :1]) * NOISES[self.noise](rng, (self.samples, TARGETS))
        return NoisyData(x, x @ truth.T + noise, truth)


@dataclass(frozen=True)
class PaperScenario:
    """The noise simulation of Fang et al., at noise level 1."""

    samples: int
    name: str = "noise of Fang et al."
    strength: float = 0.0

    def draw(self, rng: np.random.Generator) -> NoisyData:
        return simulate_noise(rng, self.samples, 1, TARGETS)


SCENARIOS: tuple[Scenario | PaperScenario, ...] = (
    *(Scenario(noise, samples) for noise in NOISES for samples in (40, 100, 400)),
    *(Scenario(noise, samples, 0.5) for noise in ("normal", "heavy-tailed") for samples in (40, 100, 400)),
    *(Scenario("skewed", samples, strength) for samples in SKEW_SAMPLES for strength in SKEW_STRENGTHS),
    PaperScenario(400),
)


def calibration(seed: int, runs: int) -> pd.DataFrame:
    """Measure each method in each scenario, on one network of 25 targets for every 10 `runs`.

    The columns are scenario, samples, method, measure, value and standard_error. The measures are:

    - `null_rate`: the share of absent edges with p < 0.05.
    - `spread_null_rate`: the same for the regulator that sets the spread, where there is one.
    - `fdr` and `power`: the share of selected edges that are false, and of true edges that are selected.
    - `relative_error`: the sum of absolute errors in the coefficients, over that of least squares.

    Standard errors come from the variation between networks.
    """
    networks = max(runs // 10, 2)
    rows = [row for scenario in SCENARIOS for row in _summarise(scenario, seed, networks)]
    return pd.DataFrame(rows, columns=["scenario", "samples", "method", "measure", "value", "standard_error"])


def _summarise(
    scenario: Scenario | PaperScenario, seed: int, networks: int
) -> Iterator[tuple[str, int, str, str, float, float]]:
    measured: dict[str, list[dict[str, float]]] = {method: [] for method in METHODS}
    for network in range(networks):
        data = scenario.draw(generator(seed, "calibration", scenario.name, scenario.samples, network))
        for method in METHODS:
            measured[method].append(_measure(_fit(data, method), data.truth, scenario.strength > 0))

    baseline = pd.DataFrame(measured["ols"])["error"]
    for method in METHODS:
        table = pd.DataFrame(measured[method])
        error = table.pop("error")
        ratio = error.mean() / baseline.mean()
        table["relative_error"] = ratio + (error - ratio * baseline) / baseline.mean()  # the delta method
        for measure, values in table.items():
            yield scenario.name, scenario.samples, method, str(measure), values.mean(), values.sem()


def _fit(data: NoisyData, method: str) -> Fit:
    regulators = [f"x{index}" for index in range(data.x.shape[1])]
    targets = [f"y{index}" for index in range(data.y.shape[1])]
    options = {"common": regulators[-1]} if method == "awte" else {}
    return fit_network(Problem(data.x, data.y, regulators, targets), method, Run(), **options)


def _measure(fit: Fit, truth: Floats, unequal_spread: bool) -> dict[str, float]:
    assert fit.p_value is not None
    rejected = fit.p_value < LEVEL
    counts = Counts.of(fit.selected, truth != 0)
    return {
        "null_rate": rejected[truth == 0].mean(),
        **({"spread_null_rate": rejected[:, 0].mean()} if unequal_spread else {}),
        "fdr": counts.fdr,
        "power": counts.recall,
        "error": np.abs(fit.coefficient - truth).sum(),
    }
