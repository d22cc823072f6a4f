from adapter import open_log

from stablegrn.report.export import write_graphml
from stablegrn.studies.lookup import rows_of
from stablegrn.studies.rajapakse.hela_networks import both_networks
from stablegrn.tables import read_table, write_table

open_log(snakemake)
stability = read_table(snakemake.input.stability)
networks = both_networks(
    read_table(snakemake.input.edges), stability[stability["snr"] == snakemake.params.snr]
)
write_table(networks, snakemake.output.networks)
for name in ("significant", "stable"):
    edges = rows_of(networks, network=name, test="printed")
    write_graphml(edges.drop(columns=["network", "method", "test"]), snakemake.output[name])
