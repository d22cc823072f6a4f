"""One gene's 10 x 100 grid, tuned by leave-one-out: stablegrn and each peer on the same data and grid.

Each peer is a process that reads tasks as JSON and writes, for each, its processor seconds (without
start-up), its choice and its coefficients. Peers follow one warm-started path for each fold and mixing
value, at their default tolerances. All tools run on one core, one after another.
"""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from workloads import has_hela, hela, print_header, print_row, scale_free

from stablegrn.methods.loo.solver import Solver, checked_mixes, penalty_path
from stablegrn.methods.loo.state import lay_out
from stablegrn.prepare.scaling import standardise
from stablegrn.seeds import generator

MIXES = checked_mixes(np.arange(1, 11) / 10)
SIZES = [(10, 30), (50, 50), (100, 30), (100, 70)]
UNTUNED_SIZES = [(30, 20), (200, 24)]  # no setting of the solver was chosen on these
PEERS = Path(__file__).parent / "peers"
OURS = "stablegrn"


def report(data, seed, genes, adelie):
    commands = peer_commands(adelie)
    problems = {f"{p} x {n}": scale_free(seed, p, n) for p, n in SIZES}
    if has_hela(data):
        problems["HeLa, 91 x 47"] = hela(data, "panel")
    headline = list(problems)
    problems |= {f"{p} x {n}, untuned": scale_free(seed, p, n) for p, n in UNTUNED_SIZES}

    title = f"Processor milliseconds for one gene (the mean of {genes}), 10 x 100 grid, one core"
    print_header(title, "Genes x time points", OURS, *commands, f"Fastest peer / {OURS}")
    ratios, agreements = {}, {peer: [] for peer in commands}
    for name, problem in problems.items():
        ratios[name] = race(name, make_tasks(problem, seed, genes), commands, agreements)
    mean = np.exp(np.mean([np.log(ratios[name]) for name in headline]))
    print("\n~ marks a peer too slow to finish every gene: its time is estimated from the folds that it did.")
    print(f"Geometric mean of the first {len(headline)} ratios: {mean:.0f}.")
    print(f"Least of all: {min(ratios.values()):.0f}.")
    print_agreement(agreements)


def race(name, tasks, commands, agreements):
    """Print one row, add to `agreements`, and return the fastest peer's time over ours."""
    solve(tasks[0])  # loads the compiled code
    ours = [solve(task) for task in tasks]
    cells, fastest = [], np.inf
    for peer, command in commands.items():
        theirs = ask(command, tasks)
        finished = [trio for trio in zip(tasks, ours, theirs, strict=True) if "coefficient" in trio[2]]
        agreements[peer] += [compare(*trio) for trio in finished]
        cells.append("~" * (len(finished) < len(tasks)) + f"{milliseconds(theirs):,.0f}")
        fastest = min(fastest, milliseconds(theirs))
    ratio = fastest / milliseconds(ours)
    print_row(name, f"{milliseconds(ours):.1f}", *cells, f"{ratio:.0f}")
    return ratio


def milliseconds(answers):
    return 1000 * np.mean([answer["seconds"] for answer in answers])


def peer_commands(adelie):
    commands = {"scikit-learn": [sys.executable, PEERS / "with_sklearn.py"]}
    if adelie:
        commands["adelie"] = [adelie, PEERS / "with_adelie.py"]
    else:
        print("adelie is not run: --adelie was not given.")
    if shutil.which("Rscript"):
        commands["glmnet"] = ["Rscript", PEERS / "with_glmnet.R"]
    else:
        print("glmnet is not run: Rscript was not found.")
    return commands


def make_tasks(problem, seed, genes):
    x, y = (standardise(values, True).values for values in (problem.x, problem.y))
    tasks = []
    for target in generator(seed, "benchmark targets").permutation(y.shape[1])[:genes]:
        path = penalty_path(y[:, target] @ x, len(x))
        tasks.append({"x": x, "y": y[:, target], "mixes": MIXES, "penalties": path / MIXES[:, None]})
    return tasks


def solve(task):
    start = time.process_time()
    tuned = Solver(lay_out(task["x"], MIXES), MIXES, True).tune(task["y"])
    seconds = time.process_time() - start
    mix = int(np.argmin(np.abs(MIXES - tuned.mix)))
    penalty = int(np.argmin(np.abs(task["penalties"][mix] - tuned.penalty)))
    return {"seconds": seconds, "mix": mix, "penalty": penalty, "coefficient": tuned.coefficient}


def ask(command, tasks):
    text = json.dumps(tasks, default=np.ndarray.tolist)
    return json.loads(
        subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    )


def compare(task, ours, theirs):
    """Return: is the grid point the same, are the edges, their overlap, and the peer's excess error."""
    errors = Solver(lay_out(task["x"], MIXES), MIXES, True).tune(task["y"], prune=False).errors
    our_point, their_point = ((answer["mix"], answer["penalty"]) for answer in (ours, theirs))
    our_edges, their_edges = (np.abs(answer["coefficient"]) > 1e-10 for answer in (ours, theirs))
    overlap = 1 - np.sum(our_edges ^ their_edges) / max(our_edges.sum() + their_edges.sum(), 1)
    return our_point == their_point, overlap == 1, overlap, errors[their_point] / errors[our_point] - 1


def print_agreement(agreements):
    columns = [
        "Same grid point",
        "Same edges",
        "Mean overlap of edges",
        "Exact error of its choice over ours",
    ]
    print_header("Agreement with stablegrn (an edge is a non-zero coefficient)", "Peer", *columns)
    for peer, rows in agreements.items():
        if not rows:
            continue
        point, edges, overlap, excess = np.array(rows).T
        counts = (f"{same.sum():.0f} of {len(rows)}" for same in (point, edges))
        print_row(peer, *counts, f"{overlap.mean():.3f}", f"{excess.min():+.3%} to {excess.max():+.3%}")
