#!/usr/bin/env bash
# Install the pinned packages, and the module that finds the library.
set -euo pipefail
python="$CONDA_PREFIX/bin/python"
"$python" -m pip install --quiet --requirement "$STABLEGRN_PINS"
packages="$("$python" -c 'import site; print(site.getsitepackages()[0])')"
cp "$STABLEGRN_PINS" "$packages/pins.txt"
cp "$(dirname "$STABLEGRN_PINS")/link.py" "$packages/stablegrn.py"
