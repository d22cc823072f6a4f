"""Generated arrays in the layout of GSE60, with a planted network. Nothing here is real data."""

import gzip

import numpy as np
import pandas as pd

REGULATORS = ["BCL6", "SPIB", "BACH2", "IRF8", "POU2F2"]
TARGETS = ["CDKN1A", "MYC", "TP53", "BCL2", "NFKB1", "IRF4", "PRDM1", "AICDA", "CDKN1B", "ATR"]
OLD_NAMES = {"IRF8": "ICSBP1", "POU2F2": "OCT2"}
PLATFORMS = {"GPL174": 31, "GPL175": 35, "GPL176": 67}


def generate(reference, absent=("GPL174", "ATR")):
    """Return a gzipped SOFT file, the planted regulators x targets, and the true arrays x genes."""
    rng = np.random.default_rng(60)
    planted = pd.DataFrame(0.0, REGULATORS, TARGETS)
    for regulator, target in reference[["regulator", "target"]].to_numpy():
        planted.loc[regulator, target] = rng.choice([-1, 1]) * rng.uniform(0.8, 1)
    x = rng.normal(size=(133, 5))
    x[:, 1:] += 0.8 * x[:, :1]
    values = pd.DataFrame(np.hstack([x, x @ planted.to_numpy() + rng.normal(0, 0.2, (133, 10))]))
    values = values.set_axis(REGULATORS + TARGETS, axis=1).set_axis([f"GSM{index}" for index in range(133)])
    about = [("Normal lymphoid subsets", "Tonsil")] * 31 + [("Follicular Lymphoma", "FL-9")] * 34
    about += [
        ("Diffuse Large B-Cell Lymphoma", f"DLCL-{1 + index % 52:04d} || lc{index}") for index in range(68)
    ]
    about = [about[index] for index in rng.permutation(133)]

    lines = [
        "^DATABASE = GeoMiame",
        "!Database_name = none",
        "^SERIES = GSE60",
        "!Series_title = Generated for a test",
    ]
    lines += [f"!Series_sample_id = {name}" for name in values.index]
    spots = {}
    for platform in PLATFORMS:  # two spots a gene, under ids that differ between platforms
        spots[platform] = rng.permutation([gene for gene in values if (platform, gene) != absent] * 2)
        lines += [
            f"^PLATFORM = {platform}",
            "#ID = ",
            "#GENE_SYM = gene symbol",
            "!platform_table_begin",
            "ID\tGENE_SYM",
        ]
        lines += [
            f"{spot}\t{OLD_NAMES.get(gene, gene)}" for spot, gene in enumerate(spots[platform], start=1)
        ]
        lines.append("!platform_table_end")
    platforms = np.repeat(list(PLATFORMS), list(PLATFORMS.values()))
    for name, platform, (category, title) in zip(values.index, platforms, about, strict=True):
        lines += [
            f"^SAMPLE = {name}",
            f"!Sample_title = {title}",
            f"!Sample_description = Subcategory: {category}",
        ]
        lines += [
            f"!Sample_platform_id = {platform}",
            "#ID_REF = ",
            "#VALUE = ",
            "!sample_table_begin",
            "ID_REF\tVALUE",
        ]
        for spot, gene in enumerate(spots[platform], start=1):
            flagged = rng.random() < 0.02 or (name, gene) == ("GSM40", "TP53")
            lines.append(
                f"{spot}\t" + ("" if flagged else f"{values.loc[name, gene] + rng.normal(0, 0.02):.3f}")
            )
        lines.append("!sample_table_end")
    return gzip.compress("\n".join([*lines, ""]).encode()), planted, values
