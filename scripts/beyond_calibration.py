from adapter import open_log

from stablegrn.studies.calibration import calibration
from stablegrn.tables import write_table

open_log(snakemake)
write_table(calibration(**snakemake.params.design), snakemake.output[0])
