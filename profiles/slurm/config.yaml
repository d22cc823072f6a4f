# snakemake --profile profiles/slurm [--default-resources slurm_partition=NAME slurm_account=NAME]
executor: slurm
jobs: 100
local-cores: 2 # downloads, summaries and figures stay on the submitting host
retries: 2 # each with more memory and time
latency-wait: 60 # seconds for a shared file system to show a job's output
