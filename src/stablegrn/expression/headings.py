"""The headings that mean something, as `names.keyword` spells them."""

import re

GENE_HEADING = re.compile(
    r"(gene|probe|probeset|transcript|feature|clone|orf|locus|entrez|entrezgene|ensembl|ensemblgene|tracking)"
    r"s?(ids?|names?|symbols?|sym|tag)?|(hugo|hgnc|mgi)?symbols?|idref|yorf"
)
SYMBOL_HEADING = re.compile(r"(gene|hugo|hgnc|mgi)?(symbols?|sym)|genes?|genenames?")
SAMPLE_HEADING = re.compile(r"(sample|patient|subject|cell|array|donor|individual|barcode)s?(ids?|names?)?")
TIME_HEADING = re.compile(
    r"t|(time|timepoint|pseudotime|hour|minute|day|week|zt|hpi|dpi)s?(in)?(s|h|hrs?|hours|mins?|minutes|d|days)?"
)
# Any heading of a column that names the rows.
ID_HEADING = re.compile(
    rf"|u?id|names?|index|rownames?|unnamed0|{GENE_HEADING.pattern}|{SAMPLE_HEADING.pattern}|{TIME_HEADING.pattern}"
)
# Annotations that tell one time series from another.
SERIES_HEADING = re.compile(
    r"(series|replicate|rep|experiment|condition|treatment|agent|group|genotype|genotypevariation|strain"
    r"|cellline|subject|individual|donor|patient)s?(id)?"
)

# Rows and columns whose numbers may well look like expression.
ABOUT_GENES = re.compile(
    rf"start|end|(gene|effective)?length|basemean|aveexpr|log2?(fc|foldchange)|{GENE_HEADING.pattern}"
)
ABOUT_SAMPLES = re.compile(
    r"batch|class|label|age|sex|eweight"
    rf"|{SERIES_HEADING.pattern}|{SAMPLE_HEADING.pattern}|{TIME_HEADING.pattern}"
)
SUMMARY = re.compile(  # matched as written, for the sake of HTSeq's and STAR's underscores
    r"(grand )?totals?|sum|mean|average|median|stdev|__\w+|N_(unmapped|multimapping|noFeature|ambiguous)",
    re.IGNORECASE,
)
