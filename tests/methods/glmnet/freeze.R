# Freeze glmnet's coefficients for the tests: run `Rscript freeze.R` in this folder.
#
# The data is generated. Each fit is at the grid point of least leave-one-out error, found here by
# refitting glmnet on every fold, so both the choice and the coefficients are independent of our solver.
suppressMessages({library(glmnet); library(jsonlite)})

unit_variance <- function(v) (v - mean(v)) / sqrt(mean((v - mean(v))^2))

# glmnet scales y itself, which changes the ridge part of the penalty. This undoes that for any y.
solve_path <- function(x, y, mix, lambda) {
  spread <- sqrt(mean((y - mean(y))^2))
  weight <- mix + (1 - mix) * spread
  glmnet(x, y, alpha = mix / weight, lambda = lambda * weight, standardize = FALSE, thresh = 1e-20, maxit = 1e8)
}

freeze <- function(n, p, mix) {
  x <- round(matrix(rnorm(n * p), n) + rnorm(n), 2)
  y <- round(drop(x[, 1:3] %*% c(2, -1.5, 1)) + rnorm(n) + 5, 2)
  xs <- apply(x, 2, unit_variance)
  ys <- unit_variance(y)
  lambda <- max(abs(crossprod(xs, ys))) / (n * mix) * (if (n < p) 1e-2 else 1e-4)^seq(0, 1, length.out = 100)
  left_out <- sapply(seq_len(n), function(i) {
    ys[i] - predict(solve_path(xs[-i, ], ys[-i], mix, lambda), xs[i, , drop = FALSE])
  })
  error <- rowMeans(left_out^2)
  best <- which.min(error)
  spread <- sqrt(mean((y - mean(y))^2))
  fit <- glmnet(x, y / spread, alpha = mix, lambda = lambda, thresh = 1e-20, maxit = 1e8)
  b <- unname(coef(fit)[, best]) * spread
  list(x = x, y = y, mix = mix, lambda = lambda[best], error = error[best] * spread^2,
       intercept = b[1], coefficient = b[-1])
}

set.seed(1)
fits <- list(freeze(30, 8, 1), freeze(30, 8, 0.5), freeze(15, 25, 1), freeze(15, 25, 0.3))
frozen <- list(glmnet = as.character(packageVersion("glmnet")), r = R.version.string, fits = fits)
write_json(frozen, "fits.json", digits = NA, auto_unbox = TRUE)
