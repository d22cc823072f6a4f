"""Influences that samples share: batches, cell mixtures, subjects. docs/bayes.md has the method."""
