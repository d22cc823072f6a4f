"""Tables become the regressions that a method fits."""
