"""Measure stablegrn's accuracy and speed, and print Markdown tables.

Each peer runs in an environment of its own, whose interpreter you give. One that is not given is left out.
docs/beyond.md and docs/performance.md say how to install them.
"""

import argparse
import logging
import os
from pathlib import Path

PEERS = ["GRNBoost2", "PORTIA", "Inferelator"]


def parse():
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--data", type=Path, default=os.environ.get("STABLEGRN_DATA", "resources/downloads"))
    common.add_argument("--seed", type=int, default=2027)
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)

    accuracy = parts.add_parser("accuracy", parents=[common], help=f"known edges, beside {', '.join(PEERS)}")
    accuracy.add_argument(
        "--results",
        type=Path,
        default="results/accuracy",
        help="keeps a folder for each method; delete one to run that method again",
    )
    accuracy.add_argument("--converted", type=Path, help="the folder of E. coli, yeast, DREAM3 and DREAM5")
    for peer in PEERS:
        accuracy.add_argument(f"--{peer.lower()}", dest=peer, metavar="PYTHON")

    scale = parts.add_parser("scale", parents=[common], help="large networks, two threads, and growth")
    for part in (accuracy, scale):
        part.add_argument("--only", default="", metavar="TEXT", help="run the rows whose name has this text")

    peers = parts.add_parser("peers", parents=[common], help="the solver beside glmnet, adelie, scikit-learn")
    peers.add_argument("--adelie", metavar="PYTHON")
    peers.add_argument("--genes", type=int, default=2, help="target genes of each size")
    return parser.parse_args()


def main() -> None:
    options = parse()
    logging.disable()
    # Before numpy loads, here and in every child process.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    import accuracy
    import against_peers
    import commands
    import scale
    from contenders import Results

    if options.part == "accuracy":
        results = Results(options.results, {peer: getattr(options, peer) for peer in PEERS})
        accuracy.report(options.data, options.converted, options.seed, results, options.only)
    elif options.part == "scale":
        if not options.only:
            scale.report(options.data, options.seed)
        commands.report(options.data, options.seed, options.only)  # last: it raises the peak memory
    else:
        against_peers.report(options.data, options.seed, options.genes, options.adelie)


if __name__ == "__main__":
    main()
