# Download the files that are absent from the data folder.


# It succeeds even if a download fails, so that the verdicts and the report can be made without it.
checkpoint download:
    output:
        touch(f"{ATTEMPTS}/{{dataset}}"),
    log:
        f"{LOGS}/download/{{dataset}}.log",
    priority: 1
    localrule: True
    conda:
        ENV
    params:
        sources=lambda wildcards: [asdict(source) for source in absent(wildcards.dataset)],
        folder=lambda wildcards: DATA,
        download=config["download"],
    script:
        "../../scripts/download.py"
