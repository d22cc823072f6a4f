"""How alike two genes are, once the largest shared influences are toned down."""

import numpy as np

from stablegrn.arrays import Floats
from stablegrn.methods.bayes.state import Singles
from stablegrn.methods.shared.spectrum import Spectrum


def profiles(spectrum: Spectrum, floor: float) -> Singles:
    """Return genes x components of length 1, whitened by the covariance plus `floor` mean eigenvalues.

    The product of two profiles is the genes' correlation after that whitening.
    """
    values: Floats = spectrum.values
    weighted = (spectrum.loadings() / np.sqrt(values + floor * values.mean())).astype(np.float32)
    return weighted / np.maximum(np.linalg.norm(weighted, axis=1, keepdims=True), np.float32(1e-30))
