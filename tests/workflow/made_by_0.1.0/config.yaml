seed: 0
results: results
data_dir: resources/downloads
offline: true
download: {mirror: null, timeout: 60, attempts: 3}
noise:
  runs: 1000
  batch_size: 100
  samples: [400, 800, 1600, 3200]
  levels: [0.5, 1, 2, 4]
  scaling_samples: [400, 800, 1600, 3200, 6400]
  scaling_targets: [5, 10, 100, 1000]
lymphoma:
  symbol_column: GENE_SYM
  aliases:
    IRF8: [ICSBP, ICSBP1]
    POU2F2: [OCT2]
    CDKN1A: [p21]
    PRDM1: [Blimp1]
    AICDA: [AID]
    CDKN1B: [p27]
survival: {folds: 10, permutations: 19}
scale_free:
  runs: 3
  batch_size: 4
  genes: [6]
  times: [20]
  hubs: targets
  links: 1
hela:
  runs: 100
  batch_size: 4
  snr: [0.01, 0.1, 0.5, 1, 2, 4]
  source: filtered
  panel_size: 91
  genes: null
beyond: {noise_runs: 80, calibration_runs: 1000, networks: 5, runs: 20, batch_size: 1}
datasets:
  mine:
    file: data/expression.tsv
    regulators: [TF1, TF2]
    samples: data/samples.tsv
    covariates: [batch]
    method: ols
    stability: 4
    transform: none
    genes_in: rows
    groups: kind
    survival: {time: years, event: died}
    reference: data/known.tsv
