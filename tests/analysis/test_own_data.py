import numpy as np
import pandas as pd
import pytest

from stablegrn.analysis.request import NetworkRequest
from stablegrn.analysis.signature import follow_up, signature_survival
from stablegrn.errors import InputError

TEST = {"seed": 0, "folds": 3, "permutations": 19}


@pytest.fixture
def request_with(tmp_path):
    """120 samples in which A drives B in one group only, and shortens life."""

    def make(**columns):
        rng = np.random.default_rng(0)
        table = pd.DataFrame(rng.normal(size=(120, 3)), [f"S{i}" for i in range(120)], list("ABC"))
        table["B"] += 2 * table["A"] * (np.arange(120) < 70)
        sheet = {
            "kind": ["on"] * 69 + ["ON "] + ["off"] * 50,
            "years": rng.exponential(np.exp(-table["A"])),
            "died": 1,
        }
        table.rename_axis("sample").to_csv(tmp_path / "table.csv")
        pd.DataFrame(sheet | columns, table.index).rename_axis("sample").to_csv(tmp_path / "sheet.csv")
        return NetworkRequest(
            tables=[tmp_path / "table.csv"], samples=tmp_path / "sheet.csv", regulators=["A"]
        )

    return make


def test_survival_of_a_signature(request_with):
    row = signature_survival(request_with(died="Dead"), ["a"], "years", "died", "kind", **TEST).iloc[0]
    assert (row["signature"], row["deaths"], row["permutation_p"]) == ("A", 120, 0.05)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"died": [1] * 9 + [0] * 111}, "Too few deaths: there are 9"),
        ({"died": [1, 2] * 60}, "'2' for S1"),
        ({"years": [1.0] * 119 + [-1]}, "negative or infinite for S119"),
        ({"years": ["1"] * 119 + ["long"]}, "'long' for S119"),
    ],
)
def test_unusable_follow_up(request_with, columns, message):
    with pytest.raises(InputError, match=message):
        follow_up(request_with(**columns).datasets[0].samples, "years", "died")
