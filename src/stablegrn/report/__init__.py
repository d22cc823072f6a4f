"""The last stage: verdicts, figures and provenance on one self-contained page."""
