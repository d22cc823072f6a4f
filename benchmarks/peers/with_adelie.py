"""adelie's path solver on each fold."""

import adelie
from fold_loop import serve


def path(x, y, mix, penalties):
    options = {"alpha": mix, "lmda_path": penalties, "intercept": False, "early_exit": False}
    return adelie.grpnet(x, adelie.glm.gaussian(y), progress_bar=False, **options).betas.toarray().T


serve(path, patience=5)
