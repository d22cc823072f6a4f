"""Regression that adapts to skewed, heavy-tailed noise and estimates the effect on the mean.

docs/static-methods.md has the algorithm, its guards and its limits.
"""

from stablegrn.methods.robust.method import fit_robust

__all__ = ["fit_robust"]
