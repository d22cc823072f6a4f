from pkgutil import resolve_name

from adapter import open_log

from stablegrn.figures.style import save_figure
from stablegrn.tables import read_table, write_table

open_log(snakemake)
item = snakemake.params.item
table = read_table(snakemake.input)
for column, values in item["rows"].items():
    table = table[table[column].isin(values)]
figure = resolve_name(item["draw"])(table, item["title"], **item["options"])
save_figure(figure, [snakemake.output.png, snakemake.output.pdf])
write_table(table, snakemake.output.table)
