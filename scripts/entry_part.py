from adapter import load, open_log, save

open_log(snakemake)
plan, _ = load(snakemake.input.plan)
number, count = int(snakemake.wildcards["number"]), int(snakemake.wildcards["count"])
save(plan.on(snakemake.threads).part(number - 1, count), snakemake.output[0])
