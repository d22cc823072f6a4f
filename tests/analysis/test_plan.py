import pickle
from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from planted import named, regulators_of, regulons

from stablegrn.analysis.plan import Plan
from stablegrn.methods import run
from stablegrn.prepare.regressions import dynamic_problem, static_problem

TABLE = regulons(np.random.default_rng(0), factors=1)[0]
SERIES = named(np.random.default_rng(1).normal(size=(14, 140)).cumsum(axis=0), 10, range(14))
STATIC = partial(static_problem, TABLE, regulators_of(TABLE), None, None, "auto")
DYNAMIC = partial(dynamic_problem, [SERIES], regulators_of(SERIES), None, None, "auto")


@pytest.mark.parametrize(("build", "method"), [(STATIC, "bayes"), (DYNAMIC, "bayes"), (STATIC, "robust")])
def test_the_result_is_the_same_in_any_number_of_parts(build, method):
    copy = partial(pickle.loads, pickle.dumps(plan := Plan.of(build, method, stability=2, threads=1)))
    whole = plan.result()
    for count in (2, 5):
        joined = copy().result([copy().on(2).part(number, count) for number in range(count)])
        pd.testing.assert_frame_equal(joined.edges, whole.edges, check_exact=True)
        assert joined.diagnostics == whole.diagnostics


def test_a_log_is_told_the_time_left_now_and_then(monkeypatch, capsys):
    monkeypatch.setattr(run, "time", SimpleNamespace(monotonic=iter(range(0, 100, 10)).__next__))
    assert run.Run(progress=True).map(abs, [-1, 2, -3, 4, 5], "Work") == [1, 2, 3, 4, 5]
    assert capsys.readouterr().err == "Work: 40% done, about 00:30 left.\nWork: 80% done, about 00:10 left.\n"
