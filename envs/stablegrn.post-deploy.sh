#!/usr/bin/env bash
# Install the pinned packages, and link the very library that the workflow was started with.
set -euo pipefail
python="$CONDA_PREFIX/bin/python"
"$python" -m pip install --quiet --requirement "$STABLEGRN_PINS"
ln -sfn "$STABLEGRN_LIBRARY" "$("$python" -c 'import site; print(site.getsitepackages()[0])')/stablegrn"
