from adapter import load, open_log, save

open_log(snakemake)
plan, _ = load(snakemake.input.plan)
part = plan.on(snakemake.threads).part(int(snakemake.wildcards.number) - 1, int(snakemake.wildcards.jobs))
save(part, snakemake.output[0])
