# snakemake --profile profiles/cluster, for a scheduler other than SLURM. Edit the submit command for yours:
# this one is for PBS, and docs/clusters.md has others.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -N {rule} -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=$(({resources.runtime} * 60))
cluster-generic-cancel-cmd: qdel
jobs: 100
local-cores: 2
retries: 2
latency-wait: 60
