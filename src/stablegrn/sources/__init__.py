"""Stage 1: where data comes from, by download or by simulation."""
