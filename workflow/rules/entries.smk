# Turn an entry under `datasets:` into the request that the library reads, and into rules' inputs.

from stablegrn.sources.catalogue import FACTOR_LISTS, geo_source, source

READING = ["genes_in", "samples", "symbols", "symbol_column", "sheet", "platform"]


def own_target(dataset):
    return f"dataset_{Path(dataset).name}"


def request_of(name, entry):
    """Return the fields of the entry's `Request`, and list the public files that it needs."""
    SOURCES[name] = []

    def public(file):
        SOURCES[name].append(file)
        return str(Path(DATA, file.name))

    def genes(role):
        wanted = entry.get(role)
        if isinstance(wanted, list):
            return [str(gene) for gene in wanted]
        return public(source(species)) if (species := FACTOR_LISTS.get(str(wanted).lower())) else wanted

    files = public(geo_source(entry["geo"])) if "geo" in entry else entry["file"]
    return dict(
        tables=[files] if isinstance(files, str) else files,
        reading={key: entry[key] for key in READING if key in entry},
        timed=entry.get("time_series", False),
        even_steps=entry.get("even_steps", False),
        regulators=genes("regulators"),
        targets=genes("targets"),
        covariates=entry.get("covariates", []),
    )


def step_sources(dataset):
    return [asdict(file) for file in SOURCES[dataset]] if dataset in OWN_DATASETS else []


def step_inputs(step, dataset):
    request = STEPS[step][dataset]["request"]
    files = [
        *request["tables"],
        request["regulators"],
        request["targets"],
        STEPS[step][dataset].get("reference"),
        *map(request["reading"].get, ["samples", "symbols"]),
    ]
    public = public_files(dataset) if dataset in OWN_DATASETS else []
    return dict(public=public, own=[file for file in files if isinstance(file, str) and file not in public])


def stamps(step, dataset):
    """Sizes and dates of a user's files. Snakemake alone would miss a file replaced by an older one."""
    files = flatten(list(step_inputs(step, dataset).values())) if dataset in OWN_DATASETS else []
    return [[found.st_size, found.st_mtime_ns] for found in map(os.stat, filter(os.path.exists, files))]
