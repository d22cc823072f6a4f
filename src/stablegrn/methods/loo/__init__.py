"""The elastic net, tuned by exact leave-one-out without refitting. docs/solver.md has the derivation."""
