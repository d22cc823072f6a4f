# Turn an entry under `datasets:` into the request that the library reads, and into rules' inputs.

from stablegrn.analysis.request import NetworkRequest, Reading
from stablegrn.settings import entry_request
from stablegrn.sources.catalogue import geo_source, source


def own_target(dataset):
    return f"dataset_{Path(dataset).name}"


def step_sources(dataset):
    return [asdict(file) for file in SOURCES[dataset]] if dataset in OWN_DATASETS else []


def step_inputs(step, dataset):
    files = [*Reading.of(STEPS[step][dataset]["request"]).files, STEPS[step][dataset].get("reference")]
    public = public_files(dataset) if dataset in OWN_DATASETS else []
    return dict(public=public, own=[file for file in files if isinstance(file, str) and file not in public])


def stamps(step, dataset):
    """Sizes and dates of a user's files. Snakemake alone would miss a file replaced by an older one."""
    files = flatten(list(step_inputs(step, dataset).values())) if dataset in OWN_DATASETS else []
    return [[found.st_size, found.st_mtime_ns] for found in map(os.stat, filter(os.path.exists, files))]
