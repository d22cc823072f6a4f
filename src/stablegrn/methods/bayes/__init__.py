"""Sparse Bayesian regression over the whole network. The model and the sampler are in docs/bayes.md."""

from stablegrn.methods.bayes.method import start_bayes

__all__ = ["start_bayes"]
