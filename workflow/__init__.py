"""The Python that the rules import. It runs while Snakemake plans, never inside a job."""
