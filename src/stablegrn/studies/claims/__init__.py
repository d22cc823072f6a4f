"""The papers' checkable statements, one module a study. Each module lists its `CLAIMS`."""
