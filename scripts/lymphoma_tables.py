from adapter import open_log

from stablegrn.studies.fang.lymphoma import common_regulator_sensitivity
from stablegrn.studies.fang.lymphoma_tables import APPENDIX, appendix_table, normality
from stablegrn.tables import read_table, write_table

open_log(snakemake)
arrays = read_table(snakemake.input.arrays).set_index("sample")
edges = read_table(snakemake.input.edges)
printed = read_table(snakemake.input.printed) if snakemake.wildcards.cohort == "gse60" else None
for name in APPENDIX:
    write_table(appendix_table(name, edges, printed), snakemake.output[name])
write_table(normality(arrays), snakemake.output.normality)
write_table(common_regulator_sensitivity(arrays, **snakemake.params.genes), snakemake.output.common)
