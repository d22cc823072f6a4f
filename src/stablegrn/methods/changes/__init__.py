"""Test each edge for a difference between groups of samples. The model is in docs/compare.md."""
