# Every setting, with its default. docs/configuration.md says how to override them.

seed: 0 # every random draw derives from it and from the replicate's identity
results: results # the output folder
data_dir: resources/downloads # a good file already here is used as it is; the folder may be read-only
offline: false # true: download nothing, and skip each study whose data is absent

download:
  mirror: null # an address that serves the files under their names in data_dir, in place of their own
  timeout: 60 # seconds of silence before an attempt is given up
  attempts: 3

# In each study, batch_size is the number of replicates in one job of its slowest experiment; quicker ones
# take a multiple of it. It never changes a result.

noise: # the simulation of Fang et al.
  runs: 1000 # for each cell of a grid; the fair baselines take the first 200
  batch_size: 100
  samples: [400, 800, 1600, 3200] # Figures 1 to 3
  levels: [0.5, 1, 2, 4] # the noise level, sigma squared
  scaling_samples: [400, 800, 1600, 3200, 6400] # Figures 4, A2 and A3, at noise level 1
  scaling_targets: [5, 10, 100, 1000]

lymphoma: # GSE60, and the cohort of Rosenwald et al.
  symbol_column: GENE_SYM # the column of GSE60's platform tables that holds gene symbols
  aliases: # other names under which GSE60 may list a gene
    IRF8: [ICSBP, ICSBP1]
    POU2F2: [OCT2]
    CDKN1A: [p21]
    PRDM1: [Blimp1]
    AICDA: [AID]
    CDKN1B: [p27]

survival: # for the lymphoma cohorts and for your own data
  folds: 10 # in the curves, a patient's score comes from a model fitted to the other folds
  permutations: 999 # the least p-value is 1 / (permutations + 1)

scale_free: # the simulation of Rajapakse and Mundra
  runs: 100 # data sets for each cell
  batch_size: 10
  genes: [10, 50, 100]
  times: [10, 30, 50, 70]
  hubs: targets # or regulators
  both_directions: true # also judge the claims with the hubs turned round, on 20 data sets a cell
  links: 1 # the number of earlier genes that each new gene is linked to

hela:
  runs: 100 # perturbed data sets for each SNR
  batch_size: 10
  snr: [0.01, 0.1, 1, 4] # stable edges are taken at the highest
  source: filtered # the checksummed copy of 4,151 clones; or whole, the authors' table (untried)
  panel_size: 91
  panels: 4 # random panels on which the claims are also judged; none if you give `genes`
  genes: null # a list of symbols, or a file of them, to use in place of the default panel

beyond: # robust and bayes beside the papers' methods, on the grids above
  noise_runs: 40
  calibration_runs: 1000
  scenario_runs: 20 # draws of each scenario with no edges, or with planted ones
  subtilis: true # also fit B. subtilis, as measured and with its regulators shuffled
  networks: 5 # scale-free networks for each size and hub direction
  runs: 5 # data sets for each of those networks
  batch_size: 1

# Your own data; `snakemake --cores 2 dataset_NAME` runs one entry alone. docs/own-data.md lists every key.
#
# datasets:
#   kidney:
#     geo: GDS507
#     regulators: human
#   tumours:
#     file: data/expression.csv
#     regulators: [TP53, MYC, E2F1]
#     samples: data/samples.csv
#     groups: subtype
#     survival: {time: years, event: died}
datasets: {}
