from pkgutil import resolve_name

from adapter import item_rows, open_log

from stablegrn.tables import write_table

open_log(snakemake)
recipe, table = snakemake.params.recipe, item_rows(snakemake)
if recipe["function"]:
    table = resolve_name(recipe["function"])(table, **recipe["options"])
write_table(table, snakemake.output[0])
