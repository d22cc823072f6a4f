"""The experiments: each one drives stages 1 to 4 and returns tables."""
