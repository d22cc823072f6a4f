# Snakemake applies this profile to every run, on top of any other.
keep-going: true # one failed job does not stop the others
rerun-incomplete: true # what a killed run left half done is made again
show-failed-logs: true
scheduler: greedy # the jobs are alike, so an optimal schedule would only cost time
