"""Time stablegrn, and print Markdown tables.

    python benchmarks/run.py peers --adelie PYTHON    against glmnet, adelie and scikit-learn, on one core
    python benchmarks/run.py scale                    large networks, two threads, and growth

glmnet needs R with the packages glmnet and jsonlite. adelie needs numpy < 2, so it runs in an environment of
its own: `python -m venv DIR && DIR/bin/pip install adelie "numpy<2"`. HeLa rows need the public data.
"""

import argparse
import os
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["peers", "scale"])
    parser.add_argument("--adelie", metavar="PYTHON", help="an interpreter that can import adelie")
    parser.add_argument("--data", type=Path, default=os.environ.get("STABLEGRN_DATA", "resources/downloads"))
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--genes", type=int, default=2, help="target genes of each size, for `peers`")
    options = parser.parse_args()

    # Before numpy loads, here and in every child process.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    import against_peers
    import scale

    if options.part == "peers":
        against_peers.report(options.data, options.seed, options.genes, options.adelie)
    else:
        scale.report(options.data, options.seed)


if __name__ == "__main__":
    main()
