"""Print decoupler's ULM scores and adjusted p-values, for a table of contrasts x genes and a prior."""

import sys

import decoupler
import pandas as pd

statistics, prior = (pd.read_csv(path, index_col=0, keep_default_na=False) for path in sys.argv[1:3])
scores, adjusted = decoupler.mt.ulm(statistics, prior, tmin=5)
pd.DataFrame({"score": scores.stack(), "q_value": adjusted.stack()}).to_csv(sys.stdout)
