from adapter import open_log

from stablegrn.studies.rajapakse.hela import fit_panel
from stablegrn.tables import read_table, write_table

open_log(snakemake)
edges, fit = fit_panel(read_table(snakemake.input).set_index("time"), snakemake.wildcards.method)
write_table(edges, snakemake.output.edges)
write_table(fit, snakemake.output.fit)
