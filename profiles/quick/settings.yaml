results: results/quick
offline: true
noise: {runs: 5}
survival: {permutations: 99}
scale_free: {runs: 3, both_directions: false}
hela: {runs: 3, snr: [0.5, 4], panels: 0}
beyond: {noise_runs: 3, calibration_runs: 20, scenario_runs: 1, subtilis: false, networks: 1, runs: 3, batch_size: 3}
