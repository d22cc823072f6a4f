from adapter import open_log

from stablegrn.studies.beyond.calibration import calibration
from stablegrn.tables import write_table

open_log(snakemake)
scenarios = calibration(**snakemake.params.design)
write_table(scenarios, snakemake.output.scenarios)
ranges = scenarios.groupby(["measure", "method"])["value"].agg(scenarios="size", least="min", greatest="max")
write_table(ranges.reset_index(), snakemake.output.ranges)
