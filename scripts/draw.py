from pkgutil import resolve_name

from adapter import item_rows, open_log

from stablegrn.figures.style import save_figure
from stablegrn.tables import write_table

open_log(snakemake)
recipe, table = snakemake.params.recipe, item_rows(snakemake)
figure = resolve_name(recipe["function"])(table, snakemake.params.title, **recipe["options"])
save_figure(figure, [snakemake.output.png, snakemake.output.pdf])
write_table(table, snakemake.output.table)
