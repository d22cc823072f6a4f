"""Stage 4: edge tables become measures of accuracy, stability and survival."""
