# The environment of every rule under `--sdm conda`. stablegrn.post-deploy.sh then installs pins.txt into
# it, so that the versions are listed in one place.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
