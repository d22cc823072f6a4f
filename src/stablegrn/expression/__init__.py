"""Stage 2: files become expression tables of samples x genes."""
