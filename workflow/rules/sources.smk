"""Download the files that are absent from the data folder."""


checkpoint download:
    """It succeeds even if a download fails, so that the verdicts and the report can be made without it."""
    localrule: True
    output:
        touch(f"{ATTEMPTS}/{{dataset}}"),
    log:
        f"{LOGS}/download/{{dataset}}.log",
    params:
        sources=lambda wildcards: [asdict(source) for source in absent(wildcards.dataset)],
        folder=lambda wildcards: DATA,
        download=config["download"],
    priority: 1
    conda:
        ENV
    script:
        "../../scripts/download.py"
