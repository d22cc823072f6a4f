"""Stage 5: saved tables become figures. Nothing here fits a model."""
